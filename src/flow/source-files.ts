import { isMatch } from '../files/patterns';
import { isInDatabase } from '../nodes/in-database';
import type { SourceNode } from '../nodes/source';
import type { TargetNode } from '../nodes/target';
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

/** The name of the file that holds the app's copy of a node's table. Nodes that ask for the same rows share one. */
export function copyNameOf({ kind, connection, table, query, read }: SourceNode): string {
  return `//copy/${JSON.stringify([kind, connection, table || undefined, query || undefined, read?.decimalMark ?? '.'])}`;
}

export const isCopyName = (name: string): boolean => name.startsWith('//copy/');

/** That of the keys of a table which a target's table refers to. */
export const parentCopyNameOf = (target: TargetNode, parent: string): string => copyNameOf(target) + parent;

/** That of a target's table as it was before the last load. */
export const earlierCopyNameOf = (target: TargetNode): string => `${copyNameOf(target)}before`;

/** Those of the files `held` that the flow has a use for, and those that it names. */
export function neededFiles(flow: Flow, held: readonly string[]): string[] {
  const copies = flow.nodes.filter(isInDatabase).map(copyNameOf);
  return [...filesAmong(filesOf(flow), held), ...held.filter((name) => copies.some((copy) => name.startsWith(copy)))];
}

/** The files that a source's rows are in: its own, or the copy of its table. */
export const filesRead = (source: SourceNode | undefined, held: readonly string[]): string[] =>
  source && isInDatabase(source) ? [copyNameOf(source)] : filesAmong(entriesOf(source), held);

/** It changes whenever one of the source's files does. There is none while no file of it is held. */
export function stampOf(source: SourceNode | undefined, stamps: Record<string, string>): string | undefined {
  const names = filesRead(source, source?.files ? Object.keys(stamps) : []);
  return names.flatMap((name) => (Object.hasOwn(stamps, name) ? stamps[name] : [])).join() || undefined;
}
