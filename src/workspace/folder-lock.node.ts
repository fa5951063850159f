import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SluiceError } from '../errors/sluice-error';

const ATTEMPTS = 8;
const CLAIM = /^run-(\d+)-(\d+)-[\da-f]{8}-(.*)$/;
/** When this process began. All its threads agree on that. */
const BEGAN = Math.round(performance.timeOrigin);
const ENDED = '0';
const HOST = encodeURIComponent(hostname());

function isAlive(claim: string): boolean {
  const [, pid, began, host] = CLAIM.exec(claim) ?? [];
  if (began === ENDED) return false;
  // A process of another machine cannot be asked.
  if (host !== HOST) return true;
  // In a container, each run may get the id of the last.
  if (Number(pid) === process.pid) return Number(began) === BEGAN;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/**
 * Makes a run the only one in an output folder. Each run makes a folder of its own in `state`, and then looks for
 * others, so two can never both find themselves alone. Removing its folder ends the claim; so does the run's death.
 */
export async function claimFolder(state: string, shownName: string): Promise<{ own: string; abandoned: string[] }> {
  const name = `run-${process.pid}-${BEGAN}-${randomUUID().slice(0, 8)}-${HOST}`;
  const own = join(state, name);
  for (let attempt = 1; ; attempt++) {
    // A run that is ending may remove `state` just as this one is made in it.
    await mkdir(own, { recursive: true }).catch(() => mkdir(own, { recursive: true }));
    const others = (await readdir(state)).filter((entry) => entry !== name && CLAIM.test(entry));
    const rival = others.find(isAlive);
    if (!rival) return { own, abandoned: others.map((entry) => join(state, entry)) };
    await rm(own, { recursive: true });
    if (attempt === ATTEMPTS) {
      const remedy = `Wait for it to end, or use another folder. If none is running, delete ${join(state, rival)}.`;
      throw new SluiceError({ cause: `Another run is using ${shownName}.`, remedy });
    }
    await sleep(50 + Math.random() * 200);
  }
}

/** Ends a claim, and leaves its folder for the next run to finish. */
export async function abandon(own: string): Promise<void> {
  await rename(own, join(dirname(own), basename(own).replace(`-${BEGAN}-`, `-${ENDED}-`)));
}
