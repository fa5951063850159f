// A table's own layout, as rules.
import type { Refusal, TableColumn } from '../../connectors/link';
import { type Sql, sql } from '../../database/sql';
import { type Column, PLAIN_NUMBERS, sameName } from '../../expression/column';
import { namedValues } from '../../nodes/message';
import { asCells, cellAt, type Rows, type Violations } from '../../nodes/rows';
import { flowNameOf } from '../../nodes/target';
import type { Job } from '../jobs/job';
import { converted, typeInWords } from './conversion';
import type { TableTarget } from './tables';

/** The rows that break one of a table's rules. */
export interface Breach extends Pick<Refusal, 'type' | 'requirement' | 'columns'> {
  /** `SELECT k, finding`. Without a finding, the message shows only the values. */
  query: Sql;
  count: number;
}

/** `shaped` with the table's names, and with its cells as they are to be sent. */
export async function convertedRows(shaped: Rows, columns: readonly TableColumn[], job: Job): Promise<Rows> {
  const cells = await Promise.all(columns.map(({ type }, i) => converted(shaped.columns[i] as Column, type)));
  const table = await job.table(sql`SELECT k, n, ${asCells(cells)} FROM (${shaped.query})`);
  const own = shaped.columns.map((column, i) => ({
    ...column,
    name: columns[i]?.name ?? column.name,
    cell: cellAt(i),
    nullMarkers: [],
    ...(columns[i]?.type.kind !== 'text' && { numberStyle: async () => PLAIN_NUMBERS }),
  }));
  return { ...shaped, query: sql`SELECT * FROM ${table}`, columns: own };
}

/** One for each required column, and for each type that a cell can miss. `rows` are converted. */
export async function cellBreaches(rows: Rows, columns: readonly TableColumn[], job: Job): Promise<Breach[]> {
  const rules = columns.flatMap(({ name, type, isRequired }, i) => [
    ...(isRequired
      ? [{ type: 'NN' as const, name, must: 'filled in', test: sql`${cellAt(i)} IS NULL`, isShown: true }]
      : []),
    { type: 'CK' as const, name, must: typeInWords(type), test: sql`${cellAt(i)} = ''`, isShown: !isOpenEnded(type) },
  ]);
  const counts = await job.row<Record<string, number>>(
    sql`SELECT ${asCells(rules.map(({ test }) => sql`coalesce(count_if(${test}), 0)::DOUBLE`))} FROM (${rows.query})`,
  );
  return rules.flatMap(({ type, name, must, test, isShown }, i) => {
    const [count = 0, query] = [
      counts[`c${i}`],
      sql`SELECT k, NULL::VARCHAR AS finding FROM (${rows.query}) WHERE ${test}`,
    ];
    return isShown || count > 0 ? { type, requirement: `${name} must be ${must}`, columns: [name], query, count } : [];
  });
}

/** A type that takes nearly any cell is no rule worth listing. */
const isOpenEnded = (type: TableColumn['type']): boolean =>
  type.kind === 'other' || type.kind === 'bytes' || (type.kind === 'text' && type.length === undefined);

/** What the database itself turned away. */
export async function refusedBreaches(refusals: readonly Refusal[], job: Job): Promise<Breach[]> {
  const groups = new Map<string, Refusal[]>();
  for (const refusal of refusals) {
    const key = JSON.stringify([refusal.type, refusal.requirement]);
    (groups.get(key) ?? groups.set(key, []).get(key))?.push(refusal);
  }
  const breaches: Breach[] = [];
  for (const group of groups.values()) {
    const lines = group.flatMap(({ rows, finding }) => rows.map((k) => [String(k), finding]));
    const stored = await job.stored(2, async function* () {
      yield lines;
    });
    const query = sql`SELECT c0::BIGINT AS k, nullif(c1, '') AS finding FROM (${stored})`;
    breaches.push({ ...(group[0] as Refusal), query, count: lines.length });
  }
  return breaches;
}

/** A breach as errors of the flow's `rows`, under the target's name. */
export async function violationsOf(breach: Breach, target: TableTarget, rows: Rows, job: Job): Promise<Violations> {
  const { type, requirement, query, count } = breach;
  const blamed = breach.columns.flatMap(
    (name) => rows.columns.find((one) => sameName(one.name, flowNameOf(target, name))) ?? [],
  );
  const found =
    blamed.length > 0
      ? sql`coalesce(${namedValues(blamed, ' ')} || ' ' || finding, ${namedValues(blamed)})`
      : sql`coalesce(finding, 'the flow leaves it empty')`;
  const table = await job.table(
    sql`SELECT k, n, ${`${requirement}, but `} || ${found} AS message FROM (${rows.query}) JOIN (${query}) USING (k)`,
  );
  const marked = blamed.map(({ name }) => name);
  return {
    node: target.name,
    type: 'F',
    constraintType: type,
    requirement,
    query: sql`FROM ${table}`,
    count,
    rows,
    marked,
  };
}
