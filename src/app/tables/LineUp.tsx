import { type ReactElement, useMemo } from 'react';
import { type Line, linedUp, renamesFor, withCell } from '../../flow/line-up';
import type { CombineNode } from '../../nodes/combine';
import { inputNames } from '../../nodes/kind';
import { columnMatches } from '../../profile/column-matches';
import { setValues, unlessEmpty } from '../inspector/field-edits';
import { openMapping } from './MappingDialog';
import { asProposals, MappingGrid, type ProposedMapping } from './MappingGrid';
import { sampled, type SampledSide, useSampledSides } from './use-sides';

const firstSideOf = ({ cells }: Line): number => cells.findIndex((cell) => cell !== undefined);

/** For each side: its columns that no earlier side has, for the lines of earlier sides that it lacks. */
function proposalsFor(sides: readonly SampledSide[], lines: readonly Line[]): ProposedMapping[] {
  return sides.flatMap((own, side) => {
    const wanted = lines
      .filter((line) => line.cells[side] === undefined && firstSideOf(line) < side)
      .map((line) => sampled(line.name, sides[firstSideOf(line)], line.cells[firstSideOf(line)]));
    const offered = lines.flatMap((line) => (firstSideOf(line) === side ? sampled(line.cells[side] ?? '', own) : []));
    return asProposals(columnMatches(wanted, offered), side);
  });
}

function LineUp({ node }: { node: CombineNode }): ReactElement {
  const sides = useSampledSides(inputNames(node));
  const lines = useMemo(() => linedUp(sides, node.renames), [sides, node.renames]);
  const proposals = useMemo(() => proposalsFor(sides, lines), [sides, lines]);
  const store = (next: readonly Line[]): void => setValues(node, { renames: unlessEmpty(renamesFor(sides, next)) });
  return (
    <MappingGrid
      heading="Combined column"
      gap="Left empty"
      {...{ sides, lines, proposals }}
      onPick={(picks) =>
        store(picks.reduce((next, { line, side, column }) => withCell(next, line, side, column), lines))
      }
      onRename={(index, name) => store(lines.map((line, i) => (i === index ? { ...line, name } : line)))}
    />
  );
}

export const openLineUp = (name: string): void =>
  openMapping(name, {
    title: `Line up the columns of ${name}`,
    description: 'Columns on one line become one column. Where a table has none, its rows are empty there.',
    body: (node) => <LineUp node={node} />,
  });
