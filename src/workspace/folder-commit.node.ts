import { constants, existsSync, statSync } from 'node:fs';
import { chmod, chown, copyFile, link, mkdir, open, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { SluiceError } from '../errors/sluice-error';
import type { StoredFile } from '../files/disk';
import { pathOf } from '../files/disk.node';
import type { Change } from '../run/workspace/workspace';
import { isLink, Journal, linkedPlace, stampOf, type JournalStep } from './journal.node';

const copy = (from: string, to: string): Promise<void> => copyFile(from, to, constants.COPYFILE_FICLONE);

/** A second name costs nothing, but needs one disk that allows it. */
const share = (from: string, to: string): Promise<void> => link(from, to).catch(() => copy(from, to));

async function flush(path: string): Promise<void> {
  const handle = await open(path, 'r+');
  await handle.sync().finally(() => handle.close());
}

async function takePermissions(path: string, like: string): Promise<void> {
  const found = statSync(like, { throwIfNoEntry: false });
  if (!found) return;
  // Only an administrator may give a file away, and only a member may give it to a group.
  await chown(path, found.uid, found.gid).catch(() => chown(path, -1, found.gid).catch(() => undefined));
  await chmod(path, found.mode);
}

export const originOf = (change: Change): string | undefined =>
  'copyOf' in change ? change.copyOf : 'movedFrom' in change ? change.movedFrom : undefined;

/** Makes a change's new version under its hidden name. `moved` says where each of the job's files has gone. */
async function stage(change: Change, fresh: string, folder: string, moved: Map<StoredFile, string>): Promise<void> {
  if ('copyOf' in change) return copy(join(folder, change.copyOf), fresh);
  if ('movedFrom' in change) return share(linkedPlace(join(folder, change.movedFrom)), fresh);
  if (!('content' in change)) return;
  const { content } = change;
  if (typeof content === 'string') return writeFile(fresh, content);
  const first = moved.get(content);
  moved.set(content, fresh);
  await (first ? copy(first, fresh) : rename(pathOf(content), fresh).catch(() => copy(pathOf(content), fresh)));
}

/** An error about a hidden version is one about the folder that would hold it. */
function inItsFolder(place: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw Object.assign(error, { dest: dirname(place) });
  };
}

/**
 * Makes changes to a folder as one. All that can fail for want of room or rights is done before the first file is
 * replaced. `seen` has the stamps of the files that the changes were worked out from.
 */
export async function commitToFolder(
  changes: readonly Change[],
  subject: string,
  { folder, claim, seen }: { folder: string; claim: string; seen: ReadonlyMap<string, string | undefined> },
): Promise<void> {
  const planned = changes.flatMap((change) => {
    const [{ path }, origin] = [change, originOf(change)];
    const isRemoval = 'remove' in change || (origin !== undefined && !existsSync(join(folder, origin)));
    if (isRemoval && !existsSync(join(folder, path)) && !isLink(join(folder, path))) return [];
    const step: JournalStep = { path, isRemoval };
    return { change, step };
  });
  // Where the case of a name does not count, a new file may have the name of one that goes.
  const steps = planned.map(({ step }) => step).toSorted((a, b) => Number(b.isRemoval) - Number(a.isRemoval));
  for (const path of new Set(steps.map((step) => dirname(join(folder, step.path)))))
    await mkdir(path, { recursive: true });
  const journal = await Journal.begin(folder, claim, subject, steps);
  try {
    const moved = new Map<StoredFile, string>();
    for (const { change, step } of planned) {
      const { place, fresh, old } = journal.placesOf(step);
      step.was = seen.has(step.path) ? seen.get(step.path) : stampOf(place);
      if (step.isRemoval) continue;
      await stage(change, fresh, folder, moved).catch(inItsFolder(place));
      if (existsSync(place)) await share(place, old).catch(inItsFolder(place));
      step.now = stampOf(fresh);
    }
    await journal.save();
    const written = planned.flatMap(({ change, step }) =>
      'content' in change ? { ...change, ...journal.placesOf(step) } : [],
    );
    // A power cut must not leave an empty file in the place of an earlier one. Where there is none, nothing can be lost.
    if (steps.some(({ was }) => was))
      await Promise.all([journal.path, ...written.map(({ fresh }) => fresh)].map(flush));
    for (const { fresh, like, path } of written) await takePermissions(fresh, join(folder, like ?? path));
    const changed = journal.changed();
    if (changed)
      throw new SluiceError(
        { cause: `${changed} was changed while Sluice was working, so nothing was replaced.`, remedy: 'Try again.' },
        'failed',
      );
    await journal.enter('forward');
  } catch (error) {
    await journal.tidy().catch(() => undefined);
    throw error;
  }
  try {
    await journal.move();
  } catch (error) {
    // What cannot be taken back now, the next run takes back.
    await journal
      .takeBack()
      .then(() => journal.tidy())
      .catch(() => undefined);
    throw error;
  }
  await journal.tidy().catch(() => undefined);
}
