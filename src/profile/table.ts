import { type Sql, sql } from '../database/sql';
import { SluiceError } from '../errors/sluice-error';
import { counted, formatCount } from '../errors/wording';
import type { CellLimit } from '../files/limits';
import { cellsOf } from '../nodes/keys';
import type { Rows } from '../nodes/rows';
import type { SourceNode } from '../nodes/source';
import type { RunFiles } from '../run/evaluation/run-files';
import { duplicateRows } from '../run/inspection/focus';
import type { Job } from '../run/jobs/job';
import { readSource } from '../run/sources/source';
import { type OnColumns, profileColumns } from './columns';
import { type ColumnProfile, PROFILE_STEPS, type TableProfile } from './types';

/** Pairs are sought among the columns with the most values, first in a sample, and few are checked in full. */
const [PAIRED_COLUMNS, SAMPLED_ROWS, CHECKED_PAIRS] = [6, 50_000, 3];
/** Such a column is a key with a few slips. Nearly any second column would make it unique, and hide them. */
const ALL_BUT_UNIQUE = 0.99;

/** A table that is in the database. */
export interface OpenTable extends Pick<TableProfile, 'name' | 'schema' | 'bytes' | 'unreadable'> {
  rows: Omit<Rows, 'keyLimit'>;
}

export interface Profiled {
  rows: OpenTable['rows'];
  profile: TableProfile;
}

export const isUnique = ({ filled, distinct }: ColumnProfile): boolean => filled > 0 && distinct === filled;

async function keyPairs(
  { query, columns, count }: OpenTable['rows'],
  profiles: ColumnProfile[],
  job: Job,
): Promise<string[][]> {
  const full = profiles
    .flatMap((profile, i) => ({ ...profile, i, cell: columns[i]?.cell ?? null }))
    .filter(({ empty, sqlType }) => empty === 0 && !sqlType.startsWith('DECIMAL'))
    .filter(({ distinct }) => distinct < ALL_BUT_UNIQUE * count)
    .sort((a, b) => b.distinct - a.distinct)
    .slice(0, PAIRED_COLUMNS)
    .sort((a, b) => a.i - b.i);
  const pairs = full.flatMap((a, at) =>
    full.slice(at + 1).flatMap((b) => (a.distinct * b.distinct >= count ? { a, b } : [])),
  );
  const keys: string[][] = [];
  let checked = 0;
  for (const { a, b } of pairs) {
    const repeats = async (rows: Sql): Promise<boolean> =>
      (await job.count(sql`SELECT 1 FROM (${rows}) GROUP BY ${a.cell}, ${b.cell} HAVING count(*) > 1`)) > 0;
    if (await repeats(sql`FROM (${query}) LIMIT ${SAMPLED_ROWS}`)) continue;
    if (count <= SAMPLED_ROWS || !(await repeats(query))) keys.push([a.name, b.name]);
    if (++checked === CHECKED_PAIRS) break;
  }
  return keys;
}

async function profileTable({ rows, ...about }: OpenTable, job: Job, onColumns?: OnColumns): Promise<TableProfile> {
  const columns = await profileColumns(rows, job, onColumns);
  const singles = columns.filter((column) => isUnique(column) && column.empty === 0).map(({ name }) => [name]);
  const table = { ...about, rows: rows.count, columns, duplicates: { rows: 0, groups: 0 }, keys: singles };
  if (singles.length > 0 || rows.count === 0) return table;
  const duplicates = await job.row<TableProfile['duplicates']>(sql`
    SELECT coalesce(sum(len(keys)), 0)::DOUBLE AS rows, count(*)::DOUBLE AS groups
    FROM (${duplicateRows(rows.query, cellsOf(rows.columns))})`);
  return {
    ...table,
    duplicates: { ...duplicates },
    keys: duplicates.rows > 0 ? [] : await keyPairs(rows, columns, job),
  };
}

function checked(table: OpenTable, limit: CellLimit): OpenTable {
  const { name, rows } = table;
  const cells = rows.count * rows.columns.length;
  if (cells <= limit.cells) return table;
  const cause = `${name} has ${counted(cells, 'cell')}, and the limit for a profile is ${formatCount(limit.cells)}.`;
  throw new SluiceError({ cause, remedy: limit.remedy });
}

/** Loads a table, unless it is too large, and profiles it. `share` is this table's part of the job. */
export async function profileSteps(
  open: () => Promise<OpenTable>,
  limit: CellLimit,
  share: number,
  job: Job,
  onColumns?: OnColumns,
): Promise<Profiled> {
  const table = await job.trace.step({ label: PROFILE_STEPS.cells }, 0.25 * share, async () =>
    checked(await open(), limit),
  );
  const profile = await job.trace.step({ label: PROFILE_STEPS.profile }, 0.75 * share, () =>
    profileTable(table, job, onColumns),
  );
  return { rows: table.rows, profile };
}

/** "shops" for shops.csv.gz. */
export const withoutEnding = (fileName: string): string => fileName.replace(/(?<=.)\.[^.]+(\.gz)?$/i, '');

export async function openSource(node: SourceNode, files: RunFiles, schema: string, job: Job): Promise<OpenTable> {
  const { rows, source } = await readSource(node, files, job);
  const stored = await Promise.all(source.files.map(({ name }) => files.source({ ...node, file: name })));
  const name = node.files || node.connection ? (node.table ?? node.name) : withoutEnding(stored[0]?.name ?? '');
  const bytes = stored.reduce((sum, { size }) => sum + size, 0);
  const { unreadable, layout } = source.loaded.facts;
  const sheet = node.read?.sheet && layout.sheets?.length !== 1 ? `.${layout.sheet}` : '';
  return { name: name + sheet, schema, bytes, unreadable, rows };
}
