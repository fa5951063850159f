import { mkdirSync, realpathSync, type Stats } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { isInside } from '../../api/flow-input';
import { SluiceError } from '../../errors/sluice-error';
import { fits } from '../../files/patterns';
import type { Project } from '../../workspace/project/project.node';
import type { Operator } from '../operator';
import { type ScheduledDelivery, INBOX } from './schedule';

/** A folder of the project is made if need be. */
export function folderOf({ folder }: ScheduledDelivery, project: Project, { allowedFolders }: Operator): string {
  if (folder.split('/')[0] === INBOX) {
    mkdirSync(project.at(folder), { recursive: true });
    return project.at(folder);
  }
  const allowed = isAbsolute(folder) && allowedFolders.find((one) => isInside(one, folder));
  if (allowed && isInside(realpathSync(allowed), realpathSync(folder))) return realpathSync(folder);
  throw new SluiceError({
    cause: `The server has not been allowed to read ${folder}.`,
    remedy: `Name a folder below ${INBOX}/ in the project, or start the server with --allow-folder and that folder's whole path.`,
    quotesNoData: true,
  });
}

/** The time of change tells a file that was put there again, even with its old date. */
export const stampOf = ({ size, mtimeMs, ctimeMs }: Stats): string => `${size} ${mtimeMs} ${ctimeMs}`;

export interface Arrival {
  name: string;
  place: string;
  stamp: string;
  writtenAt: number;
  firstSeenAt: number;
  unchangedSince: number;
}

/** Follows one folder. It goes by its own clock, since a network drive's may differ. */
export class Inbox {
  #seen = new Map<string, Arrival>();

  /** The files that fit and are not `done`, the oldest first. Links are none. */
  async look(folder: string, pattern: string, done: ReadonlyMap<string, string>, now: number): Promise<Arrival[]> {
    const found: Arrival[] = [];
    for (const name of (await readdir(folder)).filter((one) => fits(one, pattern)).sort()) {
      const place = join(folder, name);
      const [stats, before] = [await lstat(place).catch(() => undefined), this.#seen.get(place)];
      if (!stats?.isFile() || done.get(name) === stampOf(stats)) continue;
      const [stamp, firstSeenAt] = [stampOf(stats), before?.firstSeenAt ?? now];
      const unchangedSince = before?.stamp === stamp ? before.unchangedSince : now;
      found.push({ name, place, stamp, writtenAt: stats.mtimeMs, firstSeenAt, unchangedSince });
    }
    this.#seen = new Map(found.map((arrival) => [arrival.place, arrival]));
    return found.sort((a, b) => a.writtenAt - b.writtenAt);
  }
}
