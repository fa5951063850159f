import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { copyFile, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { HISTORY } from '../run/workspace/layout';

/** One file of a commit. Its new and its old version wait beside it under hidden names, so each move is a rename. */
export interface JournalStep {
  path: string;
  isRemoval: boolean;
  /** The stamps of the file before and after, where there is one. */
  was?: string;
  now?: string;
}

/** Nothing has changed yet, or all has; the moves are due; or those that were made are to be taken back. */
type Phase = 'tidy' | 'forward' | 'back';

const PHASES: Phase[] = ['tidy', 'forward', 'back'];
const MOST_LINKS = 40;

export function stampOf(path: string): string | undefined {
  const found = statSync(path, { throwIfNoEntry: false });
  return found && `${found.size} ${found.mtimeMs}`;
}

export const isLink = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;

/** Where a link leads, even if nothing is there. */
export function linkedPlace(path: string): string {
  let place = path;
  for (let i = 0; i < MOST_LINKS && isLink(place); i++)
    place = resolve(realpathSync(dirname(place)), readlinkSync(place));
  return place;
}

/** The list of a commit's moves. It is a file in the run's own folder, whose name says what is left to do. */
export class Journal {
  private constructor(
    private readonly folder: string,
    private readonly claim: string,
    private phase: Phase,
    private readonly entry: { id: string; subject: string; steps: JournalStep[] },
  ) {}

  static async begin(folder: string, claim: string, subject: string, steps: JournalStep[]): Promise<Journal> {
    const journal = new Journal(folder, claim, 'tidy', { id: crypto.randomUUID().slice(0, 8), subject, steps });
    await journal.save();
    return journal;
  }

  static isIn(claim: string): boolean {
    return PHASES.some((phase) => existsSync(join(claim, `${phase}.json`)));
  }

  /** Ends what a dead run left. It gives what a person should be told. */
  static async recover(folder: string, claim: string): Promise<string[]> {
    const phase = PHASES.find((one) => existsSync(join(claim, `${one}.json`)));
    if (!phase) return [];
    const entry = JSON.parse(await readFile(join(claim, `${phase}.json`), 'utf8')) as Journal['entry'];
    if (entry.steps.some(({ path }) => path.split(/[\\/]/).includes('..'))) return [];
    const journal = new Journal(folder, claim, phase, entry);
    const cutShort = `${entry.subject} was cut short while its files were being put in place`;
    const changed = phase === 'forward' ? journal.changed() : undefined;
    const notes = phase === 'back' || changed ? await journal.takeBack() : [];
    if (changed)
      notes.unshift(`${cutShort}, and ${changed} has been changed since. So it was taken back, and needs repeating.`);
    else if (phase === 'forward') notes.push(await journal.move().then(() => `${cutShort}. It has now been finished.`));
    await journal.tidy();
    return notes;
  }

  get path(): string {
    return join(this.claim, `${this.phase}.json`);
  }

  /** The file itself, and the hidden names of its two versions. A link is followed, unless it is the link that goes. */
  placesOf(step: JournalStep): { place: string; fresh: string; old: string } {
    const own = join(this.folder, step.path);
    const place = step.isRemoval ? own : linkedPlace(own);
    const hidden = join(dirname(place), `.sluice-${this.entry.id}-${this.entry.steps.indexOf(step)}`);
    return { place, fresh: `${hidden}.new`, old: `${hidden}.old` };
  }

  async save(): Promise<void> {
    await writeFile(`${this.path}.draft`, JSON.stringify(this.entry));
    await rename(`${this.path}.draft`, this.path);
  }

  async enter(phase: Phase): Promise<void> {
    await rename(this.path, join(this.claim, `${phase}.json`));
    this.phase = phase;
  }

  #isMade(step: JournalStep): boolean {
    const { fresh, old } = this.placesOf(step);
    return step.isRemoval ? existsSync(old) || isLink(old) : !existsSync(fresh);
  }

  /** The path of a file that is still to be replaced, but is no longer the one that the commit saw. */
  changed(): string | undefined {
    const isChanged = (step: JournalStep): boolean =>
      ![step.was, undefined].includes(stampOf(this.placesOf(step).place));
    return this.entry.steps.find((step) => !this.#isMade(step) && isChanged(step))?.path;
  }

  /** Makes the moves that are left. Doing that twice does no harm. */
  async move(): Promise<void> {
    for (const step of this.entry.steps.filter((one) => !this.#isMade(one))) {
      const { place, fresh, old } = this.placesOf(step);
      if (!step.isRemoval) await rename(fresh, place);
      else if (existsSync(place) || isLink(place)) await rename(place, old);
    }
  }

  /** Takes back the moves that were made. A new file that a person has changed is kept, and the answer says where. */
  async takeBack(): Promise<string[]> {
    await this.enter('back');
    const notes: string[] = [];
    for (const step of this.entry.steps.filter((one) => this.#isMade(one)).toReversed()) {
      const { place, old } = this.placesOf(step);
      const hasOld = existsSync(old) || isLink(old);
      if (step.was !== undefined && !hasOld) continue;
      if (![step.now, undefined].includes(stampOf(place))) {
        const kept = join(HISTORY, `changed-${this.entry.id}-${basename(step.path)}`);
        await mkdir(join(this.folder, HISTORY), { recursive: true });
        await copyFile(place, join(this.folder, kept));
        notes.push(`${step.path} had been changed too. That version is now ${kept}.`);
      }
      await (hasOld ? rename(old, place) : rm(place, { force: true }));
    }
    return notes;
  }

  /** Removes the hidden versions, and the journal. */
  async tidy(): Promise<void> {
    await this.enter('tidy');
    const hidden = this.entry.steps.map((step) => this.placesOf(step)).flatMap(({ fresh, old }) => [fresh, old]);
    // One that could not be made cannot be removed either.
    await Promise.allSettled(hidden.map((path) => rm(path, { force: true })));
    await rm(this.path);
  }
}

/** Version 0.1.0 listed plain moves. Those of a run that said it had failed are made only if it had begun on its tables. */
export async function finishFirstRelease(folder: string, claim: string, hasFailed: boolean): Promise<string[]> {
  const journal = join(claim, 'journal.json');
  if (!existsSync(journal)) return [];
  const { moves } = JSON.parse(await readFile(journal, 'utf8')) as { moves: { file: string; to: string }[] };
  const left = moves.filter(({ file }) => existsSync(join(claim, file)));
  const isDue = !hasFailed || moves.some((move) => !left.includes(move) && dirname(move.to) !== HISTORY);
  for (const { file, to } of isDue ? left : []) {
    await mkdir(dirname(join(folder, to)), { recursive: true });
    await rename(join(claim, file), join(folder, to));
  }
  await rm(journal);
  return isDue ? ['A run was cut short while its files were being put in place. It has now been finished.'] : [];
}
