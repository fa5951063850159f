import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';
import type { OutputTable } from '../../files/table';
import { recordKeyOf } from '../../flow/keys';
import { comparedCells, hasNullPart, presentColumns, rowText } from '../../nodes/keys';
import { rowInWords } from '../../nodes/origins';
import { idOf } from '../../nodes/stewardship';
import { nodeNamed } from '../analyse';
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
  /** The target's id, which outlasts a new name. */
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

/** The print of a record's key. It is NULL where the key is empty or at fault, and so may be another record's. */
async function keyPrint({ names, stage, target, evaluation: { graph } }: Failures): Promise<Sql> {
  const key = recordKeyOf(graph, nodeNamed(graph.flow, target));
  const columns = presentColumns(key, stage.rows.columns);
  if (!columns) return sql`NULL::VARCHAR`;
  const places = columns.map(({ name }) => names.indexOf(name) + 1);
  const parts = columns.map((column, i) => ({ ...column, cell: sql`cells[${places[i] ?? 0}]` }));
  const print = printOf(parts.map(({ name }) => name).join(), rowText(await comparedCells(key, parts)));
  return sql`CASE WHEN NOT (${hasNullPart(parts)} OR list_has_any(marks, [${sql.join(places)}])) THEN ${print} END`;
}

/** A table with a line for each failing record: `n, node, cells, marks, reasons, prints, key_print`. */
export async function recordsOf(failures: Failures): Promise<Sql> {
  const { table, names, evaluation } = failures;
  const prints = names.map((name, i) => printOf(name, sql`cells[${i + 1}]`));
  return evaluation.job.table(sql`
    SELECT * REPLACE (CASE WHEN count(*) OVER (PARTITION BY key_print, n > 0) = 1 THEN key_print END AS key_print) FROM (
      SELECT *, ${textList(prints)} AS prints, ${await keyPrint(failures)} AS key_print FROM (
        SELECT n, arg_max(node, k) AS node, arg_max(cells, k) AS cells, list_distinct(flatten(list(marks))) AS marks,
          string_agg(message, '; ' ORDER BY k) AS reasons
        FROM ${table} GROUP BY n)) ORDER BY n < 0, abs(n)`);
}

/** A line's last cell: its record's row number, the print of each cell, and that of its key. */
const REFERENCE = sql`concat_ws(':', 'R' || n, array_to_string(prints, '.'), key_print)`;

/** All are NULL where the reference is damaged. */
export function referenceParts(text: Sql): Record<'row' | 'prints' | 'key', Sql> {
  const isSound = sql`regexp_full_match(trim(${text}), 'R-?\d+:[0-9a-f]{12}(\.[0-9a-f]{12})*(:[0-9a-f]{12})?')`;
  const part = (place: number): Sql => sql`CASE WHEN ${isSound} THEN string_split(trim(${text}), ':')[${place}] END`;
  return {
    row: sql`try_cast(ltrim(${part(1)}, 'R') AS BIGINT)`,
    prints: sql`string_split(${part(2)}, '.')`,
    key: part(3),
  };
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

/** One owner's records. Each ends with its reference, which tells later what was edited. */
export async function ownerTable(
  failures: Failures,
  column: string,
  owner: string,
  flowId: string,
): Promise<OutputTable> {
  const { names, target, stage, evaluation } = failures;
  return {
    query: sql`FROM ${await recordsOf(failures)} WHERE ${ownerIn(failures, column)} = ${owner}`,
    columns: [
      {
        name: ROW_HEADER,
        cell: sql`CASE WHEN n < 0 THEN -n || ${` in ${target}`} ELSE ${rowInWords(stage.rows.origins, sql`n`, '')} END`,
      },
      { name: REASONS_HEADER, cell: sql`reasons` },
      ...names.map((name, i) => ({ name, cell: sql`nullif(cells[${i + 1}], '')` })),
      { name: `Do not change (Sluice ${flowId} ${idOf(nodeNamed(evaluation.graph.flow, target))})`, cell: REFERENCE },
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
