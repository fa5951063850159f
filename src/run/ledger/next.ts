import { type Sql, sql } from '../../database/sql';
import type { OutputTable } from '../../files/table';
import { updateKeyOf } from '../../flow/keys';
import { cellsOf, presentColumns } from '../../nodes/keys';
import { asCells, cellAt, unionAll } from '../../nodes/rows';
import { keepsRows } from '../../nodes/target';
import type { Evaluation } from '../evaluation/evaluation';
import { passedOver } from './covered';
import { fieldsOf, IS_REJECTION, type LedgerPart, type LedgerTable, type StoredLedger, toFile } from './format';
import { linesOf, type Listed } from './found';
import { datesIn, loadedNames } from './taken';

/** The parts of a ledger that a run replaces. One that is set to `undefined` goes. */
export interface NextLedger {
  parts: Partial<Record<LedgerPart, OutputTable | undefined>>;
  undatedRun: number;
}

const cellsUpTo = (names: readonly string[]): Sql => sql.join(names.map((_, i) => cellAt(i)));

/** The dates of the target's keys after the load. `waiting` has the runs of the rows that wait: older dates matter to none. */
async function datesAfter(
  { target, findings: { session } }: Listed,
  ledger: StoredLedger,
  waiting: Sql,
  evaluation: Evaluation,
): Promise<{ keys?: OutputTable; undatedRun: number }> {
  const { graph, job } = evaluation;
  const { stage, rows, inserted } = await evaluation.load(target);
  const key = updateKeyOf(graph, target);
  const [names, columns] = [keepsRows(target) && loadedNames(target, key), presentColumns(key, stage.rows.columns)];
  const isFirst = !ledger.errors && rows.count === inserted && stage.account.recycled === 0;
  if (!names || !columns || isFirst) return { undatedRun: session };
  const { keys, undatedRun } = await datesIn(ledger, names, job);
  const { oldest } = await job.row<{ oldest: number | null }>(
    sql`SELECT min(delivered_run)::DOUBLE AS oldest FROM (${waiting})`,
  );
  if (oldest === null) return { undatedRun };
  const origins = stage.recycling && sql`LEFT JOIN (SELECT n, delivered_run FROM ${stage.recycling.origins}) USING (n)`;
  const loaded = sql`
    SELECT coalesce(${origins ? sql`delivered_run` : null}, ${session}) AS delivered_run, ${asCells(cellsOf(columns))}
    FROM (${stage.rows.query}) ${origins ?? sql``}`;
  const all = keys
    ? unionAll([loaded, sql`FROM (${keys.query}) ANTI JOIN (${loaded}) USING (${cellsUpTo(names)})`])
    : loaded;
  return { keys: toFile('keys', { query: sql`FROM (${all}) WHERE delivered_run >= ${oldest}`, names }), undatedRun };
}

/** A load replaces the ledger. A stopped run only saves the edits from the error table that it replaces. */
export async function nextLedger(
  listed: Listed & { errors: LedgerTable },
  isLoaded: boolean,
  evaluation: Evaluation,
): Promise<NextLedger> {
  const { target, errors } = listed;
  const { job } = evaluation;
  const [{ stage }, ledger] = [await evaluation.load(target), await evaluation.ledger(target)];
  const { recycling } = stage;
  const lineQuery = sql`SELECT ${fieldsOf('lines')} FROM (${linesOf(listed, stage)}) ${sql.raw(recycling ? 'ORDER BY k' : '')}`;
  const lines = toFile('lines', { query: lineQuery, names: [] });
  const backlog = isLoaded ? await evaluation.entries.backlog(target) : recycling?.backlog;
  const { names } = errors;
  async function editsIn(records: Sql[]): Promise<OutputTable | undefined> {
    const query = unionAll(records.map((from) => sql`SELECT ${fieldsOf('edits')}, ${cellsUpTo(names)} FROM (${from})`));
    return records.length > 0 && (await job.count(query)) > 0 ? toFile('edits', { query, names }) : undefined;
  }
  if (!isLoaded) {
    const edits = backlog && { edits: await editsIn([sql`FROM ${backlog.table} WHERE is_edited OR is_discarded`]) };
    return { parts: { lines, ...edits }, undatedRun: ledger.undatedRun };
  }

  const rejected = sql`SELECT row_id, delivered_run FROM (${linesOf(listed, stage)}) WHERE ${IS_REJECTION}`;
  const [edited, waiting]: [Sql[], Sql[]] = [[], [rejected]];
  if (backlog) {
    const left = passedOver(backlog, stage);
    edited.push(sql`SELECT * REPLACE (false AS is_discarded) FROM (${left}) WHERE is_edited`);
    waiting.push(sql`SELECT row_id, delivered_run FROM (${left}) WHERE is_waiting`);
  }
  if (recycling)
    edited.push(sql`FROM ${recycling.origins} WHERE is_edited AND row_id IN (SELECT row_id FROM (${rejected}))`);
  const { keys, undatedRun } = await datesAfter(listed, ledger, unionAll(waiting), evaluation);
  return {
    parts: { lines, errors: toFile('errors', errors), edits: await editsIn(edited), keys },
    undatedRun,
  };
}
