import { type Sql, sql } from '../../database/sql';
import { counted, listed } from '../../errors/wording';
import { sameName } from '../../expression/column';
import type { Graph } from '../../flow/graph';
import { uniqueKeysOn } from '../../flow/keys';
import { writtenOn } from '../../flow/loading';
import type { FlowNode } from '../../nodes/kind';
import { asCells, cellAt, unionAll } from '../../nodes/rows';
import type { TargetNode } from '../../nodes/target';
import type { Job } from '../jobs/job';
import { LedgerColumns } from './columns';
import { type Edits, readEdits, refuseUnlikeCopies } from './edits';
import {
  type ChangedErrors,
  fieldsOf,
  fromFile,
  IS_REJECTION,
  type LedgerTable,
  noRowsOf,
  type StoredLedger,
} from './format';

/** The rows that a target's ledger holds, in today's columns, with what people have done to them since. */
export interface LedgerRecords {
  columns: LedgerColumns;
  /** The ledger's errors. */
  errors: Sql;
  /**
   * `row_id, delivered_run, listed_run, n, is_waiting, is_edited, is_discarded`, with the cells as delivered in
   * `d0, d1, ...` and as edited in `c0, c1, ...`. A row that was only warned of does not wait.
   */
  table: Sql;
  /** What a person should know of the edits that were not used. */
  notes: string[];
}

export const deliveredAt = (index: number): Sql => sql.raw(`d${index}`);

/** The errors that come with a row. */
async function errorsWithRows({ errors }: StoredLedger, job: Job): Promise<LedgerTable> {
  const { query, names } = errors ? await fromFile('errors', errors, job) : { query: noRowsOf('errors'), names: [] };
  return { query: sql`FROM (${query}) WHERE row_id IS NOT NULL`, names };
}

function recordsIn(errors: Sql, edits: Sql[], { names }: LedgerColumns): Sql {
  const firsts = sql`SELECT min(k) AS k, bool_or(${IS_REJECTION}) AS is_waiting FROM (${errors}) WHERE type <> 'S' GROUP BY row_id`;
  const kept = sql`(FROM (${errors}) JOIN (${firsts}) USING (k)) AS kept`;
  const record = (delivered: Sql, now: Sql, flags: Sql): Sql => sql`
    SELECT row_id, ${delivered}.delivered_run, ${delivered}.listed_run, ${delivered}.n, ${flags},
      ${sql.join(names.map((_, i) => sql`${delivered}.${cellAt(i)} AS ${deliveredAt(i)}`))},
      ${asCells(names.map((_, i) => sql`${now}.${cellAt(i)}`))}`;
  const asDelivered = sql`${record(sql`kept`, sql`kept`, sql`is_waiting, false AS is_edited, false AS is_discarded`)} FROM ${kept}`;
  if (edits.length === 0) return asDelivered;
  const edit = sql`(${unionAll(edits)}) AS edit`;
  return unionAll([
    sql`${asDelivered} ANTI JOIN ${edit} USING (row_id)`,
    sql`${record(sql`kept`, sql`edit`, sql`is_waiting, true, is_discarded`)} FROM ${kept} JOIN ${edit} USING (row_id)`,
    sql`${record(sql`edit`, sql`edit`, sql`true, true, is_discarded`)} FROM ${edit} ANTI JOIN ${kept} USING (row_id)`,
  ]);
}

async function respellingNote(file: string, respelled: Sql, isEdit: boolean, job: Job): Promise<string | false> {
  const { count, examples } = await job.row<{ count: number; examples: string }>(sql`
    SELECT count(*)::DOUBLE AS count, array_to_string(
      min_by(format('"{}" to "{}" in {} of row {}', left(was, 40), left(now, 40), name, n), (TRY_CAST(n AS BIGINT), n, place), 3), ', ') AS examples
    FROM ${respelled} WHERE is_edit = ${isEdit}`);
  const ending = isEdit
    ? 'An error blames that cell, so it counts as an edit. If it is none, undo this load.'
    : 'That is no edit. Where one is meant, make it with a correction.';
  return (
    count > 0 &&
    `In ${file}, ${counted(count, 'cell')} had only been respelled, as a spreadsheet does when it saves: ${examples}${count > 3 ? ' and more' : ''}. ${ending}`
  );
}

