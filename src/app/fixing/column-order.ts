import type { FailingRow } from '../../run/fixing/listing';

/** About as many characters as the narrowest window shows of a row, and the padding of a cell in that unit. */
const IN_SIGHT = 85;
const PADDING = 3;

/** Offending columns that would be out of sight follow the first, which tends to say who the row is. */
export function columnOrder(names: readonly string[], rows: readonly FailingRow[], rule: string | undefined): number[] {
  const all = names.map((_, index) => index);
  const marked = rows.flatMap(({ errors }) =>
    errors.flatMap((error) => (error.rule === (rule ?? error.rule) ? error.columns : [])),
  );
  const width = names
    .slice(0, Math.max(-1, ...marked) + 1)
    .map((name, index) => Math.max(name.length, ...rows.map(({ cells }) => cells[index]?.length ?? 0)))
    .reduce((sum, characters) => sum + characters + PADDING, 0);
  return width <= IN_SIGHT ? all : [...new Set([0, ...marked, ...all])];
}
