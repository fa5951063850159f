import { type ReactElement, useId } from 'react';
import { describeProblem } from '../../errors/sluice-error';
import { counted, listed } from '../../errors/wording';
import { rewired } from '../../flow/edits';
import { linedUp, renamesFor } from '../../flow/line-up';
import { possibleInputs } from '../../flow/wiring';
import type { CombineNode } from '../../nodes/combine';
import { inputNames } from '../../nodes/kind';
import { unlessEmpty } from '../inspector/field-edits';
import { Chips } from '../inspector/fields/columns';
import type { EditorProps } from '../inspector/fields/editor';
import styles from '../inspector/fields/fields.module.css';
import { Frame } from '../inspector/fields/Frame';
import { useGraph } from '../inspector/use-graph';
import { editFlow } from '../state/flow-store';
import { wireNode } from '../state/rewiring';
import { Button } from '../ui/Button';
import { notify } from '../ui/notices';
import { asOptions } from '../ui/options';
import { Picker } from '../ui/Picker';
import { openLineUp } from './LineUp';
import { tableCalled } from './table-called';
import { useSides } from './use-sides';

/** More gaps than these are counted, and named only in the grid. */
const FEW = 3;

type Renames = NonNullable<CombineNode['renames']>;

export function CombineEditor({ node, field, value = [], set }: EditorProps<Renames>): ReactElement {
  const [id, graph, inputs] = [useId(), useGraph(), inputNames(node)];
  const sides = useSides(inputs);
  const lines = linedUp(sides, value);
  const isRead = sides.length > 0 && sides.every(({ columns }) => columns.length > 0);
  const sound = renamesFor(sides, lines);
  const gaps = sides.flatMap(({ name }, side) => {
    const lacking = lines.flatMap((line) => (line.cells[side] === undefined ? line.name : []));
    return lacking.length > 0 ? { name, lacking } : [];
  });
  const wire = (from: string): void => {
    const problem = wireNode(node.name, from);
    if (problem) notify({ text: describeProblem(problem), isProblem: true });
  };
  return (
    <>
      <Frame id={id} field={{ label: 'Tables' }}>
        <Chips
          names={inputs}
          returnTo={id}
          onRemove={(index) => editFlow((now) => rewired(now, node.name, inputs[index], undefined))}
        />
        <Picker
          id={id}
          label="Tables"
          placeholder={inputs.length > 0 ? 'Add another table' : 'Choose a table'}
          options={asOptions(possibleInputs(graph.flow, node.name).filter((name) => !inputs.includes(name)))}
          onPick={wire}
        />
      </Frame>
      {isRead && (
        <div className={styles.field} data-apart>
          <Frame field={{ label: field.label }}>
            {gaps.length === 0 && (
              <p className={styles.words}>Every table has all {counted(lines.length, 'column')}.</p>
            )}
            {gaps.map(({ name, lacking }) => (
              <p key={name} className={styles.words}>
                <strong>{tableCalled(graph, name)}</strong> lacks{' '}
                {lacking.length > FEW ? counted(lacking.length, 'column') : listed(lacking)}.
              </p>
            ))}
            <Button onClick={() => openLineUp(node.name)}>Line up the columns</Button>
            {sound.length < value.length && (
              <Button variant="link" onClick={() => set(unlessEmpty(sound))}>
                Drop the renames that do nothing
              </Button>
            )}
          </Frame>
        </div>
      )}
    </>
  );
}
