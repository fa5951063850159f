import { type ReactElement, useMemo } from 'react';
import type { TableColumn, TableLayout } from '../../connectors/link';
import { listed } from '../../errors/wording';
import { sameName } from '../../expression/column';
import { inputNames } from '../../nodes/kind';
import type { TargetNode } from '../../nodes/target';
import { columnMatches } from '../../profile/column-matches';
import { setValues } from '../inspector/field-edits';
import { asProposals, MappingGrid, type Pick } from '../tables/MappingGrid';
import styles from '../tables/tables.module.css';
import { sampled, useSampledSides } from '../tables/use-sides';
import { Status } from '../ui/Status';
import { fillable } from './words';

function withoutColumn(
  { isRequired, hasDefault }: TableColumn,
  { mode }: TargetNode,
  isLacking: boolean,
): ReactElement {
  if (isRequired && !hasDefault && !isLacking) return <small>Required</small>;
  if (isRequired && !hasDefault) return <Status tone={mode === 'incremental' ? 'warned' : 'rejected'}>Required</Status>;
  return <small>{hasDefault ? 'Its default' : 'Empty'}</small>;
}

/** A line for each of the table's columns. */
export function TableMapping({ node, layout }: { node: TargetNode; layout: TableLayout }): ReactElement {
  const sides = useSampledSides(inputNames(node));
  const [[side], columns] = [sides, useMemo(() => fillable(layout), [layout])];
  const { lines, unused, proposals } = useMemo(() => {
    const incoming = side?.columns ?? [];
    const loaded = node.columns ?? incoming.map((name) => ({ name, from: name }));
    const all = columns.map(({ name }) => {
      const own = loaded.find((one) => sameName(one.name, name));
      return { name, cells: [(own?.from ?? own?.name) || undefined] };
    });
    const rest = incoming.filter((column) => !all.some(({ cells: [from] }) => from && sameName(from, column)));
    const matches = columnMatches(
      all.flatMap(({ name, cells: [from] }) => (from ? [] : sampled(name))),
      rest.map((column) => sampled(column, side)),
    );
    return { lines: all, unused: rest, proposals: asProposals(matches) };
  }, [node.columns, columns, side]);
  function store(picks: readonly Pick[]): void {
    const picked = lines.flatMap(({ name, cells: [column] }) => {
      const from = (picks.find(({ line }) => line === name) ?? { column }).column;
      return from ? { name, ...(from !== name && { from }) } : [];
    });
    setValues(node, { columns: picked });
  }
  const gapOf = (index: number): ReactElement =>
    withoutColumn(columns[index] as TableColumn, node, !lines[index]?.cells[0]);
  return (
    <>
      <MappingGrid
        heading={`Column of ${layout.name}`}
        gap="Not loaded"
        {...{ sides, lines, proposals }}
        extra={{ heading: 'If not loaded', cell: gapOf }}
        onPick={store}
      />
      {unused.length > 0 && (
        <div className={styles.tools}>
          <p>Not loaded from the flow: {listed(unused, 'and', 6)}.</p>
        </div>
      )}
    </>
  );
}
