import * as z from 'zod';
import { type Sql, sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import { counted } from '../errors/wording';
import { type Column, findColumn, readLike } from '../expression/column';
import type { OutputTable } from '../files/table';
import { field } from './field';
import { allEqual, comparedCells, type Key, keyOver } from './keys';
import { defineKind } from './kind';
import { originColumns } from './origins';
import { asCells, type Rows, unionAll } from './rows';

const cellText = z.union([z.string(), z.number()]);
const change = z.strictObject({
  column: z.string(),
  was: cellText,
  to: cellText,
  row: z.record(z.string(), cellText).optional(),
});
export type Change = z.infer<typeof change>;

const fields = {
  changes: field(z.array(change), {
    label: 'Changes',
    help: 'Each turns the cells of `column` that hold exactly `was` into `to`; with `row`, only in rows that hold those values.',
    editor: 'changes',
    holdsData: true,
  }),
};

const changesName = (node: string): string => `CHANGES_${node}`;

/** Changes that look at the same columns, so that one join finds the rows of them all. */
interface Lookup {
  index: number;
  /** The column that is changed, and then those of `row`. */
  columns: Column[];
  lines: Sql[];
}

function lookupsOf(changes: readonly Change[], rows: Rows): Lookup[] {
  const lookups = new Map<string, Lookup>();
  for (const [place, { column, was, to, row = {} }] of changes.entries()) {
    const wanted = [[column, was] as const, ...Object.entries(row)];
    const key = JSON.stringify(wanted.map(([name]) => name));
    let lookup = lookups.get(key);
    if (!lookup) {
      const columns = wanted.map(([name]) => findColumn(rows.columns, name));
      lookup = { index: rows.columns.indexOf(columns[0] as Column), columns, lines: [] };
      lookups.set(key, lookup);
    }
    // A change for one row beats a general one, and then the first wins.
    const rank = place + (wanted.length > 1 ? 0 : changes.length);
    lookup.lines.push(sql`(${rank}, ${String(to)}, ${sql.join(wanted.map(([, value]) => String(value)))})`);
  }
  return [...lookups.values()];
}

/** How a change's cells are compared: the old value exactly, and a key in its `row` as that key does. */
export const keyOfChange = (column: string, row: readonly string[], keys: readonly Key[]): Key => [
  { name: column },
  ...keyOver(row, keys),
];

const wanted = (i: number): Sql => sql.raw(`wanted${i}`);

async function matchesOf({ index, columns, lines }: Lookup, rows: Rows, keys: readonly Key[]): Promise<Sql> {
  const [changed = '', ...others] = columns.map(({ name }) => name);
  const compared = (cellOf: (column: Column, i: number) => Sql): Promise<Sql[]> =>
    comparedCells(
      keyOfChange(changed, others, keys),
      columns.map((column, i) => ({ ...column, cell: cellOf(column, i) })),
    );
  const [ours, theirs] = [
    await compared(({ cell }) => sql`coalesce(${cell}, '')`),
    await compared((_, i) => wanted(i)),
  ];
  return sql`
    SELECT k, n, ${index} AS place, wanted0 AS was, rank, new_text FROM (${rows.query})
    JOIN (VALUES ${sql.join(lines)}) AS changes (rank, new_text, ${sql.join(columns.map((_, i) => wanted(i)))})
    ON ${allEqual(ours, theirs)}`;
}

/** `SELECT k, n, place, was, now` of each cell that changes; `place` is its column's index. */
async function changedCells(lookups: readonly Lookup[], rows: Rows, keys: readonly Key[]): Promise<Sql> {
  const matches = await Promise.all(lookups.map((lookup) => matchesOf(lookup, rows, keys)));
  return sql`
    SELECT * FROM (SELECT k AS row_key, n, place, was, arg_min(new_text, rank) AS now FROM (${unionAll(matches)}) GROUP BY ALL)
    WHERE now <> was ORDER BY row_key, place`;
}

const NO_CHANGE = sql`SELECT 0 AS row_key, 0 AS n, 0 AS place, '' AS was, '' AS now LIMIT 0`;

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
    const lookups = await locate({ field: 'changes' }, () => lookupsOf(changes, rows));
    const cells = await context.table(lookups.length > 0 ? await changedCells(lookups, rows, keys) : NO_CHANGE);
    const changed = await context.count(sql`FROM ${cells}`);
    const outputs = [{ name: changesName(name), node: name, rows: changed, table: changeList(cells, rows) }];
    if (changed === 0) return { rows, changed, outputs };

    const indexes = new Set(lookups.map(({ index }) => index));
    const newAt = (index: number): Sql => sql.raw(`new${index}`);
    const news = [...indexes].map((index) => sql`any_value(now) FILTER (place = ${index}) AS ${newAt(index)}`);
    const mended = rows.columns.map(({ cell }, i) =>
      indexes.has(i) ? sql`nullif(coalesce(${newAt(i)}, ${cell}), '')` : cell,
    );
    const table = await context.table(sql`
      SELECT k, n, ${asCells(mended)} FROM (${rows.query})
      LEFT JOIN (SELECT row_key, ${sql.join(news)} FROM ${cells} GROUP BY row_key) ON row_key = k ORDER BY k`);
    const query = sql`SELECT * FROM ${table}`;
    // Mending may well give a column another type, such as when most of it was "n/a".
    const columns = rows.columns.map((column, i) =>
      indexes.has(i)
        ? readLike(column, context.column(query, { name: column.name, cell: column.cell, origin: column }))
        : column,
    );
    return { rows: { ...rows, query, columns }, changed, outputs };
  },
});
