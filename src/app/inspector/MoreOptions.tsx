import { ChevronRight } from 'lucide-react';
import { type ReactElement, useId, useState } from 'react';
import { describeProblem } from '../../errors/sluice-error';
import { possibleInputs } from '../../flow/wiring';
import { firstInput, type FlowNode } from '../../nodes/kind';
import { wireNode } from '../state/rewiring';
import { useView } from '../state/view-store';
import { notify } from '../ui/notices';
import { asOptions } from '../ui/options';
import { Picker } from '../ui/Picker';
import { FieldEditor } from './fields/FieldEditor';
import fieldStyles from './fields/fields.module.css';
import { Frame } from './fields/Frame';
import styles from './Inspector.module.css';
import { Section } from './Section';
import type { ShownField } from './sections';
import { useGraph } from './use-graph';
import { useReveal } from './use-reveal';

function InputField({ node }: { node: FlowNode }): ReactElement {
  const id = useId();
  const graph = useGraph();
  const label = 'Takes rows from';
  const wire = (from: string): void => {
    const problem = wireNode(node.name, from);
    if (problem) notify({ text: describeProblem(problem), isProblem: true });
  };
  return (
    <div ref={useReveal(node.name, ['from'])} className={fieldStyles.field}>
      <Frame id={id} field={{ label }}>
        <Picker
          id={id}
          label={label}
          value={firstInput(node)}
          placeholder="Choose a node"
          options={asOptions(possibleInputs(graph.flow, node.name))}
          onPick={wire}
        />
      </Frame>
    </div>
  );
}

/** Folded away, unless something in it is set, is wrong or is asked for. */
export function MoreOptions({ node, fields }: { node: FlowNode; fields: ShownField[] }): ReactElement {
  const isLoose = useGraph().input(node) === undefined;
  const request = useView(({ reveal }) => reveal);
  const isAskedFor =
    request?.node === node.name && ['from', ...fields.map(({ name }) => name)].includes(request.field ?? '');
  const isInUse = isLoose || fields.some(({ name }) => node[name] !== undefined);
  const [choice, setChoice] = useState({ isOpen: isInUse || isAskedFor, request });
  if (isAskedFor && choice.request !== request) setChoice({ isOpen: true, request });
  const isOpen = choice.isOpen || fields.some(({ problems }) => problems.length > 0);
  // The owner stands for all that is said about a rule, since the line is short.
  const labels = fields.flatMap(({ name, field }) =>
    field.section === 'about' && name !== 'owner' ? [] : field.label,
  );
  return (
    <Section>
      <button
        type="button"
        className={styles.more}
        aria-expanded={isOpen}
        onClick={() => setChoice({ isOpen: !isOpen, request })}
      >
        <ChevronRight aria-hidden />
        <strong>More options</strong> {!isOpen && [...labels, 'Input'].join(' · ')}
      </button>
      {isOpen && fields.map((shown) => <FieldEditor key={shown.name} node={node} shown={shown} />)}
      {isOpen && <InputField node={node} />}
    </Section>
  );
}
