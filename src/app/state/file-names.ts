import type { Flow } from '../../flow/flow';
import { filesOf } from '../../workspace/flows.browser';

const baseName = (path: string): string => path.split(/[/\\]/).at(-1) ?? path;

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

/** Whether a source's `file` can mean a chosen file. A browser tells a file's name, but not its folder. */
export const meansFile = (path: string, name: string): boolean =>
  baseName(path).normalize().toLowerCase() === name.normalize().toLowerCase();

/** `name`, or the likes of "people (2).csv" where that is taken. */
export function freshFileName(name: string, taken: readonly string[]): string {
  let fresh = name;
  for (let n = 2; taken.includes(fresh); n += 1) fresh = name.replace(ENDING, (ending) => ` (${n})${ending}`);
  return fresh;
}

/** The files that a flow names and the browser does not hold. */
export const missingFiles = (flow: Flow, held: Record<string, string>): string[] =>
  filesOf(flow).filter((name) => !Object.hasOwn(held, name));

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
