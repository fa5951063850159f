import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { SluiceError } from '../errors/sluice-error';
import { counted, likelyMeant, listed, printable } from '../errors/wording';
import { findColumn, sameName } from '../expression/column';
import { type ProfiledColumn, findRelationships, measureRelationship } from '../profile/relationships';
import type { Profiled } from '../profile/table';
import { type ColumnRef, PROFILE_STEPS, type Relationship } from '../profile/types';
import { wherescapeJson } from '../profile/wherescape';
import { profileReport } from '../report/profile-report';
import type { Job } from '../run/jobs/job';
import { type ProfiledFile, profileFiles } from './data-files';
import type { Pairs } from './options';
import { temporaryJob } from './terminal';

/** A file's, or a database's. */
type Table = Profiled & Partial<ProfiledFile>;

export interface ProfileFlags {
  connection?: string;
  property?: Pairs;
  out?: string;
  relationship?: Pairs;
  maxCells: number;
  wherescape?: boolean;
}

/** Names may hold points, so the text is matched whole and not split. */
function endNamed(text: string, tables: Table[]): ProfiledColumn {
  const ends = tables.flatMap((table) => table.profile.columns.map((column) => ({ table, column })));
  const nameOf = ({ table, column }: (typeof ends)[number]): string => `${table.profile.name}.${column.name}`;
  const [found, other] = ends.filter(
    (end) =>
      sameName(nameOf(end), text) ||
      sameName(`${end.table.file?.name ?? end.table.profile.name}.${end.column.name}`, text),
  );
  if (found && !other) return found;
  if (found)
    throw new SluiceError({
      cause: `--relationship names "${text}", which several files have.`,
      remedy: 'Rename one of them.',
    });
  const meant = likelyMeant(text, ends.map(nameOf));
  throw new SluiceError({
    cause: `--relationship names "${text}", which is no column of these files.`,
    remedy: meant ? `Did you mean ${meant}?` : `Write it as TABLE.COLUMN: ${listed(ends.map(nameOf), 'or')}.`,
  });
}

/** Those that were asked for, and those found for other columns. */
async function relationshipsOf(tables: Table[], asked: Pairs, job: Job): Promise<Relationship[]> {
  const pairs = asked.map(([child, parent]) => [endNamed(child, tables), endNamed(parent, tables)] as const);
  const measured: Relationship[] = [];
  for (const [child, parent] of pairs) measured.push(await measureRelationship(child, parent, job));
  const found = (await findRelationships(tables, job)).filter(
    (link) => !pairs.some(([child]) => child.column === link.child.column),
  );
  return [...measured, ...found.map(({ relationship }) => relationship)];
}

interface Selection {
  paths: string[];
  table?: string;
  column?: string;
}

function selectionOf(paths: string[], { wherescape, out }: ProfileFlags): Selection {
  if (!wherescape) {
    if (paths.length === 0)
      throw new SluiceError({ cause: 'No file is named.', remedy: 'Name the files or folders to profile.' });
    if (!out) throw new SluiceError({ cause: 'There is no folder to write to.', remedy: 'Name one with --out.' });
    return { paths };
  }
  const { WSL_SRCCFG_folder: folder, WSL_WRKFL_Table: table, WSL_WRKFL_Column: column } = process.env;
  if (paths.length > 0) return { paths, table, column };
  if (folder) return { paths: [folder], table, column };
  throw new SluiceError({
    cause: 'The variable WSL_SRCCFG_folder is not set.',
    remedy: 'Give the WhereScape connection a property called folder.',
  });
}

async function store(out: string, files: Record<string, string>, inputs: Table[]): Promise<void> {
  const input = inputs.find(({ file }) => Object.keys(files).some((name) => resolve(out, name) === file?.path));
  if (input)
    throw new SluiceError({
      cause: `The profile would overwrite its own input, ${input.file?.path}.`,
      remedy: 'Give --out another folder.',
    });
  await mkdir(`${out}/.`, { recursive: true });
  for (const [name, text] of Object.entries(files)) await writeFile(join(out, name), text);
}

export async function profile(named: string[], options: ProfileFlags): Promise<void> {
  const [{ paths, table, column }, { out }] = [selectionOf(named, options), options];
  const printed = await temporaryJob(async (job) => {
    const { connection } = options;
    const tables: Table[] =
      connection === undefined
        ? await profileFiles(paths, options.maxCells, job, { only: table })
        : await (await import('./profile-tables')).profileTables(paths, { ...options, connection }, job);
    const profiles = tables.filter(({ isWanted = true }) => isWanted).map((found) => found.profile);
    if (column)
      findColumn(
        profiles.flatMap(({ columns }) => columns),
        column,
      );
    const isSelected = (end: ColumnRef): boolean =>
      profiles.some(({ schema, name }) => schema === end.schema && name === end.table) &&
      (!column || sameName(end.column, column));
    const relationships = (await relationshipsOf(tables, options.relationship ?? [], job)).filter(
      ({ child, parent }) => isSelected(child) || isSelected(parent),
    );
    const json = wherescapeJson(profiles, relationships, column);
    if (out) {
      const files = { 'profile.json': json, 'profile.html': profileReport(profiles, relationships) };
      await job.trace.step({ label: PROFILE_STEPS.store }, 0, () => store(out, files, tables));
    }
    if (options.wherescape) return json;
    const lines = profiles.map(
      ({ name, rows, columns }) => `${name}: ${counted(rows, 'row')}, ${counted(columns.length, 'column')}\n`,
    );
    return printable(`${lines.join('')}Done. profile.html and profile.json are in ${out}.\n`);
  });
  process.stdout.write(printed);
}
