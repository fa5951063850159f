import type { ReactElement } from 'react';
import { listed } from '../../errors/wording';
import { sameName } from '../../expression/column';
import { Graph } from '../../flow/graph';
import { firstInput } from '../../nodes/kind';
import type { ReconcileNode } from '../../nodes/reconcile';
import { columnMatches } from '../../profile/column-matches';
import { setValues } from '../inspector/field-edits';
import type { EditorProps } from '../inspector/fields/editor';
import fields from '../inspector/fields/fields.module.css';
import { Frame } from '../inspector/fields/Frame';
import { useFlow } from '../state/flow-store';
import { Button } from '../ui/Button';
import { openMapping } from './MappingDialog';
import { asProposals, MappingGrid, type Pick } from './MappingGrid';
import { sampled, useSampledSides, useSides } from './use-sides';

type Compared = NonNullable<ReconcileNode['compare']>;

const has = (names: readonly string[], name: string): boolean => names.some((other) => sameName(other, name));
const without = (names: readonly string[], others: readonly string[] = []): string[] =>
  names.filter((name) => !has(others, name));

/** Without a list, the columns outside the key that both sides have. */
function comparedBy(node: ReconcileNode, ours: readonly string[], theirs: readonly string[]): Compared {
  const offered = without(theirs, node.references?.columns);
  return node.compare ?? without(ours, node.columns).flatMap((column) => (has(offered, column) ? { column } : []));
}

function Comparison({ node }: { node: ReconcileNode }): ReactElement | null {
  const input = useFlow(({ flow }) => firstInput(new Graph(flow).checkpoint(node)[0]));
  const [ours, theirs] = useSampledSides([input ?? '', node.references?.node ?? '']);
  if (!ours || !theirs) return null;
  const compared = comparedBy(node, ours.columns, theirs.columns);
  const pairOf = (name: string): Compared[number] | undefined => compared.find(({ column }) => sameName(column, name));
  const own = without(ours.columns, node.columns);
  const names = [...own, ...compared.flatMap(({ column }) => (has(own, column) ? [] : column))];
  const used = [...(node.references?.columns ?? []), ...compared.map((pair) => pair.with ?? pair.column)];
  const matches = columnMatches(
    names.flatMap((name) => (pairOf(name) ? [] : sampled(name, ours))),
    without(theirs.columns, used).map((name) => sampled(name, theirs)),
  );
  const store = (compare: Compared): void => setValues(node, { compare });
  const pick = (picks: readonly Pick[]): void =>
    store(
      names.flatMap((name) => {
        const [picked, pair] = [picks.find(({ line }) => line === name), pairOf(name)];
        if (!picked) return pair ?? [];
        const { column } = picked;
        return column ? { ...pair, column: name, with: sameName(column, name) ? undefined : column } : [];
      }),
    );
  const tolerance = (index: number): ReactElement | undefined => {
    const pair = pairOf(names[index] ?? '');
    return (
      pair && (
        <input
          type="number"
          min={0}
          step="any"
          aria-label={`Tolerance for ${pair.column}`}
          placeholder="None"
          defaultValue={pair.tolerance}
          onBlur={({ target: { valueAsNumber } }) => {
            const given = valueAsNumber > 0 ? Math.min(valueAsNumber, 1e15) : undefined;
            if (given !== pair.tolerance) store(compared.with(compared.indexOf(pair), { ...pair, tolerance: given }));
          }}
        />
      )
    );
  };
  return (
    <MappingGrid
      heading="Column here"
      gap="Not compared"
      sides={[theirs]}
      lines={names.map((name) => ({ name, cells: [pairOf(name) && (pairOf(name)?.with ?? name)] }))}
      proposals={asProposals(matches)}
      extra={{ heading: 'Tolerance', cell: tolerance }}
      onPick={pick}
    />
  );
}

export function CompareEditor({ node, field, value, columns, set }: EditorProps<Compared>): ReactElement {
  const table = (node as ReconcileNode).references?.node ?? '';
  const theirs = useSides([table])[0]?.columns ?? [];
  if (theirs.length === 0) return <Frame field={field} note="Choose a table to compare with first." />;
  const names = comparedBy(node, columns, theirs).map(({ column }) => column);
  const left = without(columns, [...names, ...((node as ReconcileNode).columns ?? [])]);
  const open = (): void =>
    openMapping(node.name, {
      title: `Columns to compare with ${table}`,
      description: 'Two numbers count as equal if they are no further apart than the tolerance.',
      body: (now) => <Comparison node={now} />,
    });
  const reset = value && (
    <Button variant="link" onClick={() => set(undefined)}>
      Match by name
    </Button>
  );
  return (
    <Frame field={field} aside={reset} note={left.length > 0 && `Not compared: ${listed(left, 'and', 4)}.`}>
      <p className={fields.words}>{names.length > 0 ? listed(names, 'and', 6) : 'Only the keys'}</p>
      <Button onClick={open}>Pair the columns</Button>
    </Frame>
  );
}
