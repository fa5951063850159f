import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { type Column, findColumn, sameName } from '../../expression/column';
import type { LoadedFile } from '../../files/table';
import { cellAt } from '../../nodes/rows';
import { nodeNamed } from '../analyse';
import { isRespelling } from '../respelling';
import { type Failures, textList } from './failures';
import { isReferenceHeader, printOf, REASONS_HEADER, recordsOf, ROW_HEADER } from './owner-files';
import { spellingsOf } from './spelling';
import { assertFew, type CellEdit } from './tie';

export interface ReturnedEdit extends CellEdit {
  was: string;
  /** The record's first cell, which tends to say who it is. */
  record: string;
  /** Why it is not taken unless the steward says so. */
  doubt?: 'respelled' | 'corrected' | 'disputed' | 'ambiguous';
}

/** What an owner's file asks for. */
export interface Returned {
  edits: ReturnedEdit[];
  /** Lines that are left out, by their number in that file. */
  skipped: Record<'unreferenced' | 'mixedUp' | 'gone', number[]>;
  /** Its columns that the flow does not have. */
  strangers: string[];
}

type Texts = Iterable<string>;

/** An edited line, beside a record that it may be. */
interface Pair {
  line: number;
  isMixedUp: boolean;
  sent: Texts;
  spellings: Iterable<Texts>;
  typed: Texts;
  n: number | null;
  isSameRow: boolean;
  node: string;
  cells: Texts;
  marks: Iterable<number>;
  prints: Texts;
  sourcePrints: Texts;
}

/** Whether the record is the one that was sent: each cell is as then, in the flow or in the file, or as typed. */
function isRecordOf({ n, sent, typed, prints, sourcePrints }: Pair): boolean {
  if (n === null) return false;
  const [held, returned] = [new Set([...prints, ...sourcePrints]), new Set(typed)];
  const wasSent = new Set(sent);
  const taken = [...prints].filter((print) => returned.has(print) && !wasSent.has(print)).length;
  return [...wasSent].filter((print) => !held.has(print)).length <= taken;
}

function editsOf(pair: Pair, shared: string[], names: string[]): ReturnedEdit[] {
  const [sent, marks] = [new Set(pair.sent), new Set(pair.marks)];
  const [spellings, typed, cells, prints] = [[...pair.spellings], [...pair.typed], [...pair.cells], [...pair.prints]];
  return shared.flatMap((column, i) => {
    const index = names.indexOf(column);
    const [was = '', [...ways] = [], print = '', held = ''] = [cells[index], spellings[i], typed[i], prints[index]];
    if (sent.has(print) || print === held || ways.includes(was)) return [];
    const doubtOf = (to: string): ReturnedEdit['doubt'] => {
      if (ways.length > 1) return 'ambiguous';
      if (!sent.has(held)) return 'corrected';
      return !marks.has(index + 1) && isRespelling(was, to) ? 'respelled' : undefined;
    };
    const record = `${names[0]} ${cells[0] || 'empty'}`;
    return ways.map((to) => ({ at: pair.node, n: pair.n ?? 0, column, was, to, doubt: doubtOf(to), record }));
  });
}

/** `SELECT line, sent_row, is_moved, sent, spellings, typed` for each line; `sent` is NULL without a sound reference. */
async function linesOf({ rows, facts: { headers, decimalColumns = [] } }: LoadedFile, shared: Column[]): Promise<Sql> {
  const textAt = (index: number): Sql => sql`coalesce(${cellAt(index)}, '')`;
  const reference = sql`trim(${textAt(headers.findIndex(isReferenceHeader))})`;
  const texts = shared.map(({ name }) => textAt(headers.findIndex((header) => sameName(header, name))));
  const spellings = await Promise.all(
    shared.map((column, i) =>
      spellingsOf(
        texts[i] as Sql,
        column,
        decimalColumns.some((name) => sameName(name, column.name)),
      ),
    ),
  );
  const row = sql`try_cast(regexp_extract(${reference}, '^R(\d+):', 1) AS BIGINT)`;
  const shownRow = headers.includes(ROW_HEADER) ? sql`try_cast(${textAt(headers.indexOf(ROW_HEADER))} AS BIGINT)` : row;
  return sql`
    SELECT n AS line, ${row} AS sent_row, ${shownRow} IS DISTINCT FROM ${row} AS is_moved, [${sql.join(spellings)}] AS spellings,
      CASE WHEN regexp_full_match(${reference}, 'R\d+:[0-9a-f]{12}(\.[0-9a-f]{12})*')
        THEN string_split(split_part(${reference}, ':', 2), '.') END AS sent,
      ${textList(shared.map(({ name }, i) => printOf(name, texts[i] as Sql)))} AS typed
    FROM (${rows})`;
}

