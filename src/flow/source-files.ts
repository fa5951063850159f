import { isMatch } from '../files/patterns';
import type { SourceNode } from '../nodes/source';
import type { Flow } from './flow';

type Named = Pick<SourceNode, 'file' | 'files'>;

export const isPattern = (entry: string): boolean => entry.includes('*');

/** The names and patterns that a source has for its files. */
export const entriesOf = ({ file, files }: Named = {}): string[] =>
  files?.length ? files.map((entry) => entry.replace(/^(\.\/)+/, '')) : file ? [file] : [];

/** The names and patterns of all the flow's sources, each once. */
export const filesOf = (flow: Flow): string[] => [...new Set(flow.nodes.flatMap((node) => entriesOf(node as Named)))];

/** The files that entries stand for, in the order of reading. A name counts even where it is not among those `held`. */
export function filesAmong(entries: readonly string[], held: readonly string[]): string[] {
  const fitting = (pattern: string): string[] => held.filter((name) => isMatch(name, pattern)).toSorted();
  return [...new Set(entries.flatMap((entry) => (isPattern(entry) ? fitting(entry) : entry)))];
}

/** It changes whenever one of the source's files does. There is none while no file of it is held. */
export function stampOf(source: SourceNode | undefined, stamps: Record<string, string>): string | undefined {
  const names = filesAmong(entriesOf(source), source?.files ? Object.keys(stamps) : []);
  return names.flatMap((name) => (Object.hasOwn(stamps, name) ? stamps[name] : [])).join() || undefined;
}
