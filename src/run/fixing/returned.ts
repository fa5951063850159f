import { type Sql, sql } from '../../database/sql';
import type { LoadedFile } from '../../files/table';
import { numberInWords } from '../../nodes/origins';
import { unionAll } from '../../nodes/rows';
import { nodeNamed } from '../inspection/analyse';
import { isRespelling } from '../ledger/respelling';
import { type OwnerAnswer, type Answered, readAnswers } from './answers';
import { type Failures, recordInWords, numberedAsAt, textList } from './failures';
import { isReferenceHeader, OWN_HEADERS, printOf, recordsOf } from './owner-files';
import { linesOf, returnedColumns } from './returned-lines';
import { assertFew, type CellEdit } from './tie';

export interface ReturnedEdit extends CellEdit {
  was: string;
  /** Its row number, with its file where there are several. */
  number: string;
  /** The record's first cell, which tends to say who it is. */
  record: string;
  /** Why it is not taken unless the steward says so. */
  caveat?: 'respelled' | 'corrected' | 'disputed' | 'ambiguous';
}

/** What an owner's file asks for. */
export interface Returned {
  edits: ReturnedEdit[];
  answers: OwnerAnswer[];
  /** Lines that are left out, by their number in that file. */
  skipped: Record<'unreferenced' | 'mixedUp' | 'gone' | 'loaded', number[]> & Answered['skipped'];
  /** The columns that were added to it. */
  strangers: string[];
}

type Texts = Iterable<string>;

