import { readdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { SluiceError } from '../errors/sluice-error';
import { counted, listed } from '../errors/wording';
import { sameName } from '../expression/column';
import { LocalFile } from '../files/disk.node';
import type { CellLimit } from '../files/limits';
import { previewFile } from '../files/read';
import type { SourceNode } from '../nodes/source';
import { openSource, type Profiled, profileSteps, withoutEnding } from '../profile/table';
import { PROFILE_STEPS } from '../profile/types';
import type { Job } from '../run/jobs/job';
import { note } from './terminal';

const DATA_FILE =
  /^(?!\.|~\$|profile\.json$).*\.(csv|tsv|tab|psv|txt|xlsx|xlsm|xls|ods|parquet|json|jsonl|ndjson)(\.gz)?$/i;

interface DataFile {
  file: LocalFile;
  sheet?: string;
  /** Found in a folder or a workbook. If it holds no table it is passed over, where a named file is refused. */
  isIncidental: boolean;
}

export interface ProfiledFile extends Profiled, DataFile {
  /** Unless it is, it serves only as the other end of relationships. */
  isWanted: boolean;
}

async function filesAt(path: string): Promise<DataFile[]> {
  if (!(await stat(path)).isDirectory()) return [{ file: await LocalFile.open(path), isIncidental: false }];
  const found: DataFile[] = [];
  for (const name of (await readdir(path)).filter((entry) => DATA_FILE.test(entry)).sort()) {
    if ((await stat(join(path, name))).isFile())
      found.push({ file: await LocalFile.open(join(path, name)), isIncidental: true });
  }
  return found;
}

const dataSetOf = ({ file }: DataFile): string => join(dirname(file.path), withoutEnding(file.name));

/** Each file once, and a data set's CSV in place of its workbook. */
function chosen(files: DataFile[]): DataFile[] {
  const withCsv = new Set(files.filter(({ file }) => /\.csv(\.gz)?$/i.test(file.name)).map(dataSetOf));
  return [...new Map(files.map((found) => [found.file.path, found])).values()].filter((found) => {
    const isTwin = /\.xls[xm]$/i.test(found.file.name) && withCsv.has(dataSetOf(found));
    if (isTwin) note(`${found.file.name} is left out, since the same data set is there as CSV.`);
    return !isTwin;
  });
}

async function unlessNoTable<T>(
  { file, sheet, isIncidental }: DataFile,
  work: () => Promise<T>,
): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!isIncidental || !(error instanceof SluiceError) || error.outcome === 'failed') throw error;
    note(`${sheet === undefined ? '' : `The sheet ${sheet} of `}${file.name} is left out. ${error.problem.cause}`);
    return undefined;
  }
}

async function sheetsOf(found: DataFile, job: Job): Promise<DataFile[]> {
  const { layout } = (await unlessNoTable(found, () => previewFile(found.file, {}, job.host))) ?? {};
  if (!layout) return [];
  if (layout.format !== 'workbook' || layout.sheets?.length === 1) return [found];
  const sheets: DataFile[] = [];
  for (const sheet of layout.sheets ?? []) {
    const part = { ...found, sheet, isIncidental: true };
    if (await unlessNoTable(part, () => previewFile(found.file, { sheet }, job.host))) sheets.push(part);
  }
  return sheets.length === 1 ? [found] : sheets;
}

function namesOf({ file, sheet }: DataFile): string[] {
  const name = withoutEnding(file.name);
  return [name, file.name, ...(sheet === undefined ? [] : [`${name}.${sheet}`])];
}

const isCalled = (table: DataFile, only?: string): boolean =>
  !only || namesOf(table).some((name) => sameName(name, only));

async function tablesIn(files: DataFile[], paths: string[], job: Job, only?: string): Promise<DataFile[]> {
  const tables: DataFile[] = [];
  for (const found of chosen(files))
    tables.push(...(await sheetsOf({ ...found, isIncidental: found.isIncidental || !isCalled(found, only) }, job)));
  if (tables.some((table) => isCalled(table, only))) return tables;
  const known = [...new Set(files.map(({ file }) => withoutEnding(file.name)))];
  throw new SluiceError({
    cause: `There is no table ${only ? `"${only}" ` : ''}in ${listed(paths)}.`,
    remedy:
      only && known.length > 0
        ? `Choose ${listed(known, 'or')}.`
        : 'Name a CSV, a workbook, a Parquet or a JSON file, or a folder that holds some.',
  });
}

export const cellLimit = (cells: number): CellLimit => ({
  cells,
  remedy: 'Raise it with --max-cells, or split the file.',
});

/** Profiles every table in these files and folders, of which `only` names the wanted one. `share` is this work's part of the job. */
export async function profileFiles(
  paths: string[],
  maxCells: number,
  job: Job,
  { only, share = 1 }: { only?: string; share?: number },
): Promise<ProfiledFile[]> {
  const files = await job.trace.step({ label: PROFILE_STEPS.metadata }, 0, async () =>
    (await Promise.all(paths.map(filesAt))).flat(),
  );
  const tables = await job.trace.step({ label: PROFILE_STEPS.choose }, 0, () => tablesIn(files, paths, job, only));
  const limit = cellLimit(maxCells);
  const profiled: ProfiledFile[] = [];
  for (const table of tables) {
    const { file, sheet } = table;
    const node: SourceNode = { name: file.name, kind: 'source', read: { sheet } };
    const from = { source: async () => file };
    const open = async (): ReturnType<typeof openSource> => {
      await job.load(file, { sheet }, { limit });
      return openSource(node, from, dirname(file.path), job);
    };
    const isWanted = isCalled(table, only);
    const found = await unlessNoTable({ ...table, isIncidental: !isWanted }, () =>
      profileSteps(open, limit, share / tables.length, job),
    );
    if (!found) continue;
    const { rows, profile } = found;
    const hasNamesake = tables.some((other) => other.file !== file && dataSetOf(other) === dataSetOf(table));
    if (hasNamesake && sheet === undefined) profile.name = file.name;
    if (profile.unreadable > 0)
      note(
        `${file.name}: the profile leaves out ${counted(profile.unreadable, 'unreadable record')}, which a run would reject. Where records only lack their last cells, set shortRows to "fill" in the flow's source.`,
      );
    profiled.push({ ...table, rows, profile, isWanted });
  }
  return profiled;
}
