import { randomUUID } from 'node:crypto';
import { constants, existsSync } from 'node:fs';
import { copyFile, readdir, readFile, rename, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { SluiceError } from '../errors/sluice-error';
import type { StoredFile } from '../files/disk';
import { LocalFile, pathOf } from '../files/disk.node';
import type { Summary } from '../run/results';
import { abandon, claimFolder } from './folder-lock.node';
import { finishMoves, hasUnfinishedMoves, type Move, moveTogether } from './journal.node';

const STATE = '.sluice';
const HISTORY = 'history';
const SUMMARY = 'summary.json';
const SUMMARY_VERSION: Summary['version'] = 1;

/** A finished file for the folder. With `keepsHistory`, the one that it replaces moves to history/. */
export interface NewFile {
  file: StoredFile;
  keepsHistory?: boolean;
}

async function readSummary(path: string): Promise<Summary | undefined> {
  // A summary is only a record, so a missing or damaged one costs a point of the trend and nothing else.
  const summary = await readFile(path, 'utf8')
    .then((text) => JSON.parse(text) as Summary | null)
    .catch(() => undefined);
  if (summary && summary.version > SUMMARY_VERSION) {
    throw new SluiceError({
      cause: `${path} was written by a later Sluice.`,
      remedy: 'Use that version, or another folder.',
    });
  }
  return summary?.targets && Number.isInteger(summary.session) ? summary : undefined;
}

const sessionIn = (historyFile: string): number => Number(/\.(\d+)\.\w+$/.exec(historyFile)?.[1] ?? 0);

/** The folder that `sluice run` writes to, held by one run at a time. */
export class OutputFolder {
  private constructor(
    readonly path: string,
    /** This run's own folder, on the same disk. */
    readonly scratch: string,
  ) {}

  static async open(path: string): Promise<OutputFolder> {
    const { own, abandoned } = await claimFolder(join(path, STATE), path);
    const folder = new OutputFolder(path, own);
    try {
      for (const dead of abandoned) {
        await finishMoves(dead, path);
        await rm(dead, { recursive: true, force: true });
      }
    } catch (error) {
      await folder.close();
      throw error;
    }
    return folder;
  }

  async nextSession(): Promise<number> {
    const sessions = (await this.#history()).map(sessionIn);
    const latest = (await readSummary(join(this.path, SUMMARY)))?.session ?? 0;
    return sessions.reduce((a, b) => Math.max(a, b), latest) + 1;
  }

  /** The summaries of the last runs, oldest first. */
  async summaries(most: number): Promise<Summary[]> {
    const names = (await this.#history()).filter((name) => /^summary\.\d+\.json$/.test(name));
    const latest = names.sort((a, b) => sessionIn(a) - sessionIn(b)).slice(-most);
    const paths = [...latest.map((name) => join(HISTORY, name)), SUMMARY];
    return (await Promise.all(paths.map((path) => readSummary(join(this.path, path))))).filter(
      (summary) => summary !== undefined,
    );
  }

  async earlier(table: string): Promise<StoredFile | undefined> {
    const path = join(this.path, `${table}.csv`);
    return existsSync(path) ? LocalFile.open(path) : undefined;
  }

  /** Refuses where writing these files would destroy one of `inputs`, or could not succeed. */
  async assertWritable(names: readonly string[], inputs: readonly string[]): Promise<void> {
    const inputStats = await Promise.all(inputs.map((input) => stat(input, { bigint: true }).catch(() => undefined)));
    for (const path of [...names, SUMMARY].map((name) => join(this.path, name)).filter(existsSync)) {
      const found = await stat(path, { bigint: true });
      const isInput = inputStats.some((input) => input?.ino === found.ino && input.dev === found.dev);
      if (!isInput && found.isFile()) continue;
      const cause = isInput
        ? `The run would overwrite its own input, ${path}.`
        : `${path} is not a file, so it cannot be written.`;
      throw new SluiceError({ cause, remedy: 'Give --out another folder, or rename the target.' });
    }
  }

  /** A text file for `commit`. */
  async draft(name: string, text: string): Promise<StoredFile> {
    await writeFile(join(this.scratch, name), text);
    return LocalFile.open(join(this.scratch, name));
  }

  async commit(files: readonly NewFile[], summary: Summary): Promise<void> {
    const all = [...files, { file: await this.#draftSummary(summary), keepsHistory: true }];
    const archived: Move[] = [];
    for (const { file } of all.filter(({ keepsHistory }) => keepsHistory)) {
      const [earlier, copy] = [join(this.path, file.name), join(this.scratch, randomUUID())];
      if (!existsSync(earlier)) continue;
      // A copy, so that the folder is never without the file.
      await copyFile(earlier, copy, constants.COPYFILE_FICLONE);
      const { name, ext } = parse(file.name);
      archived.push({ file: copy, to: join(HISTORY, `${name}.${summary.session - 1}${ext}`) });
    }
    await moveTogether(
      [...archived, ...all.map(({ file }) => ({ file: pathOf(file), to: file.name }))],
      this.scratch,
      this.path,
    );
  }

  /** Replaces the reports and the summary that this run has committed. */
  async amend(reports: readonly StoredFile[], summary: Summary): Promise<void> {
    for (const file of [...reports, await this.#draftSummary(summary)])
      await rename(pathOf(file), join(this.path, file.name));
  }

  async close(): Promise<void> {
    // Moves that failed half-way stay listed for the next run.
    if (hasUnfinishedMoves(this.scratch)) return abandon(this.scratch);
    await rm(this.scratch, { recursive: true, force: true });
    await rmdir(join(this.path, STATE)).catch(() => undefined);
  }

  #draftSummary(summary: Summary): Promise<StoredFile> {
    return this.draft(SUMMARY, `${JSON.stringify(summary, null, 2)}\n`);
  }

  #history(): Promise<string[]> {
    return readdir(join(this.path, HISTORY)).catch(() => []);
  }
}
