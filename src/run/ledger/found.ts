import { type Sql, sql } from '../../database/sql';
import { nameKey } from '../../expression/column';
import type { OutputTable } from '../../files/table';
import type { Graph } from '../../flow/graph';
import { recordKeyOf } from '../../flow/keys';
import { writtenBy } from '../../flow/loading';
import { comparedCells, hasNullPart, presentColumns } from '../../nodes/keys';
import { asCells, cellAt, unionAll } from '../../nodes/rows';
import { type Findings, marksOf, odiCells } from '../error-table';
import type { Target } from '../evaluation';
import type { Intake } from '../intake';
import type { Stage } from '../stage';
import { NAME_SEPARATOR } from './format';
import { deliveredAt } from './records';

/** A target's errors in this run. */
export interface Listed {
  target: Target;
  findings: Findings;
  table: OutputTable;
}

const NO_TEXT = sql`NULL::VARCHAR`;
/** E$ has the whole message. */
const LONGEST_MESSAGE = 4000;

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

/** Those lines, each with its row as it was delivered, in `c0, c1, ...`. */
function withDelivered(
  listed: Listed,
  names: string[],
  shown: (name: string) => Sql,
  stage: Stage,
  graph: Graph,
  source?: Intake,
): Sql {
  const { recycling } = stage;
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

/** What a line's record is known by: its key, where that is filled and its own, or else its delivered cells. */
async function recordOf(
  listed: Listed,
  names: string[],
  shown: (name: string) => Sql,
  stage: Stage,
  graph: Graph,
): Promise<Sql> {
  const byName = [...names.keys()].toSorted((a, b) => (nameKey(names[a]!) < nameKey(names[b]!) ? -1 : 1));
  const byCells = sql`CASE WHEN constraint_type = 'RD' THEN message ELSE concat_ws(${NAME_SEPARATOR}, ${sql.join(byName.map(cellAt))}) END`;
  const key = recordKeyOf(graph, listed.target);
  const parts = presentColumns(key, stage.rows.columns)?.map((column) => ({ ...column, cell: shown(column.name) }));
  if (!parts) return byCells;
  const marks = marksOf({ marked: parts.map(({ name }) => name) }, listed.findings);
  const repeated = sql`SELECT row_id FROM (${linesOf(listed, stage)}) WHERE constraint_type IN ('PK', 'AK') AND marks = ${marks}`;
  return sql`CASE WHEN ${hasNullPart(parts)} OR row_id IN (${repeated}) THEN ${byCells}
    ELSE concat_ws(${NAME_SEPARATOR}, ${sql.join(await comparedCells(key, parts))}) END`;
}

/** This run's errors, each with its row as delivered under `names`, and an id that is the same from run to run. */
export async function foundErrors(
  listed: Listed,
  names: string[],
  stage: Stage,
  graph: Graph,
  intake?: Intake,
): Promise<Sql> {
  const { findings } = listed;
  const places = new Map(findings.dataColumns.map((name, i) => [nameKey(name), shownAt(i)]));
  const shown = (name: string): Sql => places.get(nameKey(name)) ?? NO_TEXT;
  const blames = new Map(
    findings.violations.map((found) => [marksOf(found, findings), found.marked.join(NAME_SEPARATOR)]),
  );
  const blamed = [...blames].map(([marks, columns]) => sql`WHEN marks = ${marks} THEN ${columns}`);
  const record = await recordOf(listed, names, shown, stage, graph);
  return sql`
    SELECT *, ${findings.session} AS listed_run, CASE ${sql.join([...blamed, sql`WHEN false THEN ''`], ' ')} END AS blamed,
      md5(concat_ws(${NAME_SEPARATOR}, type = 'S', node, lower(blamed), ${record})) AS error_id
    FROM (${withDelivered(listed, names, shown, stage, graph, intake)})`;
}
