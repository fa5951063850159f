import { sql } from '../database/sql';
import { sameName } from '../expression/column';
import type { Parent } from '../nodes/kind';
import { cellsOf } from '../nodes/keys';
import type { Rows } from '../nodes/rows';
import { rejectedKeys } from './checkpoint';
import type { Stage } from './stage';

/** `rows` as a foreign key sees them, with the rejections of the path that led to them. */
export function asParent(rows: Rows, { violations }: Stage, flowName = (name: string): string => name): Parent {
  const checked = new Set(
    violations.map((found) => (found.areRowless ? undefined : found.rows)).filter((input) => input !== undefined),
  );
  return {
    rows,
    rejected: (key) =>
      [...checked].flatMap((input) => {
        const columns = key.flatMap(
          ({ name }) => input.columns.find((column) => sameName(column.name, flowName(name))) ?? [],
        );
        const keys = rejectedKeys(violations.filter((found) => found.rows === input));
        if (!keys || columns.length < key.length) return [];
        return sql`SELECT ${sql.join(cellsOf(columns))} FROM (${input.query}) WHERE k IN (${keys})`;
      }),
  };
}
