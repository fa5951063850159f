import { type Sql, sql } from '../../database/sql';
import { isCorrection } from '../../flow/corrections';
import { unionAll, type Violations } from '../../nodes/rows';
import { nodeNamed } from '../analyse';
import { errorTable, firstDataColumn, odiCells } from '../error-table';
import type { Evaluation } from '../evaluation';
import type { Stage } from '../stage';

/** A target's errors as the flow stands. Working them out loads nothing. */
export interface Failures {
  evaluation: Evaluation;
  target: string;
  stage: Stage;
  /** The data columns. */
  names: string[];
  /**
   * `k, n, type, message, node, cells, marks, offending`: an error with its row's cells ('' where empty), the places
   * of the offending ones (from 1), and those cells. A table check, which has no row, is not in it.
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
    SELECT *, list_select(cells, marks) AS offending FROM (
      SELECT k, n, ${type} AS type, ${message} AS message, ${node} AS node, ${textList(data.map((cell) => sql`coalesce(${cell}, '')`))} AS cells,
        list_transform(${places}, lambda place: place - ${firstDataColumn(errors.columns.map(({ name }) => name)) - 1}) AS marks
      FROM (${errors.query})) WHERE n IS NOT NULL`);
}

export async function failuresOf(target: string, evaluation: Evaluation): Promise<Failures> {
  const stage = await evaluation.stage(nodeNamed(evaluation.graph.flow, target));
  const about = { evaluation, target, stage, names: stage.rows.columns.map(({ name }) => name) };
  return { ...about, table: await listErrors(stage.violations, about) };
}

const NO_CELL = sql`SELECT 0::BIGINT AS n, '' AS name, '' AS was, '' AS now LIMIT 0`;

/** `n, name, was, now` of each cell that a correction on the path changes. */
async function changedCells(target: string, evaluation: Evaluation): Promise<Sql> {
  const { graph, tally } = evaluation;
  const corrections = graph.path(nodeNamed(graph.flow, target)).filter(isCorrection);
  for (const node of corrections) await evaluation.stage(node);
  const lists = tally.outputs
    .filter(({ node }) => corrections.some(({ name }) => name === node))
    .map(
      ({ table }) => sql`SELECT n::BIGINT, name, was, now FROM (
      SELECT ${sql.join(table.columns.map(({ cell }) => cell))} FROM (${table.query})) AS listed (n, name, was, now)`,
    );
  return unionAll([NO_CELL, ...lists]);
}

/** A table, `n, place, now`, of the cells that the flow `now` corrects otherwise than the checked one did. */
export async function pendingCells({ target, names, evaluation }: Failures, now: Evaluation): Promise<Sql> {
  const [before, after] = [await changedCells(target, evaluation), await changedCells(target, now)];
  return now.job.table(sql`
    SELECT n, list_position(${textList(names)}, name) AS place, any_value(now) AS now
    FROM ((${after}) EXCEPT (${before})) GROUP BY ALL`);
}

export interface Forecast {
  /** Rows with a correction that has not been checked. */
  corrected: number;
  /** Those of them that would still be rejected. */
  rejected: number;
  /** Whether the others still have calls before them, which only a run makes. */
  isPartial: boolean;
}

export async function forecast(checked: Failures, now: Evaluation): Promise<Forecast> {
  const pending = await pendingCells(checked, now);
  const { violations, waiting } = await now.stage(nodeNamed(now.graph.flow, checked.target));
  const rejections = violations.filter(({ type }) => type === 'F').map(({ query }) => sql`SELECT n FROM (${query})`);
  const counts = await now.job.row<Omit<Forecast, 'isPartial'>>(sql`
    SELECT count(*)::DOUBLE AS corrected, count(*) FILTER (n IN (${unionAll(rejections)}))::DOUBLE AS rejected
    FROM (SELECT DISTINCT n FROM ${pending})`);
  return { ...counts, isPartial: waiting !== undefined };
}
