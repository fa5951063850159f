// What an owner has written in the columns Decision and Comment.
import { type Sql, sql } from '../../database/sql';
import type { LoadedFile } from '../../files/table';
import { exceptionRows } from '../../flow/exception-rows';
import type { Exception } from '../../nodes/exceptions';
import { hasRole } from '../../nodes/registry';
import { nodeNamed } from '../inspection/analyse';
import { type Failures, recordInWords, textList } from './failures';
import { COMMENT_HEADER, DECISION_HEADER, printOf } from './owner-files';
import { referenceIn, textUnder } from './returned-lines';

export interface OwnerAnswer {
  /** ODI_PK. */
  error: string;
  rule: string;
  /** Its row, in words. */
  label: string;
  record: string;
  message: string;
  /** A decision other than Accept is a part of it. */
  comment: string;
  /** Set where the owner accepts the error: the row of the exception for it. */
  row?: Exception['row'];
}

export interface Answered {
  answers: OwnerAnswer[];
  /** Lines whose Accept or comment is left out, by their number in the file. */
  skipped: Record<'ended' | 'changed' | 'edited' | 'unacceptable', number[]>;
}

interface Said extends Omit<OwnerAnswer, 'row' | 'error' | 'record'> {
  line: number;
  n: number;
  error: string | null;
  isAccepted: boolean;
  isAsSent: boolean;
  cells: Iterable<string>;
  marks: Iterable<number>;
}

/** The values that pick out one error of one record: its key and the offending cells, or without a key all its cells. */
function rowFor(
  { rule, cells: all, marks: places }: Said,
  { names, target, evaluation }: Failures,
): Exception['row'] | undefined {
  const { graph, tally } = evaluation;
  const [node, end] = [graph.find(rule), nodeNamed(graph.flow, target)];
  if (!node || !hasRole(node, 'constraint')) return undefined;
  const [texts, marks] = [[...all], [...places]];
  const cells = names.map((name, i) => ({ name, text: texts[i] ?? '', isBlamed: marks.includes(i + 1) }));
  return exceptionRows({ cells }, { graph, rule: node, target: end, seen: tally.columns[rule]?.in ?? [] }).record;
}

/**
 * `failures` have their history. An Accept is for the cells that were sent, and so not for an error that has other values by now,
 * or is to get them by the `edits`.
 */
export async function readAnswers(
  file: LoadedFile,
  failures: Failures,
  mixedUp: readonly number[],
  edits: readonly { n: number; column: string }[],
): Promise<Answered> {
  const edited = new Set(edits.map(({ n, column }) => `${n} ${column}`));
  const isMixedUp = new Set(mixedUp);
  const { table, names, evaluation } = failures;
  const typed = (header: string): Sql =>
    file.facts.headers.includes(header) ? sql`nullif(trim(${textUnder(file, header)}), '')` : sql`NULL::VARCHAR`;
  const { errors, prints } = referenceIn(file);
  const lines = sql`
    SELECT n AS line, unnest(${errors}) AS error_id, ${prints} AS sent, ${typed(DECISION_HEADER)} AS decision, ${typed(COMMENT_HEADER)} AS said
    FROM (${file.rows}) WHERE coalesce(decision, said) IS NOT NULL`;
  const printAt = printOf(sql`(${textList(names)})[place]`, sql`cells[place]`);
  const all = await evaluation.job.db.rows<Said>(sql`
    SELECT line::DOUBLE AS line, n::DOUBLE AS n, open.error_id AS error, rule, label, message, cells, marks,
      coalesce(regexp_full_match(lower(decision), 'accept(ed)?[.!]?'), false) AS "isAccepted",
      concat_ws('. ', CASE WHEN NOT "isAccepted" THEN decision END, said) AS comment,
      list_has_all(sent, list_transform(marks, lambda place: ${printAt})) AS "isAsSent"
    FROM (${lines}) AS lines LEFT JOIN ${table} AS open ON open.error_id = lines.error_id ORDER BY line, k`);
  const skipped: Answered['skipped'] = { ended: [], changed: [], edited: [], unacceptable: [] };
  const skip = (why: keyof Answered['skipped'], line: number): void => {
    if (skipped[why].at(-1) !== line) skipped[why].push(line);
  };
  const answers = all.flatMap((said): OwnerAnswer | [] => {
    const { line, error, rule, label, message, comment, isAccepted, isAsSent } = said;
    if (error === null) skip('ended', line);
    if (error === null || isMixedUp.has(line)) return [];
    const isEdited = [...said.marks].some((place) => edited.has(`${said.n} ${names[place - 1]}`));
    const row = isAccepted && isAsSent && !isEdited ? rowFor(said, failures) : undefined;
    if (isAccepted && !row) skip(isEdited ? 'edited' : isAsSent ? 'unacceptable' : 'changed', line);
    return row || comment
      ? { error, rule, label, record: recordInWords(names, said.cells), message, comment, row }
      : [];
  });
  return { answers, skipped };
}
