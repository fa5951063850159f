import * as z from 'zod';
import { type Sql, sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import { counted } from '../errors/wording';
import { findColumn, readLike } from '../expression/column';
import type { OutputTable } from '../files/table';
import { field } from './field';
import { cellText, rowsHolding, unusedAmong, type Wanted } from './holding';
import { type Key, keyOver } from './keys';
import { defineKind } from './kind';
import { originColumns } from './origins';
import { asCells, type Context, type Rows } from './rows';

const change = z.strictObject({
  column: z.string(),
  was: cellText,
  to: cellText,
  row: z.record(z.string(), cellText).optional(),
  by: z.string().optional(),
  at: z.string().optional(),
  reason: z.string().optional(),
});
export type CellChange = z.infer<typeof change>;

const fields = {
  changes: field(z.array(change), {
    label: 'Changes',
    help: 'Each turns the cells of `column` that hold exactly `was` into `to`; with `row`, only in rows that hold those values. `by`, `at` and `reason` say who made it, when and why.',
    editor: 'changes',
    holdsData: true,
  }),
};

const changesName = (node: string): string => `CHANGES_${node}`;

/** How a change's cells are compared: the old value exactly, and a key in its `row` as that key does. */
export const keyOfChange = (column: string, row: readonly string[], keys: readonly Key[]): Key => [
  { name: column },
  ...keyOver(row, keys),
];

/** `row_key, n, place, was, now, entry` of each cell that changes: `place` is its column's index, and `entry` its change's. */
async function changedCells(
  changes: readonly CellChange[],
  places: Map<string, number>,
  rows: Rows,
  keys: readonly Key[],
  context: Context,
): Promise<Sql> {
  const wanted = changes.map(({ column, was, to, row = {} }, entry): Wanted => {
    const cells = [[column, was] as const, ...Object.entries(row)];
    // A change for one row beats a general one, and then the first wins.
    const rank = entry + (cells.length > 1 ? 0 : changes.length);
    return { cells, carried: [rank, places.get(column) ?? 0, String(was), String(to)] };
  });
  const matches = await rowsHolding(
    wanted,
    sql`rank, place, was, new_text`,
    rows,
    ([column = '', ...row]) => keyOfChange(column, row, keys),
    context,
  );
  return sql`
    SELECT * FROM (
      SELECT k AS row_key, n, place, was, arg_min(new_text, rank) AS now, min(rank) % ${changes.length} AS entry FROM (${matches}) GROUP BY ALL)
    WHERE now <> was ORDER BY row_key, place`;
}

const NO_CHANGE = sql`SELECT 0 AS row_key, 0 AS n, 0 AS place, '' AS was, '' AS now, 0 AS entry LIMIT 0`;

/** Its query has `n, place, was, now`, which Fix errors reads too. */
function changeList(cells: Sql, { columns, origins }: Rows): OutputTable {
  const named = {
    COLUMN: sql`[${sql.join(columns.map(({ name }) => name))}][place + 1]`,
    WAS: sql`was`,
    NOW: sql`now`,
  };
  return {
    query: sql`SELECT rowid AS k, * FROM ${cells}`,
    columns: [
      ...originColumns(origins, 'ODI_ROW_ID', 'ODI_SOURCE'),
      ...Object.entries(named).map(([name, cell]) => ({ name, cell })),
    ],
  };
}

export const correction = defineKind({
  kind: 'correction',
  role: 'step',
  group: 'Shaping',
  label: 'Corrections',
  help: 'Mends single values, in this file and in later ones. The source file is never changed.',
  icon: 'wrench',
  prefix: 'FIX',
  fields,
  summary: ({ changes = [] }) => counted(changes.length, 'correction'),
  outputs: ({ name }) => [changesName(name)],
  writes: ({ changes = [] }) => [...new Set(changes.map(({ column }) => column))],

  async apply({ name, changes = [] }, rows, context, { keys = [] } = {}) {
    const places = new Map<string, number>();
    const found = await locate({ field: 'changes' }, () => {
      for (const { column } of changes)
        if (!places.has(column)) places.set(column, rows.columns.indexOf(findColumn(rows.columns, column)));
      return changes.length > 0 ? changedCells(changes, places, rows, keys, context) : NO_CHANGE;
    });
    const cells = await context.table(found);
    const changed = await context.count(sql`FROM ${cells}`);
    const outputs = [
      { name: changesName(name), role: 'changes' as const, node: name, rows: changed, table: changeList(cells, rows) },
    ];
    const unused = await unusedAmong(changes.length, sql`FROM ${cells}`, context);
    if (changed === 0) return { rows, changed, outputs, unused };

    const indexes = new Set(places.values());
    const newAt = (index: number): Sql => sql.raw(`new${index}`);
    const news = [...indexes].map((index) => sql`any_value(now) FILTER (place = ${index}) AS ${newAt(index)}`);
    const mended = rows.columns.map(({ cell }, i) =>
      indexes.has(i) ? sql`nullif(coalesce(${newAt(i)}, ${cell}), '')` : cell,
    );
    const table = await context.table(sql`
      SELECT k, n, ${asCells(mended)} FROM (${rows.query})
      LEFT JOIN (SELECT row_key, ${sql.join(news)} FROM ${cells} GROUP BY row_key) ON row_key = k ORDER BY k`);
    const query = sql`SELECT * FROM ${table}`;
    // Corrections may well give a column another type, such as when most of it was "n/a".
    const columns = rows.columns.map((column, i) =>
      indexes.has(i)
        ? readLike(column, context.column(query, { name: column.name, cell: column.cell, origin: column }))
        : column,
    );
    return { rows: { ...rows, query, columns }, changed, outputs, unused };
  },
});
