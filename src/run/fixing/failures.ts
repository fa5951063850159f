import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { type Column, sameName } from '../../expression/column';
import { isCorrection } from '../../flow/corrections';
import { translated } from '../../nodes/origins';
import { type Rows, unionAll, type Violations } from '../../nodes/rows';
import { errorTable, firstDataColumn, odiCells } from '../error-table/error-table';
import type { Evaluation } from '../evaluation/evaluation';
import type { Stage } from '../evaluation/stage';
import { nodeNamed } from '../inspection/analyse';

/** A target's errors as the flow stands. Working them out loads nothing. */
export interface Failures {
  evaluation: Evaluation;
  target: string;
  stage: Stage;
  /** The data columns. */
  names: string[];
  /**
   * `k, n, type, message, node, cells, marks, offending`: an error with its row's cells ('' where empty), the places
   * of the offending ones (from 1), and those cells. A table check, which has no row, is not in it. `rule` and `listed_n` are as in E$,
   * also where a static error is given another `node` and `n`.
   */
  table: Sql;
}

export const textList = (texts: readonly (Sql | string)[]): Sql => sql`[${sql.join(texts)}]::VARCHAR[]`;

export const isListed = (n: Sql, rows: readonly number[]): Sql =>
  sql`${n} IN (SELECT unnest([${sql.join(rows)}]::BIGINT[]))`;

/** Violations as a table in the form of `Failures.table`. */
export async function listErrors(
  found: readonly Violations[],
  { evaluation: { job }, target, names }: Omit<Failures, 'table'>,
): Promise<Sql> {
  const violations = found.filter(({ count }) => count > 0);
  const errors = await errorTable({ flow: '', target, session: 0, dataColumns: names, violations }, job);
  const { type, message, node, data } = odiCells(errors);
  const places = sql`coalesce(string_split(nullif(${errors.marks ?? null}, ''), ',')::INTEGER[], [])`;
  return job.table(sql`
    SELECT *, list_select(cells, marks) AS offending, node AS rule, n AS listed_n FROM (
      SELECT k, n, ${type} AS type, ${message} AS message, ${node} AS node, ${textList(data.map((cell) => sql`coalesce(${cell}, '')`))} AS cells,
        list_transform(${places}, lambda place: place - ${firstDataColumn(errors.columns.map(({ name }) => name)) - 1}) AS marks
      FROM (${errors.query})) WHERE n IS NOT NULL`);
}

export async function failuresOf(target: string, evaluation: Evaluation): Promise<Failures> {
  const stage = await evaluation.stage(nodeNamed(evaluation.graph.flow, target));
  const about = { evaluation, target, stage, names: stage.rows.columns.map(({ name }) => name) };
  return { ...about, table: await listErrors(stage.violations, about) };
}

/** Rows on the way to a target, with the numbers that they have there. Only a combine changes those. */
export async function numberedAsAt(target: string, rows: Rows, evaluation: Evaluation): Promise<Rows> {
  const { origins = [] } = (await evaluation.input(nodeNamed(evaluation.graph.flow, target))).rows;
  const query = sql`SELECT * REPLACE (${translated(rows.origins ?? [], origins)} AS n) FROM (${rows.query})`;
  return { ...rows, query, origins };
}

/** E$ shows all the columns of a combine, also for a row that was rejected in a table which lacks some. */
export function mendedColumn({ columns }: Rows, name: string, at: string): Column {
  const column = columns.find((other) => sameName(other.name, name));
  if (column) return column;
  const cause = `This row has no column "${name}" yet where ${at} checks it.`;
  throw new SluiceError({ cause, remedy: `Mend what ${at} found first.` });
}

const NO_CELL = sql`SELECT 0::BIGINT AS n, '' AS name, '' AS was, '' AS now LIMIT 0`;

/** `n, name, was, now` of each cell that a correction on the path changes. */
async function changedCells(target: string, evaluation: Evaluation): Promise<Sql> {
  const { graph, tally } = evaluation;
  const end = nodeNamed(graph.flow, target);
  const lists = [NO_CELL];
  for (const node of graph.path(end).filter(isCorrection)) {
    const { rows } = await evaluation.stage(node);
    const changes = tally.outputOf(node)?.table;
    if (!changes) continue;
    const names = textList(rows.columns.map(({ name }) => name).map(graph.nameAt(node, end)));
    const { query } = await numberedAsAt(target, { ...rows, query: changes.query }, evaluation);
    lists.push(sql`SELECT n, (${names})[place + 1], was, now FROM (${query})`);
  }
  return unionAll(lists);
}

/** A table, `n, place, now`, of the cells that the flow `now` corrects otherwise than the checked one did. */
export async function pendingCells({ target, names, evaluation }: Failures, now: Evaluation): Promise<Sql> {
  const [before, after] = [await changedCells(target, evaluation), await changedCells(target, now)];
  return now.job.table(sql`
    SELECT n, list_position(${textList(names)}, name) AS place, any_value(now) AS now
    FROM ((${after}) EXCEPT (${before})) GROUP BY ALL`);
}

export interface FixForecast {
  /** Rows with a correction that has not been checked. */
  corrected: number;
  /** Those of them that would still be rejected. */
  rejected: number;
  /** Whether the others still have calls before them, which only a run makes. */
  isPartial: boolean;
}

export async function forecast(checked: Failures, now: Evaluation): Promise<FixForecast> {
  const pending = await pendingCells(checked, now);
  const { violations, waiting } = await now.stage(nodeNamed(now.graph.flow, checked.target));
  const rejections = violations.filter(({ type }) => type === 'F').map(({ query }) => sql`SELECT n FROM (${query})`);
  const counts = await now.job.row<Omit<FixForecast, 'isPartial'>>(sql`
    SELECT count(*)::DOUBLE AS corrected, count(*) FILTER (n IN (${unionAll(rejections)}))::DOUBLE AS rejected
    FROM (SELECT DISTINCT n FROM ${pending})`);
  return { ...counts, isPartial: waiting !== undefined };
}

/** A record by its first cell, as "id 7". */
export const recordInWords = ([name]: readonly string[], [cell]: Iterable<string>): string =>
  `${name} ${cell || 'empty'}`.slice(0, 60);
