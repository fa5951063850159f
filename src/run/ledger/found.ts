import { type Sql, sql } from '../../database/sql';
import { nameKey } from '../../expression/column';
import type { OutputTable } from '../../files/table';
import type { Graph } from '../../flow/graph';
import { writtenBy } from '../../flow/loading';
import { asCells, cellAt, unionAll } from '../../nodes/rows';
import { type Findings, odiCells } from '../error-table/error-table';
import type { Target } from '../evaluation/evaluator';
import type { Stage } from '../evaluation/stage';
import type { Intake } from '../sources/intake';
import { deliveredAt } from './records';

/** A target's errors in this run. */
export interface Listed {
  target: Target;
  findings: Findings;
  table: OutputTable;
}

const NO_TEXT = sql`NULL::VARCHAR`;
/** E$ has the whole message. */
export const LONGEST_MESSAGE = 4000;

const shownAt = (index: number): Sql => sql.raw(`s${index}`);

/** The lines of E$ with the ledger's fields. Any that has no row counts as a table check's.
 * `withCells` adds the cells that it shows, as `s0, s1, ...`. */
export function linesOf({ table, findings: { session } }: Listed, { recycling }: Stage, withCells = false): Sql {
  const { type, message, node, constraintType, data } = odiCells(table);
  const cells = withCells ? data.map((cell, i) => sql`${cell} AS ${shownAt(i)}`) : [];
  const own = sql`
    SELECT k, n, ${type} AS type, ${node} AS node, CASE WHEN n IS NULL THEN 'TC' ELSE ${constraintType} END AS constraint_type,
      left(${message}, ${LONGEST_MESSAGE}) AS message, ${sql.join([sql`${table.marks ?? NO_TEXT} AS marks`, ...cells])}
    FROM (${table.query})`;
  const newId = sql`concat(${session}, CASE WHEN type = 'S' THEN 'S' ELSE ':' END, lines.n)`;
  if (!recycling) return sql`SELECT *, ${newId} AS row_id, ${session} AS delivered_run FROM (${own}) AS lines`;
  return sql`
    SELECT lines.*, coalesce(row_id, ${newId}) AS row_id, coalesce(delivered_run, ${session}) AS delivered_run
    FROM (${own}) AS lines LEFT JOIN ${recycling.origins} AS origin ON origin.n = lines.n AND type <> 'S'`;
}

/** Finds a column's cell in those lines. */
export function shownIn({ dataColumns }: Findings): (name: string) => Sql {
  const places = new Map(dataColumns.map((name, i) => [nameKey(name), shownAt(i)]));
  return (name) => places.get(nameKey(name)) ?? NO_TEXT;
}

/** A path up to a target, and the names of the columns in which its ledger keeps rows. */
export interface LedgerPath {
  names: string[];
  stage: Stage;
  graph: Graph;
  source?: Intake;
}

/** Those lines, each with its row as it was delivered, in `c0, c1, ...`. */
export function withDelivered(listed: Listed, { names, stage, graph, source }: LedgerPath): Sql {
  const [{ recycling }, shown] = [stage, shownIn(listed.findings)];
  const lines = linesOf(listed, stage, true);
  // E$ shows a cell as the flow had made it by then.
  const written = new Set(graph.path(listed.target).flatMap(writtenBy).map(nameKey));
  const isChanged = (name: string, i: number): boolean =>
    (source?.sources !== undefined || written.has(nameKey(name))) && i < (source?.rows.columns.length ?? 0);
  const cells = names.map((name, i) =>
    isChanged(name, i)
      ? sql`CASE WHEN type = 'S' OR lines.n IS NULL THEN ${shown(name)} ELSE source.${cellAt(i)} END`
      : shown(name),
  );
  const join = source && names.some(isChanged) ? sql`LEFT JOIN (${source.rows.query}) AS source USING (n)` : sql``;
  const fresh = sql`SELECT lines.*, ${asCells(cells)} FROM (${lines}) AS lines ${join}`;
  if (!recycling) return fresh;
  const { added } = recycling.backlog.columns;
  const kept = names.map((name, i) =>
    added.includes(name) ? sql`CASE WHEN origin.delivered_run IS NULL THEN ${cells[i] ?? null} END` : deliveredAt(i),
  );
  return unionAll([
    sql`${fresh} ANTI JOIN ${recycling.origins} USING (row_id)`,
    sql`SELECT lines.*, ${asCells(kept)} FROM (${lines}) AS lines ${join} JOIN ${recycling.origins} AS origin USING (row_id)`,
  ]);
}
