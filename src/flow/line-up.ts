// A combine's renames, seen as a grid: a line for each column that leaves it, and a cell for each input.
import { sameName } from '../expression/column';
import type { CombineNode } from '../nodes/combine';

export interface Side {
  name: string;
  columns: readonly string[];
}

export interface Line {
  name: string;
  /** The column of each side that fills it, if one does. */
  cells: (string | undefined)[];
}

type Renames = NonNullable<CombineNode['renames']>;

/** `base`, or else `base_2` and so on. */
export function freeColumnName(base: string, taken: readonly string[]): string {
  let name = base;
  for (let count = 2; taken.some((other) => sameName(other, name)); count++) name = `${base}_${count}`;
  return name;
}

/** The lines, with one more that holds only this column. */
function withOwnLine(lines: Line[], width: number, side: number, column: string, base = column): Line[] {
  const name = freeColumnName(
    base,
    lines.map((line) => line.name),
  );
  return [...lines, { name, cells: Array.from({ length: width }, (_, i) => (i === side ? column : undefined)) }];
}

export function linedUp(sides: readonly Side[], renames: Renames = []): Line[] {
  let lines: Line[] = [];
  for (const [side, { name: input, columns }] of sides.entries()) {
    for (const column of columns) {
      const name = renames.find((one) => one.from === input && sameName(one.column, column))?.to ?? column;
      const line = lines.find((other) => sameName(other.name, name) && other.cells[side] === undefined);
      if (line) line.cells[side] = column;
      else lines = withOwnLine(lines, sides.length, side, column, name);
    }
  }
  return lines;
}

export const renamesFor = (sides: readonly Side[], lines: readonly Line[]): Renames =>
  lines.flatMap(({ name: to, cells }) =>
    cells.flatMap((column, side) => {
      // The first that has a column says how its name is spelled.
      const isFirst = cells.findIndex((cell) => cell !== undefined) === side;
      if (column === undefined || (isFirst ? column === to : sameName(column, to))) return [];
      return { from: sides[side]?.name ?? '', column, to };
    }),
  );

/** Puts a side's column on the line of that name. The one that was there gets a line of its own, so none is lost. */
export function withCell(lines: readonly Line[], name: string, side: number, column: string | undefined): Line[] {
  const line = lines.find((other) => other.name === name);
  const displaced = line?.cells[side];
  if (!line || displaced === column) return [...lines];
  const changed = lines
    .map((other) => {
      const kept = other.cells[side] === column ? undefined : other.cells[side];
      return { ...other, cells: other.cells.with(side, other === line ? column : kept) };
    })
    .filter(({ cells }) => cells.some((cell) => cell !== undefined));
  return displaced === undefined ? changed : withOwnLine(changed, line.cells.length, side, displaced);
}
