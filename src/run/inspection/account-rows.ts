import { type Sql, sql } from '../../database/sql';
import { type Column, sameName } from '../../expression/column';
import type { OutputTable } from '../../files/table';
import type { FlowNode } from '../../nodes/kind';
import { originColumns, translated } from '../../nodes/origins';
import { gathers } from '../../nodes/registry';
import { asCells, cellAt, noneOf, type Rows, unionAll } from '../../nodes/rows';
import { unitedNames } from '../../nodes/stacking';
import { SOURCE_COLUMN } from '../error-table/error-table';
import { rejectedKeys } from '../evaluation/checkpoint';
import type { Evaluation } from '../evaluation/evaluation';
import type { AccountPart } from '../results';

const asDelivered = ({ query, columns, origins }: Rows): OutputTable => ({
  query,
  columns: [...originColumns(origins), ...columns.filter(({ name }) => name !== SOURCE_COLUMN)],
});

/** Those of all its sources, less the files that it has appended already. */
async function readRows(target: FlowNode, evaluation: Evaluation): Promise<OutputTable> {
  const { rows } =
    (await evaluation.entries.intake(target)) ?? (await evaluation.stage(evaluation.graph.tableOf(target)));
  return asDelivered(rows);
}

async function recycledRows(target: FlowNode, evaluation: Evaluation): Promise<OutputTable> {
  const { recycling, rows } = await evaluation.input(target);
  const all = recycling?.rows ?? noneOf(rows);
  return asDelivered({ ...all, query: sql`SELECT * FROM (${all.query}) WHERE n >= ${recycling?.firstRow ?? 0}` });
}

/** Each row as it reached the node that filtered it out, so a column that is made later is empty. */
async function filteredRows(target: FlowNode, evaluation: Evaluation): Promise<OutputTable> {
  const { graph, job } = evaluation;
  const end = await evaluation.input(target);
  const { origins = [] } = end.rows;
  const parts: { by: string; columns: Column[]; rows: Sql }[] = [];
  for (const step of graph.path(target).filter((node) => evaluation.tally.counts[node.name]?.filtered)) {
    const [before, after, nameAt] = [
      await evaluation.input(step),
      await evaluation.stage(step),
      graph.nameAt(step, target),
    ];
    const own = rejectedKeys(after.violations.filter(({ node }) => node === step.name));
    const { query, columns } = await job.without(
      before.rows,
      unionAll([sql`SELECT k FROM (${after.rows.query})`, own ?? []].flat()),
    );
    const rows = sql`SELECT * REPLACE (${translated(before.rows.origins ?? [], origins)} AS n) FROM (${query})`;
    parts.push({ by: step.name, columns: columns.map((column) => ({ ...column, name: nameAt(column.name) })), rows });
  }
  if (parts.length === 0) return { query: sql`SELECT 0 AS k, 0 AS n WHERE FALSE`, columns: originColumns([]) };
  const names = unitedNames(parts.flatMap(({ columns }) => columns.map(({ name }) => name)));
  const aligned = parts.map(({ by, columns, rows }) => {
    const cells = names.map(
      (name) => columns.find((column) => sameName(column.name, name))?.cell ?? sql`NULL::VARCHAR`,
    );
    return sql`SELECT k, n, ${by} AS filtered_by, ${asCells(cells)} FROM (${rows})`;
  });
  // Where branches meet again, another may have carried the row or rejected it.
  const others = [end.rows, ...end.violations.filter(({ type }) => type === 'F')].map(
    ({ query }) => sql`SELECT n FROM (${query})`,
  );
  const once = graph.path(target).some(gathers)
    ? sql`ANTI JOIN (${unionAll(others)}) USING (n) QUALIFY row_number() OVER (PARTITION BY n ORDER BY filtered_by) = 1`
    : sql``;
  const table = await job.table(sql`FROM (${unionAll(aligned)}) ${once} ORDER BY n, k`);
  const data = names.map((name, i) => ({ name, cell: cellAt(i) }));
  return {
    query: sql`SELECT rowid AS k, * EXCLUDE (k) FROM ${table}`,
    columns: [...originColumns(origins), { name: 'Filtered by', cell: sql`filtered_by` }, ...data],
  };
}

/** The rows behind a part of a target's account, with their row numbers first. */
export const rowsBehind = (part: AccountPart, target: FlowNode, evaluation: Evaluation): Promise<OutputTable> =>
  ({ read: readRows, filtered: filteredRows, recycled: recycledRows })[part](target, evaluation);
