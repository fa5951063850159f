import { type ReactElement, useState } from 'react';
import type { Problem } from '../../../errors/sluice-error';
import type { ServiceDefinition } from '../../../services/definition';
import { saveService } from '../../../workspace/registry.browser';
import { Segmented } from '../../inspector/controls/Segmented';
import { ProblemText } from '../../inspector/ProblemNote';
import { Button } from '../../ui/Button';
import { withoutSecrets } from '../run/secrets';
import { useTask } from '../use-task';
import { DefinitionFields } from './DefinitionFields';
import { readDefinition, serviceProblems } from './drafts';
import { Heading } from './Heading';
import styles from './page.module.css';
import { openEntry, type Unsaved, useTypedForms } from './store';

const VIEWS = [
  { value: false, label: 'Form' },
  { value: true, label: 'JSON' },
];

export function DefinitionForm({ start, replaces }: { start: ServiceDefinition; replaces?: string }): ReactElement {
  const key = JSON.stringify([start, replaces]);
  const { draft, json }: Unsaved = useTypedForms((forms) => forms[key]) ?? { draft: start };
  const keep = (unsaved?: Unsaved): void => useTypedForms.setState({ [key]: unsaved });
  const [isChecked, setChecked] = useState(false);
  const saving = useTask();
  const read = json === undefined ? { service: draft, problems: serviceProblems(draft) } : readDefinition(json);
  const problems: Problem[] = isChecked ? read.problems : [];

  function view(asJson: boolean): void {
    const printed = (): string => JSON.stringify(withoutSecrets(draft), null, 2);
    if (asJson) return keep({ draft, json: draft.name || draft.location ? printed() : '' });
    // The form cannot hold what is wrong with a pasted text, so that is put right where it is.
    if (!json?.trim() || json === printed()) keep({ draft });
    else if (read.service) keep({ draft: read.service });
    else setChecked(true);
  }

  function leaveFor(name?: string): void {
    openEntry(name ? { kind: 'service', name } : undefined);
    keep(undefined);
  }

  async function save(): Promise<void> {
    setChecked(true);
    if (!read.service || read.problems.length > 0) return;
    const { name, location } = read.service;
    const service = withoutSecrets({ ...read.service, name: name.trim(), location: location.trim() });
    await saveService(service, replaces ? start : undefined);
    leaveFor(service.name);
  }

  return (
    <form
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        saving.start(save);
      }}
    >
      <Heading
        title={replaces ? `Edit ${replaces}` : 'Register a service'}
        about={
          replaces
            ? 'A flow that uses it keeps its own copy, and will offer this one.'
            : 'Fill in the form, or paste its JSON definition.'
        }
      >
        <Segmented label="View" choices={VIEWS} value={json !== undefined} onChange={view} />
        <Button onClick={() => leaveFor(replaces)}>Cancel</Button>
        <Button variant="primary" type="submit">
          {replaces ? 'Save' : 'Register'}
        </Button>
      </Heading>
      {saving.problem && <ProblemText {...saving.problem} />}
      {json === undefined ? (
        <DefinitionFields draft={draft} problems={problems} change={(keys) => keep({ draft: { ...draft, ...keys } })} />
      ) : (
        <>
          {problems.map((problem, index) => (
            <ProblemText key={index} {...problem} />
          ))}
          <textarea
            aria-label="JSON definition"
            placeholder="Paste a definition, as ibi Data Quality or Sluice exports it."
            spellCheck={false}
            value={json}
            onChange={({ target }) => keep({ draft, json: target.value })}
          />
        </>
      )}
    </form>
  );
}
