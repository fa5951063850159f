import { type ReactElement, useId, useState } from 'react';
import { savedRule } from '../../catalogue/saved';
import { describeProblem, problemOf, SluiceError } from '../../errors/sluice-error';
import { Graph } from '../../flow/graph';
import { settingProblems } from '../../flow/problems';
import type { FlowNode } from '../../nodes/kind';
import { kindOf } from '../../nodes/registry';
import { saveToCatalogue } from '../../workspace/saved-rules.browser';
import { storeNoun } from '../../workspace/active.browser';
import { useReturnFocus } from '../inspector/controls/use-return-focus';
import styles from '../inspector/fields/fields.module.css';
import { Frame } from '../inspector/fields/Frame';
import { useFlow } from '../state/flow-store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { notify } from '../ui/notices';

/** A rule that looks into another node makes sense only in its own flow. */
export const canBeSaved = (node: FlowNode): boolean =>
  'severity' in kindOf(node).fields && !('reference' in kindOf(node));

async function save(id: string, rule: FlowNode, title: string): Promise<void> {
  const [problem] = settingProblems(new Graph(useFlow.getState().flow), rule);
  if (problem) throw new SluiceError(problem);
  await saveToCatalogue(await savedRule(id, title, rule));
  notify({ text: `"${title}" is in the catalogue, under Your rules.` });
}

export function SaveRule({ rule, onClose }: { rule: FlowNode; onClose: () => void }): ReactElement {
  useReturnFocus();
  const id = useId();
  // One for the dialog, so that a second Enter saves the same rule.
  const [savedId] = useState(() => crypto.randomUUID());
  const [title, setTitle] = useState(kindOf(rule).summary(rule));
  const [refusal, setRefusal] = useState<string>();
  return (
    <Dialog
      title="Save to the catalogue"
      description={`Any flow in this ${storeNoun()} can then use this rule, on these columns or on others.`}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit" form={`${id}-form`} disabled={title.trim() === ''}>
            Save
          </Button>
        </>
      }
    >
      <form
        id={`${id}-form`}
        className={styles.field}
        onSubmit={(event) => {
          event.preventDefault();
          save(savedId, rule, title.trim()).then(onClose, (error: unknown) =>
            setRefusal(describeProblem(problemOf(error))),
          );
        }}
      >
        <Frame id={id} field={{ label: 'Title' }}>
          <input id={id} value={title} onChange={({ target }) => setTitle(target.value)} />
        </Frame>
        {refusal && <p role="alert">It was not saved. {refusal}</p>}
      </form>
    </Dialog>
  );
}
