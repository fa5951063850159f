import { type Sql, sql } from './sql';

/** A column's cell, and the number that tells it from the others. */
export type NumberedCell = readonly [i: number, cell: Sql];

/** A query for some columns of `rows`, one below the other: each cell as `v`, beside its column's `i`. */
export function unpivoted(rows: Sql, columns: readonly NumberedCell[]): Sql {
  const [numbers, cells] = [sql.join(columns.map(([i]) => i)), sql.join(columns.map(([, cell]) => cell))];
  return columns.length === 1
    ? sql`(SELECT ${numbers} AS i, ${cells} AS v FROM (${rows}))`
    : sql`(SELECT unnest([${numbers}]) AS i, unnest([${cells}]) AS v FROM (${rows}))`;
}

/** The same in two halves, which two threads can take. DuckDB scans up to 122,880 rows on one, however wide they are. */
export function unpivotedInHalves(rows: Sql, columns: readonly NumberedCell[]): Sql {
  const half = Math.ceil(columns.length / 2);
  const parts = [columns.slice(0, half), columns.slice(half)].filter((part) => part.length > 0);
  return sql`(${sql.join(
    parts.map((part) => unpivoted(rows, part)),
    ' UNION ALL ',
  )})`;
}
