import { existsSync } from 'node:fs';
import { readdir, readFile, rm, rmdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { SluiceError } from '../errors/sluice-error';
import type { StoredFile } from '../files/disk';
import { LocalFile } from '../files/disk.node';
import { HISTORY, OWN, STATE } from '../run/workspace/layout';
import type { Change, Workspace } from '../run/workspace/workspace';
import { commitToFolder, originOf } from './folder-commit.node';
import { type Claim, claimFolder, endClaim, hasEnded } from './folder-lock.node';
import { finishFirstRelease, isLink, Journal, linkedPlace, stampOf } from './journal.node';

function unlessAbsent(error: NodeJS.ErrnoException): undefined {
  if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return undefined;
  throw error;
}

/** The folder that `sluice run` writes to, held by one run at a time. */
export class OutputFolder implements Workspace {
  readonly keepsHistory = true;
  /** The stamp that each file had when it was first opened. A commit replaces none that has changed since. */
  readonly #seen = new Map<string, string | undefined>();

  private constructor(
    readonly path: string,
    private readonly claim: Claim,
  ) {}

  /** Lends `work` the folder, once what dead runs left in it is put right. */
  static async hold<T>(
    path: string,
    options: { signal?: AbortSignal; onNote?: (text: string) => void },
    work: (folder: OutputFolder) => Promise<T>,
  ): Promise<T> {
    const claim = await claimFolder(join(path, OWN), path, options);
    try {
      for (const dead of claim.abandoned) {
        const notes = await finishFirstRelease(path, dead, hasEnded(dead));
        const ended = await endClaim(dead);
        for (const note of [...notes, ...(await Journal.recover(path, ended))]) options.onNote?.(note);
        await rm(ended, { recursive: true, force: true });
      }
      return await work(new OutputFolder(path, claim));
    } catch (error) {
      if (claim.isHeld()) throw error;
      const cause = `This run stood still for so long that another took over ${path}.`;
      throw new SluiceError(
        { cause, remedy: 'See in summary.json what the last run loaded, and run again if need be.' },
        'failed',
      );
    } finally {
      claim.stopPulse();
      // The run's own outcome stands, and the next run clears up.
      const released = Journal.isIn(claim.folder)
        ? endClaim(claim.folder)
        : rm(claim.folder, { recursive: true, force: true });
      await released.then(() => rmdir(join(path, OWN))).catch(() => undefined);
    }
  }

  /** This run's own folder, on the same disk. */
  get scratch(): string {
    return this.claim.folder;
  }

  /** The paths come from state.json, which may come from a stranger. */
  #at(path: string): string {
    if (!path.split(/[\\/]/).includes('..')) return join(this.path, path);
    const cause = `${join(this.path, STATE)} names ${path}, which is outside its folder.`;
    throw new SluiceError({ cause, remedy: 'Restore it from a backup.' });
  }

  async list(folder: string): Promise<string[]> {
    return (await readdir(this.#at(folder)).catch(unlessAbsent)) ?? [];
  }

  async text(path: string): Promise<string | undefined> {
    return readFile(this.#at(path), 'utf8').catch(unlessAbsent);
  }

  async open(path: string): Promise<StoredFile | undefined> {
    const own = this.#at(path);
    if (!this.#seen.has(path)) this.#seen.set(path, stampOf(own));
    if (existsSync(own)) return LocalFile.open(own, path);
    if (!isLink(own)) return undefined;
    throw new SluiceError({
      cause: `${own} is a link to ${linkedPlace(own)}, which is not there.`,
      remedy: 'Bring that file back, or remove the link to start afresh.',
    });
  }

  async commit(changes: readonly Change[], subject: string): Promise<void> {
    if (!this.claim.isHeld() || Journal.isIn(this.scratch)) throw new Error(`${this.path} is not ready for a commit`);
    for (const path of changes.flatMap((change) => [change.path, originOf(change) ?? ''])) this.#at(path);
    const seen = new Map(this.#seen);
    this.#seen.clear();
    await commitToFolder(changes, subject, { folder: this.path, claim: this.scratch, seen });
  }

  /** Refuses where writing these files would destroy one of `inputs`, or could not succeed. */
  async assertWritable(paths: readonly string[], inputs: readonly string[]): Promise<void> {
    const remedy = 'Give --out another folder, or rename the target.';
    const inputStats = await Promise.all(inputs.map((input) => stat(input, { bigint: true }).catch(() => undefined)));
    for (const path of paths.map((name) => join(this.path, name)).filter(existsSync)) {
      const found = await stat(path, { bigint: true });
      if (inputStats.some((input) => input?.ino === found.ino && input.dev === found.dev))
        throw new SluiceError({ cause: `The run would overwrite its own input, ${path}.`, remedy });
      if (!found.isFile()) throw new SluiceError({ cause: `${path} is not a file, so it cannot be written.`, remedy });
    }
    const history = join(this.path, HISTORY);
    if (existsSync(history) ? (await stat(history)).isDirectory() : !isLink(history)) return;
    const cause = `${history} is not a folder, but Sluice keeps the earlier error tables there.`;
    throw new SluiceError({ cause, remedy: 'Move it away, or give --out another folder.' });
  }
}
