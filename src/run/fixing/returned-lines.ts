import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { type Column, sameName } from '../../expression/column';
import type { LoadedFile } from '../../files/table';
import { rowNumber } from '../../nodes/origins';
import { cellAt } from '../../nodes/rows';
import { type Failures, textList } from './failures';
import { isReferenceHeader, printOf, referenceParts, ROW_HEADER } from './owner-files';
import { dateSpellings, isIsoDate, numberSpellings } from './spelling';

/** A column of the flow that came back, and its header in the returned file. */
export interface ReturnedColumn {
  column: Column;
  header: string;
}

export const textUnder = ({ facts }: LoadedFile, header: string): Sql =>
  sql`coalesce(${cellAt(facts.headers.indexOf(header))}, '')`;

export const referenceIn = (file: LoadedFile): ReturnType<typeof referenceParts> =>
  referenceParts(textUnder(file, file.facts.headers.find(isReferenceHeader) ?? ''));

/** An owner may add a column whose name is taken. The one that was sent is spelled as then, and has the most cells as then. */
async function headerOf(name: string, file: LoadedFile, { names, evaluation }: Failures): Promise<string | undefined> {
  // The reader numbers a header that it has met before.
  const stemOf = (header: string): string =>
    names.some((other) => sameName(other, header)) ? header : header.replace(/_\d+$/, '');
  const namesakes = file.facts.headers.filter((header) => sameName(stemOf(header), name));
  const exact = namesakes.filter((header) => stemOf(header) === name);
  if (exact.length === 1 && (exact[0] === name || namesakes.length > 1)) return exact[0];
  const counted: { header: string; unchanged: number }[] = [];
  for (const header of exact.length > 0 ? exact : namesakes) {
    const text = textUnder(file, header);
    const isAsSent = sql`trim(${text}) <> '' AND list_contains(${referenceIn(file).prints}, ${printOf(name, text)})`;
    counted.push({ header, unchanged: await evaluation.job.count(sql`FROM (${file.rows}) WHERE ${isAsSent}`) });
  }
  const [best, next] = counted.toSorted((a, b) => b.unchanged - a.unchanged);
  if (!next || next.unchanged !== best?.unchanged) return best?.unchanged ? best.header : undefined;
  throw new SluiceError({
    cause: `It has two columns called ${name}, and nothing shows which of them was sent.`,
    remedy: 'Rename the one that was added, and drop the file again.',
  });
}

export async function returnedColumns(file: LoadedFile, failures: Failures): Promise<ReturnedColumn[]> {
  const found: ReturnedColumn[] = [];
  for (const column of failures.stage.rows.columns) {
    const header = await headerOf(column.name, file, failures);
    if (header !== undefined) found.push({ column, header });
  }
  if (found.length > 0) return found;
  const cause = `It has none of the columns of ${failures.target}.`;
  throw new SluiceError({ cause, remedy: 'Open the flow that it was sent from, and drop it there.' });
}

async function spellingsOf({ column, header }: ReturnedColumn, file: LoadedFile, failures: Failures): Promise<Sql> {
  const text = textUnder(file, header);
  const numbers = await numberSpellings(text, column, file.facts.decimalColumns?.includes(header) ?? false);
  if ((await failures.evaluation.job.count(sql`FROM (${file.rows}) WHERE ${isIsoDate(text)}`)) === 0) return numbers;
  return sql`CASE WHEN ${isIsoDate(text)} THEN ${await dateSpellings(text, column, failures)} ELSE ${numbers} END`;
}

/**
 * A table with `line, sent_row, sent_key, sent, is_moved, spellings, typed` for each line. `sent` and `typed` are the
 * prints of its cells then and now; `sent` is NULL without a sound reference.
 */
export async function linesOf(file: LoadedFile, columns: ReturnedColumn[], failures: Failures): Promise<Sql> {
  const { row, key, prints } = referenceIn(file);
  const spellings = await Promise.all(columns.map((column) => spellingsOf(column, file, failures)));
  const sentRow = rowNumber(sql`abs(${row})`);
  const shownRow = file.facts.headers.includes(ROW_HEADER)
    ? sql`try_cast(regexp_extract(${textUnder(file, ROW_HEADER)}, '\d+') AS BIGINT)`
    : sentRow;
  return failures.evaluation.job.table(sql`
    SELECT n AS line, ${row} AS sent_row, ${key} AS sent_key, ${prints} AS sent,
      ${shownRow} IS DISTINCT FROM ${sentRow} AS is_moved, [${sql.join(spellings)}] AS spellings,
      ${textList(columns.map(({ column, header }) => printOf(column.name, textUnder(file, header))))} AS typed
    FROM (${file.rows})`);
}
