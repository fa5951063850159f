import { type Sql, sql } from '../database/sql';
import { withoutMarkers } from '../expression/cells';
import { type Column, nameKey } from '../expression/column';
import { type Spelled, spelledAs, SPELLING, spellingOf } from '../expression/spelling';
import { type Origin, originKey, translated } from './origins';
import { asCells, cellAt, type Context, inUnions, type Rows, unionAll } from './rows';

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

/** For each part, a 1 or a 0 for each of its columns: whether any cell of it has a spelling. */
async function spellingFlags(parts: readonly Part[], context: Context): Promise<string[]> {
  const flags: string[] = [];
  for (const group of inUnions(parts)) {
    const widest = Array.from({ length: Math.max(...group.map(({ rows }) => rows.columns.length)) });
    const all = group.map(({ rows: { query, columns } }, part) => {
      const cells = widest.map((_, i) => columns[i]?.cell ?? sql`NULL::VARCHAR`);
      return sql`SELECT ${part} AS part, ${asCells(cells)} FROM (${query})`;
    });
    const tests = widest.map(
      (_, i) => sql`CASE WHEN bool_or(regexp_matches(${cellAt(i)}, ${SPELLING})) THEN '1' ELSE '0' END`,
    );
    const found = await context.row<Record<string, string | null>>(sql`
      SELECT ${asCells(group.map((_, part) => sql`max(CASE WHEN part = ${part} THEN flags END)`))}
      FROM (SELECT part, concat(${sql.join(tests)}) AS flags FROM (${unionAll(all)}) GROUP BY part)`);
    flags.push(...group.map((_, part) => found[`c${part}`] ?? ''));
  }
  return flags;
}

/** A part's columns, by the key of their names. */
const spelledIn = ({ label, rows }: Part, flags = ''): Map<string, Spelled> =>
  new Map(rows.columns.map((column, i) => [nameKey(column.name), { label, column, hasSpelling: flags[i] === '1' }]));

/** The parts' rows one after the other. Columns match by name, and one that a part lacks is empty there. */
export async function stacked(parts: readonly Part[], context: Context): Promise<Rows> {
  const flags = parts.length > 1 ? await spellingFlags(parts, context) : [];
  const byName = parts.map((part, i) => spelledIn(part, flags[i]));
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