async function pairsOf(edited: Sql, failures: Failures): Promise<Pair[]> {
  const { evaluation, target } = failures;
  const { job, graph } = evaluation;
  const records = await recordsOf(failures);
  const [source] = graph.path(nodeNamed(graph.flow, target));
  const { query, columns } = (await evaluation.stage(source ?? nodeNamed(graph.flow, target))).rows;
  const sourcePrints = textList(columns.map(({ name, cell }) => printOf(name, sql`coalesce(${cell}, '')`)));
  // Of records that have moved, two are enough to show that the line cannot choose.
  const moved = sql`
    SELECT line, unnest(numbers) AS n FROM ${edited} JOIN (
      SELECT list_sort(prints) AS whole, list_distinct([min(n), max(n)]) AS numbers FROM ${records} GROUP BY whole
    ) ON whole = list_sort(sent)`;
  return job.db.rows<Pair>(sql`
    SELECT line::DOUBLE AS line, sent, spellings, typed, records.n::DOUBLE AS n, records.n = sent_row AS "isSameRow",
      is_moved OR changed > greatest(2, len(typed) / 2) OR (changed > 1 AND changed = len(typed)) AS "isMixedUp",
      node, cells, marks, prints, coalesce(source_prints, []) AS "sourcePrints"
    FROM ${edited} JOIN (SELECT line, sent_row AS n FROM ${edited} UNION (${moved})) AS candidates USING (line)
    LEFT JOIN (FROM ${records} WHERE node <> ${source?.name ?? ''}) AS records ON records.n = candidates.n
    LEFT JOIN (SELECT n, ${sourcePrints} AS source_prints FROM (${query}) WHERE n IN (SELECT sent_row FROM ${edited}))
      AS raw ON raw.n = records.n
    ORDER BY line`);
}

/** Two lines for one record may ask the same, which counts once, or differ, and then neither is taken unasked. */
function settled(edits: ReturnedEdit[]): ReturnedEdit[] {
  const byCell = new Map<string, ReturnedEdit[]>();
  for (const edit of edits) {
    const key = `${edit.n} ${edit.column}`;
    const rivals = byCell.get(key) ?? [];
    if (!rivals.some(({ to }) => to === edit.to)) byCell.set(key, [...rivals, edit]);
  }
  return [...byCell.values()]
    .flatMap((rivals) =>
      rivals.map((edit) =>
        rivals.length > 1 && edit.doubt !== 'ambiguous' ? { ...edit, doubt: 'disputed' as const } : edit,
      ),
    )
    .toSorted((a, b) => a.n - b.n);
}

/** Finds the cells that an owner changed, and their records among the errors as they are now. No line goes by its place. */
export async function readReturned(file: LoadedFile, failures: Failures): Promise<Returned> {
  const { names, evaluation } = failures;
  const [{ job }, { headers }] = [evaluation, file.facts];
  const shared = names.filter((name) => headers.some((header) => sameName(header, name)));
  if (shared.length === 0) {
    const cause = `It has none of the columns of ${failures.target}.`;
    throw new SluiceError({ cause, remedy: 'Open the flow that it was sent from, and drop it there.' });
  }
  const columns = shared.map((name) => findColumn(failures.stage.rows.columns, name));
  const lines = await job.table(await linesOf(file, columns));
  const edited = await job.table(sql`
    SELECT *, len(typed) - len(list_intersect(typed, sent)) AS changed FROM ${lines} WHERE sent IS NOT NULL AND changed > 0`);
  const { cells } = await job.row<{ cells: number }>(
    sql`SELECT coalesce(sum(changed), 0)::DOUBLE AS cells FROM ${edited}`,
  );
  assertFew(cells, 'Split the file, or use "Always replace this value" for the common errors.');
  const unreferenced = await job.db.rows<{ line: number }>(
    sql`SELECT n::DOUBLE AS line FROM (SELECT line AS n FROM ${lines} WHERE sent IS NULL UNION ALL SELECT n FROM (${file.unreadableRows})) ORDER BY n`,
  );

  const byLine = new Map<number, Pair[]>();
  for (const pair of await pairsOf(edited, failures)) byLine.set(pair.line, [...(byLine.get(pair.line) ?? []), pair]);
  const skipped: Returned['skipped'] = { unreferenced: unreferenced.map(({ line }) => line), mixedUp: [], gone: [] };
  const edits = [...byLine].flatMap(([line, pairs]) => {
    const fitting = pairs.filter(isRecordOf);
    const pair = fitting.find(({ isSameRow }) => isSameRow) ?? (fitting.length === 1 ? fitting[0] : undefined);
    if (pair && !pair.isMixedUp) return editsOf(pair, shared, names);
    skipped[pair ? 'mixedUp' : 'gone'].push(line);
    return [];
  });
  const isOurs = (header: string): boolean =>
    isReferenceHeader(header) || [ROW_HEADER, REASONS_HEADER, ...shared].some((name) => sameName(name, header));
  return { edits: settled(edits), skipped, strangers: headers.filter((header) => !isOurs(header)) };
}
