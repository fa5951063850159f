import { type Sql, sql } from '../../database/sql';
import { unlessRefused } from '../../errors/sluice-error';
import type { StoredFile } from '../../files/disk';
import { previewFile } from '../../files/read';
import type { ReadOptions } from '../../files/table';
import { recordKeyOf } from '../../flow/keys';
import { comparedCells, hasNullPart, presentColumns, rowText } from '../../nodes/keys';
import { nodeNamed } from '../inspection/analyse';
import { type Failures, textList } from './failures';

/** A file that comes back is known by these, wherever its columns have gone. */
export const OWNER_SHEET = 'Sluice errors';
export const ROW_HEADER = 'Row (Sluice)';
export const REASONS_HEADER = 'What is wrong (Sluice)';
export const AGE_HEADER = 'Open since (Sluice)';
export const SAID_HEADER = 'Earlier comments (Sluice)';
export const DECISION_HEADER = 'Decision: type Accept to let it pass (Sluice)';
export const COMMENT_HEADER = 'Comment (Sluice)';
export const OWN_HEADERS = [ROW_HEADER, REASONS_HEADER, AGE_HEADER, SAID_HEADER, DECISION_HEADER, COMMENT_HEADER];
const REFERENCE_HEADER = /^Do not change \(Sluice (\S*) (.+)\)$/s;

/** Where an owner's file came from. */
export interface OwnerFileOrigin {
  flowId: string;
  /** The target's id, which outlasts a new name. */
  target: string;
}

export const referenceHeader = ({ flowId, target }: OwnerFileOrigin): string =>
  `Do not change (Sluice ${flowId} ${target})`;

export const isReferenceHeader = (header: string): boolean => REFERENCE_HEADER.test(header);

/** `{}` for an owner's file that has lost its reference column, and nothing for any other file. */
export function originIn(headers: readonly string[]): Partial<OwnerFileOrigin> | undefined {
  const [, flowId, target] = REFERENCE_HEADER.exec(headers.find(isReferenceHeader) ?? '') ?? [];
  if (target !== undefined) return { flowId, target };
  return headers.includes(REASONS_HEADER) || headers.includes(ROW_HEADER) ? {} : undefined;
}

/** A table in a file that was sent to an owner, and how to read it. */
export interface OwnerSheet extends Partial<OwnerFileOrigin> {
  read: ReadOptions;
}

/** None for any other file, of which only one sheet is looked at. An owner may have added sheets, or renamed some. */
export async function ownerSheetsIn(file: StoredFile, host: Parameters<typeof previewFile>[2]): Promise<OwnerSheet[]> {
  const first = await previewFile(file, {}, host);
  const { sheet: shown, sheets = [shown] } = first.layout;
  if (!originIn(first.headers) && !sheets.some((name) => name?.startsWith('Sluice '))) return [];
  const found: OwnerSheet[] = [];
  for (const sheet of sheets) {
    const { headers = [] } =
      (sheet === shown ? first : await previewFile(file, { sheet }, host).catch(unlessRefused)) ?? {};
    const origin = originIn(headers) ?? (sheet === OWNER_SHEET ? {} : undefined);
    if (origin) found.push({ ...origin, read: { sheet } });
  }
  return found;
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

/** A table with a line for each failing record: `n, node, cells, marks, prints, key_print`. */
export async function recordsOf(failures: Failures): Promise<Sql> {
  const { table, names, evaluation } = failures;
  const prints = names.map((name, i) => printOf(name, sql`cells[${i + 1}]`));
  return evaluation.job.table(sql`
    SELECT * REPLACE (CASE WHEN count(*) OVER (PARTITION BY key_print, n > 0) = 1 THEN key_print END AS key_print) FROM (
      SELECT *, ${textList(prints)} AS prints, ${await keyPrint(failures)} AS key_print FROM (
        SELECT n, arg_max(node, k) AS node, arg_max(cells, k) AS cells, list_distinct(flatten(list(marks))) AS marks
        FROM ${table} GROUP BY n))`);
}

/** A line's last cell: its record's row number, the print of each cell, that of its key, and the ids of the errors that it lists. */
export const REFERENCE = sql`concat_ws('#', concat_ws(':', 'R' || n, array_to_string(prints, '.'), key_print), error_ids)`;

/** All are NULL where the reference is damaged. */
export function referenceParts(text: Sql): Record<'row' | 'prints' | 'key' | 'errors', Sql> {
  const isSound = sql`regexp_full_match(trim(${text}), 'R-?\d+:[0-9a-f]{12}(\.[0-9a-f]{12})*(:[0-9a-f]{12})?(#[0-9A-F]{32})*')`;
  const halves = sql`CASE WHEN ${isSound} THEN string_split(trim(${text}), '#') END`;
  const part = (place: number): Sql => sql`string_split((${halves})[1], ':')[${place}]`;
  return {
    row: sql`try_cast(ltrim(${part(1)}, 'R') AS BIGINT)`,
    prints: sql`string_split(${part(2)}, '.')`,
    key: part(3),
    errors: sql`(${halves})[2:]`,
  };
}
