import type { Flow } from '../../flow/flow';
import { filesOf } from '../../workspace/flows.browser';

const baseName = (path: string): string => path.split(/[/\\]/).at(-1) ?? path;

const ENDING = /(?<=.)(\.[^.\s]+)?(\.gz)?$/i;

/** "people" for "people.csv.gz". */
export const stemOf = (name: string): string => name.replace(ENDING, '');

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
