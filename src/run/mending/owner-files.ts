import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';
import type { OutputTable } from '../../files/table';
import { type Failures, textList } from './failures';
import { MOST_OWNERS } from './limits';

/** A file that comes back is known by these, wherever its columns have gone. */
export const OWNER_SHEET = 'Sluice errors';
export const ROW_HEADER = 'Row (Sluice)';
export const REASONS_HEADER = 'What is wrong (Sluice)';
const REFERENCE_HEADER = /^Do not change \(Sluice (\S*) (.+)\)$/s;

/** Where an owner's file came from. */
export interface Origin {
  flowId: string;
  target: string;
}

export const isReferenceHeader = (header: string): boolean => REFERENCE_HEADER.test(header);

/** `{}` for an owner's file that has lost its reference column, and nothing for any other file. */
export function originIn(headers: readonly string[]): Partial<Origin> | undefined {
  const [, flowId, target] = REFERENCE_HEADER.exec(headers.find(isReferenceHeader) ?? '') ?? [];
  if (target !== undefined) return { flowId, target };
  return headers.includes(REASONS_HEADER) || headers.includes(ROW_HEADER) ? {} : undefined;
}

/** Stands for one column's value. Spreadsheets rewrite line ends, and may drop a cell of white space. */
export const printOf = (name: Sql | string, text: Sql): Sql =>
  sql`left(md5(lower(${name}) || chr(10) || CASE WHEN trim(${text}) <> '' THEN replace(${text}, chr(13), '') ELSE '' END), 12)`;

/** A table with a line for each failing record: `n, node, cells, marks, reasons, prints`. */
export function recordsOf({ table, names, evaluation }: Failures): Promise<Sql> {
  const prints = names.map((name, i) => printOf(name, sql`cells[${i + 1}]`));
  return evaluation.job.table(sql`
    SELECT *, ${textList(prints)} AS prints FROM (
      SELECT n, arg_max(node, k) AS node, arg_max(cells, k) AS cells, list_distinct(flatten(list(marks))) AS marks,
        string_agg(message, '; ' ORDER BY k) AS reasons
      FROM ${table} GROUP BY n) ORDER BY n`);
}

export interface Owner {
  /** '' where the column is empty. */
  value: string;
  records: number;
}

const ownerIn = ({ names }: Failures, column: string): Sql => sql`trim(cells[${names.indexOf(column) + 1}])`;

export async function ownersOf(failures: Failures, column: string): Promise<Owner[]> {
  const owners = await failures.evaluation.job.db.rows<Owner & { total: number }>(sql`
    SELECT ${ownerIn(failures, column)} AS value, count(*)::DOUBLE AS records, count(*) OVER ()::DOUBLE AS total
    FROM (SELECT arg_max(cells, k) AS cells FROM ${failures.table} GROUP BY n)
    GROUP BY value ORDER BY records DESC, value LIMIT ${MOST_OWNERS}`);
  const total = owners[0]?.total ?? 0;
  if (total <= MOST_OWNERS) return owners.map(({ value, records }) => ({ value, records }));
  throw new SluiceError({
    cause: `${column} has ${formatCount(total)} different values among the errors, and the limit is ${MOST_OWNERS} files.`,
    remedy: 'Choose a column that names a team, a region or a person in charge.',
  });
}

/** One owner's records. Each ends with its row number and the print of each cell, which tell later what was edited. */
export async function ownerTable(
  failures: Failures,
  column: string,
  owner: string,
  flowId: string,
): Promise<OutputTable> {
  const { names, target } = failures;
  return {
    query: sql`FROM ${await recordsOf(failures)} WHERE ${ownerIn(failures, column)} = ${owner}`,
    columns: [
      { name: ROW_HEADER, cell: sql`n::VARCHAR` },
      { name: REASONS_HEADER, cell: sql`reasons` },
      ...names.map((name, i) => ({ name, cell: sql`nullif(cells[${i + 1}], '')` })),
      {
        name: `Do not change (Sluice ${flowId} ${target})`,
        cell: sql`'R' || n || ':' || array_to_string(prints, '.')`,
      },
    ],
    marks: sql`array_to_string(list_transform(marks, lambda place: place + 1), ',')`,
  };
}

const LONGEST_NAME = 50;

/** Names that any system takes, and that differ in more than case. */
export function ownerFileNames(owners: readonly string[]): string[] {
  const taken = new Set<string>();
  return owners.map((owner) => {
    const words = owner.normalize('NFC').match(/[\p{L}\p{M}\p{N}@&+_-]+/gu) ?? [owner ? 'other' : 'no owner'];
    const stem = `Errors for ${Array.from(words.join(' ')).slice(0, LONGEST_NAME).join('').trim()}`;
    let name = stem;
    for (let count = 2; taken.has(name.toUpperCase()); count++) name = `${stem} (${count})`;
    taken.add(name.toUpperCase());
    return `${name}.xlsx`;
  });
}
