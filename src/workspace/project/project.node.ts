import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { SluiceError } from '../../errors/sluice-error';
import { OWN } from '../../run/workspace/layout';
import { asJson, laterSluice, parsed } from '../../run/workspace/state';
import { claimFolder } from '../folder-lock.node';
import { FLOW_FILE, FLOWS, PROJECT_FILE, PROJECT_VERSION, RESULTS } from './layout';

const settingsFile = z.looseObject({ version: z.literal(PROJECT_VERSION), keepDays: z.int().min(1).default(90) });

const GIT_IGNORE = `# Flows, schedules and scripts belong in git. Data does not.
${OWN}/
/inbox/
/${RESULTS}/
/${FLOWS}/*/*
!/${FLOWS}/*/${FLOW_FILE}
`;

export const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32);

function unlessAbsent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

const entriesAt = (place: string): fs.Dirent[] =>
  unlessAbsent(() => fs.readdirSync(place, { withFileTypes: true })) ?? [];

const linkRefusal = (place: string): SluiceError =>
  new SluiceError({
    cause: `${place} is a link, and the server follows none in a project.`,
    remedy: 'Put the file or folder itself there.',
    quotesNoData: true,
  });

/** Replaces a file whole, or not at all. */
export function replaceFile(place: string, text: string, mode?: number): void {
  const draft = join(dirname(place), `.${randomUUID()}.draft`);
  fs.mkdirSync(dirname(place), { recursive: true });
  try {
    fs.writeFileSync(draft, text, { mode, flush: true });
    fs.renameSync(draft, place);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** A project folder. Paths have `/` between their parts, and none leads out of it. */
export class Project {
  private constructor(readonly path: string) {}

  /** Nothing where that folder is no project. */
  static find(folder: string): Project | undefined {
    return fs.existsSync(join(folder, PROJECT_FILE)) ? new Project(fs.realpathSync(folder)) : undefined;
  }

  /** Makes the folder a project, if it is none yet. */
  static open(folder: string, keepDays?: number): Project {
    fs.mkdirSync(folder, { recursive: true });
    const project = new Project(fs.realpathSync(folder));
    const isNew = !project.stat(PROJECT_FILE);
    if (isNew && !project.stat('.gitignore')) project.write('.gitignore', GIT_IGNORE);
    const settings = isNew ? settingsFile.parse({ version: PROJECT_VERSION }) : project.settings();
    if (isNew || keepDays) project.write(PROJECT_FILE, asJson({ ...settings, ...(keepDays && { keepDays }) }));
    return project;
  }

  settings(): z.infer<typeof settingsFile> {
    const found = parsed<{ version: number }>(this.text(PROJECT_FILE));
    if (found && found.version > PROJECT_VERSION) throw laterSluice(this.at(PROJECT_FILE));
    const { data } = settingsFile.safeParse(found);
    if (data) return data;
    const remedy = 'Write it as { "version": 1, "keepDays": 90 }.';
    throw new SluiceError({ cause: `${this.at(PROJECT_FILE)} is damaged.`, remedy });
  }

  /** The place of a path on this machine. */
  at(path: string): string {
    let place = this.path;
    for (const part of path.split('/')) {
      if (/^\.\.[. ]*$|[\\:\0]/.test(part))
        throw new SluiceError({ cause: `${path} is not a path in the project.`, remedy: 'Name one that is.' });
      place = join(place, part);
      if (unlessAbsent(() => fs.lstatSync(place, { throwIfNoEntry: false }))?.isSymbolicLink())
        throw linkRefusal(place);
    }
    return place;
  }

  stat(path: string): fs.Stats | undefined {
    return unlessAbsent(() => fs.statSync(this.at(path), { throwIfNoEntry: false }));
  }

  /** It differs once the file does. */
  stamp(path: string): string | undefined {
    const found = this.stat(path);
    return found && digest(`${found.size} ${found.mtimeMs}`).slice(0, 16);
  }

  text(path: string): string | undefined {
    return unlessAbsent(() => new TextDecoder().decode(fs.readFileSync(this.at(path))));
  }

  entries(folder: string): fs.Dirent[] {
    return entriesAt(this.at(folder));
  }

  /** The paths of the files in and below a folder, as seen from it. */
  walk(folder: string, links: 'skip' | 'refuse' = 'skip'): string[] {
    const below = (place: string): string[] =>
      entriesAt(place).flatMap((entry) => {
        if (entry.isSymbolicLink() && links === 'refuse') throw linkRefusal(join(place, entry.name));
        if (!entry.isDirectory()) return entry.isFile() ? entry.name : [];
        return below(join(place, entry.name)).map((path) => `${entry.name}/${path}`);
      });
    return below(this.at(folder));
  }

  write(path: string, text: string): void {
    replaceFile(this.at(path), text);
  }

  remove(path: string): void {
    fs.rmSync(this.at(path), { recursive: true, force: true });
  }

  readonly #queues = new Map<string, Promise<unknown>>();

  /** Does a short change to a folder, while no other Sluice on any machine does. */
  alone<T>(folder: string, change: () => T): Promise<T> {
    const turn = async (): Promise<T> => {
      const claim = await claimFolder(this.at(`${folder}/${OWN}`), this.at(folder), {});
      try {
        return change();
      } finally {
        claim.stopPulse();
        for (const ended of [...claim.abandoned, claim.folder]) fs.rmSync(ended, { recursive: true, force: true });
      }
    };
    const done = (this.#queues.get(folder) ?? Promise.resolve()).then(turn, turn);
    this.#queues.set(folder, done);
    return done;
  }
}
