import { type Sql, sql } from '../database/sql';
import { withoutMarkers } from '../expression/cells';
import { type Column, nameKey } from '../expression/column';
import { type Spelled, spelledAs, SPELLING, spellingOf } from '../expression/spelling';
import { type Origin, originKey, translated } from './origins';
import { asCells, cellAt, type Context, type Rows } from './rows';

/** One of several tables that become one. */
export interface Part {
  /** Its file, or its node. */
  label: string;
  rows: Rows;
}

export const originsOf = (parts: readonly Part[]): Origin[] => [
  ...new Map(parts.flatMap(({ rows }) => rows.origins ?? []).map((origin) => [originKey(origin), origin])).values(),
];

/** Each name once, as the first that has it spells it. */
export function unitedNames(names: readonly string[]): string[] {
  const firsts = new Map(names.toReversed().map((name) => [nameKey(name), name]));
  return [...new Set(names.map((name) => firsts.get(nameKey(name)) ?? name))];
}

/** A part's rows with these cells, numbered among all the origins. */
export function asPartOf(origins: readonly Origin[], rows: Rows, cells: readonly Sql[]): Rows {
  const n = translated(rows.origins ?? [], origins);
  return { ...rows, query: sql`SELECT k, ${n} AS n, ${asCells(cells)} FROM (${rows.query})` };
}

/** A part's columns, by the key of their names. */
async function spelledIn({ label, rows }: Part, isAlone: boolean, context: Context): Promise<Map<string, Spelled>> {
  const tests = rows.columns.map(({ cell }, i) => sql`bool_or(regexp_matches(${cell}, ${SPELLING})) AS ${cellAt(i)}`);
  const found = isAlone
    ? {}
    : await context.row<Record<string, boolean>>(sql`SELECT ${sql.join(tests)} FROM (${rows.query})`);
  return new Map(
    rows.columns.map((column, i) => [nameKey(column.name), { label, column, hasSpelling: Boolean(found[`c${i}`]) }]),
  );
}

/** The parts' rows one after the other. Columns match by name, and one that a part lacks is empty there. */
export async function stacked(parts: readonly Part[], context: Context): Promise<Rows> {
  const byName: Map<string, Spelled>[] = [];
  for (const part of parts) byName.push(await spelledIn(part, parts.length === 1, context));
  const united = await Promise.all(
    unitedNames(parts.flatMap(({ rows }) => rows.columns.map(({ name }) => name))).map(async (name) => {
      const own = byName.flatMap((columns) => columns.get(nameKey(name)) ?? []);
      const first = (own.find(({ hasSpelling }) => hasSpelling) ?? (own[0] as Spelled)).column;
      const nullMarkers = first.nullMarkers.filter((marker) =>
        own.every(({ column }) => column.nullMarkers.includes(marker)),
      );
      const spelling =
        own.length > 1
          ? await spellingOf(own)
          : { type: first.isDeclared ? await first.type() : undefined, cells: new Map<Spelled, Sql>() };
      return {
        name,
        origin: { ...first, nullMarkers },
        spelling,
        isDeclared: own.some(({ column }) => column.isDeclared),
      };
    }),
  );
  const cellsIn = (columns: Map<string, Spelled>): Sql[] =>
    united.map(({ name, origin, spelling }) => {
      const own = columns.get(nameKey(name));
      if (!own) return sql`NULL::VARCHAR`;
      // A word that stands for empty in only some of the files is a value in the others.
      const nullMarkers = own.column.nullMarkers.filter((marker) => !origin.nullMarkers.includes(marker));
      return withoutMarkers({ cell: spelling.cells.get(own) ?? own.column.cell, nullMarkers });
    });
  const origins = originsOf(parts);
  const { query, keyLimit } = await context.concatenated(
    parts.map(({ rows }, i) => asPartOf(origins, rows, cellsIn(byName[i] ?? new Map()))),
    united.some(({ spelling }) => spelling.cells.size > 0),
  );
  const columns = united.map(({ name, origin, spelling, isDeclared }, i): Column =>
    spelledAs(context.column(query, { name, cell: cellAt(i), origin, isCopy: true }), spelling, isDeclared),
  );
  return { query, keyLimit, columns, origins, count: parts.reduce((sum, { rows }) => sum + rows.count, 0) };
}