async function withDifferences(
  records: LedgerRecords,
  { cells, deleted, respelled }: NonNullable<Edits['differences']>,
  { file }: ChangedErrors,
  job: Job,
): Promise<LedgerRecords> {
  const { table, columns } = records;
  const isOfWaiting = sql`row_id IN (SELECT row_id FROM ${table} WHERE is_waiting)`;
  const ofWaiting = sql`FROM ${cells} WHERE ${isOfWaiting}`;
  const { n } = await job.row<{ n: string | null }>(sql`SELECT min(n) AS n ${ofWaiting} AND NOT is_agreed`);
  if (n !== null) refuseUnlikeCopies(file, n);

  const names = (await job.db.rows<{ name: string }>(sql`SELECT DISTINCT name ${ofWaiting} ORDER BY name`)).map(
    ({ name }) => name,
  );
  const [used, made] = [true, false].map((isKnown) =>
    names.filter((name) => (columns.placeOf(name) !== undefined) === isKnown),
  ) as [string[], string[]];
  const others = await job.count(sql`SELECT DISTINCT row_id FROM ${cells} WHERE NOT ${isOfWaiting}`);
  const notes = [
    others > 0 &&
      `The edits of ${counted(others, 'row')} in ${file.name} were not used. Only rows that a load rejected are recycled, and not those that were loaded, unreadable or first seen by a stopped run.`,
    made.length > 0 &&
      `The edits of ${listed(made)} in ${file.name} were not used, since the source has no such column.`,
    await respellingNote(file.name, respelled, false, job),
    await respellingNote(file.name, respelled, true, job),
  ].filter((note) => note !== false);

  const typed = (i: number): Sql => sql.raw(`typed${i}`);
  const news = used.map((name, i) => sql`any_value(now) FILTER (name = ${name}) AS ${typed(i)}`);
  const replaced = used.map((name, i) => {
    const cell = cellAt(columns.placeOf(name) ?? 0);
    return sql`nullif(coalesce(${typed(i)}, ${cell}), '') AS ${cell}`;
  });
  const flags = [
    sql`is_edited OR changed.row_id IS NOT NULL AS is_edited`,
    sql`is_discarded OR (is_waiting AND records.row_id IN (FROM ${deleted})) AS is_discarded`,
  ];
  const changed = sql`SELECT ${sql.join([sql`row_id`, ...news])} ${ofWaiting} AND name IN (${sql.join([...used, null])}) GROUP BY row_id`;
  const query = sql`SELECT records.* REPLACE (${sql.join([...flags, ...replaced])})
    FROM ${table} AS records LEFT JOIN (${changed}) AS changed ON changed.row_id = records.row_id`;
  return { ...records, table: await job.table(query), notes };
}

/** `delivered` are the source's columns. Only a target that recycles takes edits from its error table. */
export async function readRecords(
  ledger: StoredLedger,
  delivered: string[],
  target: FlowNode & TargetNode,
  graph: Graph,
  job: Job,
): Promise<LedgerRecords | undefined> {
  const path = graph.path(target);
  const changed = target.recycleErrors ? await ledger.changed() : undefined;
  const keepers = uniqueKeysOn(graph, target).flatMap(({ node, keepsOne }) => (keepsOne ? node.name : []));
  const { added, differences } = changed ? await readEdits(changed, delivered, keepers, job) : {};
  const stored = await errorsWithRows(ledger, job);
  const edits = [ledger.edits && (await fromFile('edits', ledger.edits, job)), added].filter(
    (table) => table !== undefined,
  );
  if (edits.length === 0 && !differences && (await job.count(stored.query)) === 0) return undefined;

  // An error table also shows the columns that the flow made.
  const made = writtenOn(graph, target)
    .map(({ name }) => name)
    .filter((name) => !delivered.some((other) => sameName(other, name)));
  const earlier = [stored, ...edits].flatMap(({ names }) =>
    names.filter((name) => !made.some((other) => sameName(other, name))),
  );
  const columns = new LedgerColumns(delivered, earlier, path[0] ?? target, target);
  const errors = columns.aligned(stored, sql`k, ${fieldsOf('errors')}`);
  const query = recordsIn(
    errors,
    edits.map((table) => columns.aligned(table, fieldsOf('edits'))),
    columns,
  );
  const records = { columns, errors, table: await job.table(query), notes: [] };
  return changed && differences ? withDifferences(records, differences, changed, job) : records;
}
