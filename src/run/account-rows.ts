import { type Sql, sql } from '../database/sql';
import { type Column, sameName } from '../expression/column';
import type { OutputTable } from '../files/table';
import type { FlowNode } from '../nodes/kind';
import { hasRole } from '../nodes/registry';
import { asCells, cellAt, unionAll } from '../nodes/rows';
import { rejectedKeys } from './checkpoint';
import type { Evaluation } from './evaluation';
import type { AccountPart } from './results';

const ROW = { name: 'Row', cell: sql`n::VARCHAR` };

async function recycledRows(target: FlowNode, evaluation: Evaluation): Promise<OutputTable> {
  const [source = target, next = target] = evaluation.graph.path(target);
  const { keyLimit } = (await evaluation.stage(source)).rows;
  const { query, columns } = (await evaluation.input(next)).rows;
  return { query: sql`SELECT * FROM (${query}) WHERE k >= ${keyLimit}`, columns: [ROW, ...columns] };
}

/** Each row as it reached the node that filtered it out, so a column that is made later is empty. */
async function filteredRows(target: FlowNode, evaluation: Evaluation): Promise<OutputTable> {
  const parts: { by: string; columns: Column[]; rows: Sql }[] = [];
  for (const step of evaluation.graph.path(target).filter((node) => hasRole(node, 'step'))) {
    const [before, after] = [await evaluation.input(step), await evaluation.stage(step)];
    if (after.account.filtered === before.account.filtered) continue;
    const accounted = [sql`SELECT k FROM (${after.rows.query})`, rejectedKeys(after.violations) ?? []].flat();
    const { query, columns } = await evaluation.job.without(before.rows, unionAll(accounted));
    parts.push({ by: step.name, columns, rows: query });
  }
  const last = parts.at(-1);
  if (!last) return { query: sql`SELECT 0 AS k, 0 AS n WHERE FALSE`, columns: [ROW] };
  const aligned = parts.map(({ by, columns, rows }) => {
    const cells = last.columns.map(
      ({ name }) => columns.find((column) => sameName(column.name, name))?.cell ?? sql`NULL::VARCHAR`,
    );
    return sql`SELECT k, n, ${by} AS filtered_by, ${asCells(cells)} FROM (${rows})`;
  });
  const table = await evaluation.job.table(sql`FROM (${unionAll(aligned)}) ORDER BY k`);
  const data = last.columns.map(({ name }, i) => ({ name, cell: cellAt(i) }));
  return { query: sql`FROM ${table}`, columns: [ROW, { name: 'Filtered by', cell: sql`filtered_by` }, ...data] };
}

/** The rows behind a part of a target's account, with their row numbers first. */
export const rowsBehind = (part: AccountPart, target: FlowNode, evaluation: Evaluation): Promise<OutputTable> =>
  ({ filtered: filteredRows, recycled: recycledRows })[part](target, evaluation);
