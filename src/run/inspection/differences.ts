// The rows behind a reconciliation's three counts.
import { type Sql, sql } from '../../database/sql';
import type { OutputTable } from '../../files/table';
import { coveredRows } from '../../nodes/constraint';
import { cellsOf, filledKeys, hasNullPart, isAmong, keyOf } from '../../nodes/keys';
import { type Matching, matchingOf, referenceOf } from '../../nodes/matching';
import { originColumns } from '../../nodes/origins';
import { differs, pairsOf, type ReconcileNode } from '../../nodes/reconcile';
import { type Rows, unionAll } from '../../nodes/rows';
import type { Evaluation } from '../evaluation/evaluation';
import type { Job } from '../jobs/job';
import { stageAfter } from './effect';

export type DifferenceKind = 'missing' | 'extra' | 'different';

async function rowsWhere(test: Sql, { query, columns, origins }: Rows, job: Job): Promise<OutputTable> {
  const table = await job.table(sql`SELECT * FROM (${query}) WHERE ${test} ORDER BY k`);
  return { query: sql`SELECT * FROM ${table}`, columns: [...originColumns(origins), ...columns] };
}

/** A line for each cell that differs, and one for a key that the other side has several times. */
async function sideBySide(
  node: ReconcileNode,
  rows: Rows,
  other: Rows,
  matching: Matching,
  job: Job,
): Promise<OutputTable> {
  const theirCell = (i: number): Sql => sql.raw(`theirs${i}`);
  const pairs = await pairsOf(node, rows, other, matching);
  const found = matching.grouped(pairs.map(({ theirs }, i) => sql`min(${theirs.cell}) AS ${theirCell(i)}`));
  const tests = await Promise.all(
    pairs.map((pair, i) => differs({ ...pair, theirs: { ...pair.theirs, cell: theirCell(i) } })),
  );
  const differing = await job.table(sql`
    SELECT * FROM (${rows.query}) AS ours JOIN (${found}) AS theirs ON ${matching.on}
    WHERE ${sql.join([sql`matches > 1`, ...tests], ' OR ')}`);
  const key = sql.join([...new Set(cellsOf(matching.key))]);
  const lines = (place: number, column: string, ours: Sql | string, theirs: Sql, test: Sql): Sql => sql`
    SELECT k, n, ${key}, ${place} AS place, ${column} AS what, ${ours} AS here, ${theirs} AS there
    FROM ${differing} WHERE ${test}`;
  const all = unionAll([
    lines(-1, 'The whole row', 'this one', sql`matches || ' rows'`, sql`matches > 1`),
    ...pairs.map(({ ours }, i) =>
      lines(i, ours.name, ours.cell, theirCell(i), sql`matches = 1 AND ${tests[i] ?? null}`),
    ),
  ]);
  const table = await job.table(
    sql`SELECT * REPLACE (row_number() OVER (ORDER BY k, place) AS k) FROM (${all}) AS lines ORDER BY lines.k, place`,
  );
  const columns = [
    ...originColumns(rows.origins),
    ...matching.key,
    { name: 'Column', cell: sql`what` },
    { name: 'Here', cell: sql`here` },
    { name: `In ${referenceOf(node)}`, cell: sql`there` },
  ];
  return { query: sql`SELECT * FROM ${table}`, columns };
}

export async function differences(
  finding: DifferenceKind,
  node: ReconcileNode,
  evaluation: Evaluation,
): Promise<OutputTable> {
  const { job } = evaluation;
  const all = (await stageAfter(node, evaluation)).rows;
  const rows = await coveredRows(node.onlyWhen, all, job);
  const other = (await evaluation.parentOf(node)).rows;
  const matching = await matchingOf(node, rows, other);
  const { key, theirKey, ours, theirs } = matching;
  if (finding === 'different') return sideBySide(node, rows, other, matching, job);
  if (finding === 'missing')
    return rowsWhere(sql`NOT ${isAmong(ours, await filledKeys(keyOf(node), theirKey, other.query))}`, rows, job);
  const known = await filledKeys(keyOf(node), key, all.query);
  return rowsWhere(sql`NOT ${hasNullPart(theirKey)} AND NOT ${isAmong(theirs, known)}`, other, job);
}