/** An edited line, beside a record that it may be. */
interface Pair {
  line: number;
  /** Its row number and its reference were sent on different lines. */
  isMoved: boolean;
  wasLoaded: boolean;
  sent: Texts;
  spellings: Iterable<Texts>;
  typed: Texts;
  /** Those of `typed` that another line was sent with, and has no more. */
  traded: Texts;
  n: number | null;
  isSameRow: boolean;
  isSameKey: boolean | null;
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

function editsOf(pair: Pair, shared: string[], { names, stage }: Failures): ReturnedEdit[] {
  const [sent, marks] = [new Set(pair.sent), new Set(pair.marks)];
  const [spellings, typed, cells, prints] = [[...pair.spellings], [...pair.typed], [...pair.cells], [...pair.prints]];
  return shared.flatMap((column, i) => {
    const index = names.indexOf(column);
    const [was = '', print = '', held = '', ways] = [cells[index], typed[i], prints[index], [...new Set(spellings[i])]];
    if (sent.has(print) || print === held || ways.includes(was)) return [];
    const caveatOf = (to: string): ReturnedEdit['caveat'] => {
      if (ways.length > 1) return 'ambiguous';
      if (!sent.has(held)) return 'corrected';
      return !marks.has(index + 1) && isRespelling(was, to) ? 'respelled' : undefined;
    };
    const record = recordInWords(names, cells);
    const n = pair.n ?? 0;
    const number = numberInWords(stage.rows.origins, n);
    return ways.map((to) => ({ at: pair.node, n, number, column, was, to, caveat: caveatOf(to), record }));
  });
}

/** Whether most of its cells are another record's. One that the owner was asked to change counts only if it is another line's. */
function isMixedUp(pair: Pair, edits: ReturnedEdit[], shared: string[], names: string[]): boolean {
  const [typed, traded, marks] = [[...pair.typed], new Set(pair.traded), new Set(pair.marks)];
  const isUnasked = (column: string): boolean =>
    !marks.has(names.indexOf(column) + 1) && edits.some((edit) => edit.column === column && !edit.caveat);
  const foreign = shared.filter((column, i) => traded.has(typed[i] ?? '') || isUnasked(column)).length;
  return pair.isMoved || foreign > Math.max(2, shared.length / 2) || (foreign > 1 && foreign === shared.length);
}

function ownPair(pairs: Pair[]): Pair | undefined {
  const fitting = pairs.filter(isRecordOf);
  return (
    pairs.find(({ isSameKey }) => isSameKey) ??
    fitting.find(({ isSameRow }) => isSameRow) ??
    (fitting.length === 1 ? fitting[0] : undefined)
  );
}

/** `n, source_prints` of the rows as their files have them. */
async function sourcePrints({ evaluation, target }: Failures): Promise<Sql> {
  const { graph } = evaluation;
  const end = nodeNamed(graph.flow, target);
  const parts: Sql[] = [];
  for (const start of graph.starts(end)) {
    const { query, columns } = await numberedAsAt(target, (await evaluation.stage(start)).rows, evaluation);
    const nameAt = graph.nameAt(start, end);
    const prints = columns.map(({ name, cell }) => printOf(nameAt(name), sql`coalesce(${cell}, '')`));
    parts.push(sql`SELECT n, ${textList(prints)} AS source_prints FROM (${query})`);
  }
  return unionAll(parts);
}

async function pairsOf(edited: Sql, failures: Failures): Promise<Pair[]> {
  const { evaluation, target } = failures;
  const { job, graph } = evaluation;
  const starts = textList(graph.starts(nodeNamed(graph.flow, target)).map(({ name }) => name));
  // No correction reaches a damaged record, or a row of an earlier load.
  const records = sql`(FROM ${await recordsOf(failures)} WHERE NOT list_contains(${starts}, node) AND n > 0)`;
  // Of records that have moved, two are enough to show that the line cannot choose.
  const moved = sql`
    SELECT line, unnest(numbers) AS n FROM ${edited} JOIN (
      SELECT list_sort(prints) AS whole, list_distinct([min(n), max(n)]) AS numbers FROM ${records} GROUP BY whole
    ) ON whole = list_sort(sent)`;
  const keyed = sql`SELECT line, n FROM ${edited} JOIN ${records} ON key_print = sent_key`;
  const traded = sql`
    SELECT line, list(print) AS traded FROM (SELECT line, sent, unnest(typed) AS print FROM ${edited})
    WHERE NOT list_contains(sent, print)
      AND print IN (SELECT unnest(list_filter(sent, lambda old: NOT list_contains(typed, old))) FROM ${edited})
    GROUP BY line`;
  return job.db.rows<Pair>(sql`
    SELECT line::DOUBLE AS line, sent, spellings, typed, coalesce(traded, []) AS traded, is_moved AS "isMoved",
      sent_row < 0 AS "wasLoaded", records.n::DOUBLE AS n, records.n = sent_row AS "isSameRow",
      key_print = sent_key AS "isSameKey", node, cells, marks, prints, coalesce(source_prints, []) AS "sourcePrints"
    FROM ${edited} JOIN (SELECT line, sent_row AS n FROM ${edited} UNION (${moved}) UNION (${keyed})) AS candidates USING (line)
    LEFT JOIN (${traded}) USING (line)
    LEFT JOIN ${records} AS records ON records.n = candidates.n
    LEFT JOIN (FROM (${await sourcePrints(failures)}) WHERE n IN (SELECT sent_row FROM ${edited}))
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
        rivals.length > 1 && edit.caveat !== 'ambiguous' ? { ...edit, caveat: 'disputed' as const } : edit,
      ),
    )
    .toSorted((a, b) => a.n - b.n);
}

/** Finds the cells that an owner changed, and their records among the errors as they are now. No line goes by its place.
 * `failures` have their history. */
export async function readReturned(file: LoadedFile, failures: Failures): Promise<Returned> {
  const { names, evaluation } = failures;
  const [{ job }, { headers }] = [evaluation, file.facts];
  const columns = await returnedColumns(file, failures);
  const shared = columns.map(({ column }) => column.name);
  const lines = await linesOf(file, columns, failures);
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
  const skipped: Omit<Returned['skipped'], keyof Answered['skipped']> = {
    unreferenced: unreferenced.map(({ line }) => line),
    mixedUp: [],
    gone: [],
    loaded: [],
  };
  const edits = [...byLine].flatMap(([line, pairs]) => {
    const pair = ownPair(pairs);
    const asked = pair ? editsOf(pair, shared, failures) : [];
    if (pair && !isMixedUp(pair, asked, shared, names)) return asked;
    skipped[pair ? 'mixedUp' : pairs[0]?.wasLoaded ? 'loaded' : 'gone'].push(line);
    return [];
  });
  const ours = [...OWN_HEADERS, ...columns.map(({ header }) => header)];
  const strangers = headers.filter((header) => !isReferenceHeader(header) && !ours.includes(header));
  const moved = await job.db.rows<{ line: number }>(
    sql`SELECT line::DOUBLE AS line FROM ${lines} WHERE is_moved AND sent IS NOT NULL ORDER BY line`,
  );
  skipped.mixedUp = [...new Set([...skipped.mixedUp, ...moved.map(({ line }) => line)])].toSorted((a, b) => a - b);
  const answered = await readAnswers(
    file,
    failures,
    skipped.mixedUp,
    edits.filter(({ caveat }) => !caveat),
  );
  return { edits: settled(edits), answers: answered.answers, skipped: { ...skipped, ...answered.skipped }, strangers };
}
