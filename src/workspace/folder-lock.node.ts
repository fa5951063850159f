import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmdirSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SluiceError } from '../errors/sluice-error';

const CLAIM = /^run-(\d+)-(\d+)-[\da-f]{8}-(.*)$/;
/** When this process began. All its threads agree on that. */
const BEGAN = Math.round(performance.timeOrigin);
const ENDED = '0';
const HOST = encodeURIComponent(hostname());
const HELD = 'held';
/** A live run shows a sign of life this often, and its claim lapses this long after the last. */
const [PULSE, LAPSE] = [500, 15_000];
const PATIENCE = 1000;

export class FolderInUse extends SluiceError {}

export const hasEnded = (claim: string): boolean => CLAIM.exec(basename(claim))?.[2] === ENDED;

/** Nothing for a process of another machine, which cannot be asked. */
function isRunning(claim: string): boolean | undefined {
  const [, pid, began, host] = CLAIM.exec(basename(claim)) ?? [];
  if (host !== HOST) return undefined;
  // In a container, each run may get the id of the last.
  if (Number(pid) === process.pid) return Number(began) === BEGAN;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Sets a folder's time by the clock of the disk, which all machines that share it agree on. */
function pulse(claim: string): void {
  try {
    mkdirSync(join(claim, 'pulse'));
    rmdirSync(join(claim, 'pulse'));
  } catch {
    // The claim is lost or the disk is full, and the run's own writes will say so.
  }
}

const timeOf = async (claim: string): Promise<number | undefined> =>
  (await stat(claim).catch(() => undefined))?.mtimeMs;

interface Waiting {
  signal?: AbortSignal;
  onNote?: (text: string) => void;
}

/** A claim of another machine is watched until it shows a sign of life, or lapses. */
async function isAlive(claim: string, own: string, { signal, onNote }: Waiting): Promise<boolean> {
  const [running, last, since] = [isRunning(claim), await timeOf(claim), Date.now()];
  if (hasEnded(claim) || running === false || last === undefined) return false;
  for (let round = 0; ; round++) {
    pulse(own);
    const age = Math.max(((await timeOf(own)) ?? 0) - last, Date.now() - since);
    if (age > LAPSE) return false;
    if (running) return true;
    if (round === 2)
      onNote?.(
        `A run on another machine has gone quiet. Its claim lapses in ${Math.ceil((LAPSE - age) / 1000)} seconds.`,
      );
    await sleep(PULSE, undefined, { signal });
    const now = await timeOf(claim);
    if (now !== last) return now !== undefined;
  }
}

/** Ends a claim, and leaves its folder for the next run. A run that was only asleep then finds its own folder gone. */
export async function endClaim(claim: string): Promise<string> {
  const ended = join(dirname(claim), basename(claim).replace(/^(run-\d+)-\d+/, `$1-${ENDED}`));
  await rename(claim, ended);
  return ended;
}

export interface Claim {
  /** The run's own folder. Removing it ends the claim; so does the run's death. */
  folder: string;
  /** The folders of runs that are dead. */
  abandoned: string[];
  isHeld(): boolean;
  stopPulse(): void;
}

/**
 * Makes a run the only one in an output folder. Each run makes a folder of its own in `claims`, and then looks for
 * others, so two can never both find themselves alone.
 */
export async function claimFolder(claims: string, shownName: string, waiting: Waiting): Promise<Claim> {
  const folder = join(claims, `run-${process.pid}-${BEGAN}-${randomUUID().slice(0, 8)}-${HOST}`);
  for (const deadline = Date.now() + PATIENCE; ; await sleep(50 + Math.random() * 200)) {
    // A run that is ending may remove `claims` just as this one is made in it.
    await mkdir(folder, { recursive: true }).catch(() => mkdir(folder, { recursive: true }));
    let isAlone = false;
    try {
      const others = (await readdir(claims)).filter((name) => name !== basename(folder) && CLAIM.test(name));
      const abandoned = others.map((name) => join(claims, name));
      isAlone = !(await Promise.all(abandoned.map((claim) => isAlive(claim, folder, waiting)))).includes(true);
      if (isAlone) {
        await writeFile(join(folder, HELD), '');
        const timer = setInterval(pulse, PULSE, folder).unref();
        const isHeld = (): boolean => existsSync(join(folder, HELD));
        return { folder, abandoned: abandoned.filter(existsSync), isHeld, stopPulse: () => clearInterval(timer) };
      }
    } finally {
      if (!isAlone) await rm(folder, { recursive: true, force: true });
    }
    if (Date.now() < deadline) continue;
    const remedy = `Wait for it to end, or use another folder. If it dies, its claim lapses within ${LAPSE / 1000} seconds.`;
    throw new FolderInUse({ cause: `Another run is using ${shownName}.`, remedy, quotesNoData: true });
  }
}
