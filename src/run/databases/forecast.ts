// What a table's keys and checks would turn away, worked out from copies of its rows. In a run the database has the last word.
import {
  columnNamed,
  requirementOf,
  sameTable,
  type TableLayout,
  type TableName,
  type TableRule,
} from '../../connectors/link';
import { type Sql, sql } from '../../database/sql';
import type { Column } from '../../expression/column';
import { cellsOf, hasNullPart, isAmong, presentColumns, repeatedRows } from '../../nodes/keys';
import { type Rows, unionAll } from '../../nodes/rows';
import type { Job } from '../jobs/job';
import { breakingCheck } from './checks';
import { converted } from './conversion';
import type { Breach } from './layout-check';

export interface LoadForecast {
  layout: TableLayout;
  /** Converted. */
  rows: Rows;
  /** The update key of an incremental load. */
  key?: string[];
  /** The rows that a table will hold when these arrive. Nothing where that is not known. */
  held: (table: TableName) => Promise<Rows[] | undefined>;
  job: Job;
}

const named = (names: readonly string[], { columns }: Rows): Column[] | undefined =>
  presentColumns(
    names.map((name) => ({ name })),
    columns,
  );

/** The cells of `theirs` in each of `tables`, spelled as the table's columns `ours` are. */
async function keysIn(tables: Rows[], theirs: string[], ours: string[], layout: TableLayout): Promise<Sql | undefined> {
  const queries: Sql[] = [];
  for (const table of tables) {
    const cells = named(theirs, table)?.map((column, i) =>
      converted(column, columnNamed(layout, ours[i] ?? '')?.type ?? { kind: 'text' }),
    );
    if (!cells) return undefined;
    queries.push(sql`SELECT ${sql.join(await Promise.all(cells))} FROM (${table.query})`);
  }
  return queries.length > 0 ? unionAll(queries) : undefined;
}

/** A query for the `k` of the rows that break a rule. */
async function breaking(rule: TableRule, { layout, rows, key, held, job }: LoadForecast): Promise<Sql | undefined> {
  if (rule.type === 'FK' && rule.hidesParents) return undefined;
  const columns = named(rule.columns, rows);
  if (rule.type === 'CK') return columns && breakingCheck(rule, layout, rows, job);
  const others = await held(rule.type === 'FK' ? rule.parent : layout);
  if (!columns || !others) return undefined;
  const isIn = async (tables: Rows[], theirs: string[], ours = theirs): Promise<Sql> => {
    const keys = await keysIn(tables, theirs, ours, layout);
    return keys ? isAmong(cellsOf(named(ours, rows) ?? []), keys) : sql`false`;
  };
  if (rule.type === 'FK') {
    const parents = sameTable(rule.parent, layout) ? [...others, rows] : others;
    return sql`SELECT k FROM (${rows.query}) WHERE NOT ${hasNullPart(columns)} AND NOT ${await isIn(parents, rule.parentColumns, rule.columns)}`;
  }
  const isItsOwn = key ? await isIn(others, [...new Set([...rule.columns, ...key])]) : false;
  return sql`SELECT k FROM (${rows.query}) WHERE ${await isIn(others, rule.columns)} AND NOT ${isItsOwn}
    UNION SELECT k FROM (${repeatedRows(rows.query, columns, cellsOf(columns), sql`k`, job)}) WHERE place > 1`;
}

const FINDINGS = { FK: 'is not there', PK: 'is there already', AK: 'is there already', CK: null };

export async function forecastBreaches(forecast: LoadForecast): Promise<Breach[]> {
  const [{ layout, job }, breaches] = [forecast, [] as Breach[]];
  for (const rule of layout.rules) {
    const keys = await breaking(rule, forecast);
    if (!keys) continue;
    const finding = FINDINGS[rule.type];
    const query = sql`SELECT k, ${finding}::VARCHAR AS finding FROM ${await job.table(keys)}`;
    breaches.push({ ...rule, requirement: requirementOf(rule, layout), query, count: await job.count(query) });
  }
  return breaches;
}
