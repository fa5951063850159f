import { fits, isMatch } from '../../files/patterns';
import type { Flow } from '../../flow/flow';
import { filesOf, isPattern } from '../../flow/source-files';

const partsOf = (path: string): string[] => path.split(/[/\\]/);

export const baseName = (path: string): string => partsOf(path).at(-1) ?? path;

const ENDING = /(?<=.)(\.[^.\s]+)?(\.gz)?$/i;

/** "people" for "people.csv.gz". */
export const stemOf = (name: string): string => name.replace(ENDING, '');

const YEAR = String.raw`(?:19|20)\d\d`;
const DATE = String.raw`${YEAR}(?:[-_. ]?[01]\d(?:[-_. ]?[0-3]\d(?:[-_T ]\d\d[-_.]?\d\d(?:[-_.]?\d\d)?)?)?)?|(?:\d\d[-_.]){1,2}${YEAR}`;
const STAMP = String.raw`(?:${DATE}|q[1-4]|v\d+|\(\d+\)|final|copy)`;
const STAMPS = new RegExp(String.raw`^(?:(?:${DATE})[-_. ]+)|(?:[-_. ]+${STAMP})+$`, 'gi');

/** What a file is about, without what changes with each delivery: "suppliers" for "suppliers_2026_11 (2).xlsx". */
export function subjectOf(path: string): string {
  const stem = stemOf(baseName(path));
  const subject = stem.replace(STAMPS, '');
  return /\p{L}/u.test(subject) ? subject : stem;
}

/** Whether a source's name or pattern can mean a chosen file. A browser tells a file's folder only if that was dropped whole. */
export function meansFile(path: string, name: string): boolean {
  const [wanted = [], given = []] = [path, name].map((text) => partsOf(text.normalize().toLowerCase()).toReversed());
  return wanted.slice(0, given.length).every((part, i) => part === '.' || fits(given[i] ?? '', part));
}

/**
 * For each chosen name, the one of `paths` that it stands for. One that could be either of two stands for neither, and
 * a file from a folder never replaces a held one that was not in that folder.
 */
export function namesakes(
  paths: readonly string[],
  names: readonly string[],
  held: Record<string, string>,
): (string | undefined)[] {
  const left = new Set(paths);
  const baseOf = (path: string): string => baseName(path).normalize().toLowerCase();
  const bases = paths.map(baseOf);
  return names.map((name) => {
    const base = baseOf(name);
    const isMeant = (path: string): boolean =>
      meansFile(path, name) && (!Object.hasOwn(held, path) || partsOf(name).length <= partsOf(path).length);
    const meant = paths.includes(name) ? [name] : paths.filter((path, i) => bases[i] === base && isMeant(path));
    return meant.length === 1 && left.delete(meant[0] ?? '') ? meant[0] : undefined;
  });
}

/** What to call a file that `path` means, so that it finds it. */
export function placeFor(path: string, name: string): string {
  if (!isPattern(path)) return path;
  const given = partsOf(name).toReversed();
  const own = (part: string, i: number): string => (isPattern(part) ? (given[i] ?? part.replaceAll('*', '_')) : part);
  return partsOf(path).toReversed().map(own).toReversed().join('/');
}

/** What several files are about: "orders" for "orders_jan.csv" and "orders_feb.csv". Failing that, their folder. */
export function sharedSubject(names: readonly string[]): string | undefined {
  const [first = [], ...others] = names.map((name) => subjectOf(name).split(/(?=[-_. ])/));
  const end = first.findIndex((word, i) => others.some((words) => words[i] !== word));
  const shared = first.slice(0, end < 0 ? undefined : end).join('');
  return /\p{L}/u.test(shared) ? shared : partsOf(names[0] ?? '').at(-2);
}

/** For a source of these files: a pattern if it finds just those in their folder, so that it will find the next too. */
export function entriesFor(names: readonly string[], others: readonly string[]): string[] {
  const [first = ''] = names;
  const pattern = [...partsOf(first).slice(0, -1), `*${first.slice(stemOf(first).length)}`].join('/');
  const isFound = (name: string): boolean => isMatch(name, pattern);
  if (first.includes('/') && names.every(isFound) && !others.some(isFound)) return [pattern];
  return names.toSorted(new Intl.Collator('en', { numeric: true }).compare);
}

/** `name`, or the likes of "people (2).csv" where that is taken. */
export function freshFileName(name: string, taken: readonly string[]): string {
  let fresh = name;
  for (let n = 2; taken.includes(fresh); n += 1) fresh = name.replace(ENDING, (ending) => ` (${n})${ending}`);
  return fresh;
}

/** The files that a flow names and the browser does not hold, and its patterns that find none. */
export const missingFiles = (flow: Flow, held: Record<string, string>): string[] =>
  filesOf(flow).filter((entry) =>
    isPattern(entry) ? !Object.keys(held).some((name) => isMatch(name, entry)) : !Object.hasOwn(held, entry),
  );

const isAlike = (path: string, name: string): boolean => meansFile(subjectOf(path), subjectOf(name));

/**
 * The missing file that each file of another name stands for: the one on its subject, or else the last that is left.
 * A file that could be either of two stands for neither.
 */
export function pairedFiles(missing: readonly string[], names: readonly string[]): Map<string, string> {
  const pairs = new Map<string, string>();
  for (const fits of [isAlike, () => true]) {
    const paths = missing.filter((path) => ![...pairs.values()].includes(path));
    const left = names.filter((name) => !pairs.has(name));
    for (const name of left) {
      const [path, ...others] = paths.filter((other) => fits(other, name));
      if (path !== undefined && others.length === 0 && left.filter((other) => fits(path, other)).length === 1)
        pairs.set(name, path);
    }
  }
  return pairs;
}
