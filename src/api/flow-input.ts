import { statSync } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, posix, relative, resolve, sep } from 'node:path';
import { locate, SluiceError } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { LocalFile } from '../files/disk.node';
import { fits, namesFor, partsOf } from '../files/patterns';
import { setFields } from '../flow/edits';
import type { Flow } from '../flow/flow';
import { assertFlowSize, parseAsWritten } from '../flow/flow-file';
import { hasRole } from '../nodes/registry';
import type { SourceNode } from '../nodes/source';
import type { SourceFiles } from '../run/sources/source-files';
import { parsed } from '../run/workspace/state';
import type { RunOptions } from './types';

async function readFlowText(path: string): Promise<string> {
  const found = await stat(path);
  if (found.isDirectory()) throw new SluiceError({ cause: `${path} is a folder.`, remedy: 'Name a flow file.' });
  assertFlowSize(found.size, path);
  return new TextDecoder().decode(await readFile(path));
}

export async function readFlow(path: string): Promise<Flow> {
  const text = await readFlowText(path);
  try {
    return parseAsWritten(text, path);
  } catch (error) {
    if (!/\bkind\W+DataContract\b/.test(text)) throw error;
    const remedy = 'Make a flow of it with "sluice contract import".';
    throw new SluiceError({ cause: `${path} is a data contract, not a flow.`, remedy });
  }
}

/** The name in a flow file that may be faulty in other ways. */
export async function nameIn(path: string): Promise<string | undefined> {
  const text = await readFlowText(path).catch(() => undefined);
  const name = parsed<{ name?: unknown }>(text)?.name;
  return typeof name === 'string' ? name : undefined;
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** A flow may come from a stranger, so it reads nothing outside its own folder, not even through a link. */
async function ownPath(name: string, file: string, folder: string): Promise<string> {
  const path = resolve(folder, file);
  const real = await realpath(path).catch(() => path);
  if (/^\w+:\/\//.test(file) || !isInside(folder, path) || !isInside(folder, real)) {
    const cause = `Its file, ${file}, is not in or below the flow's folder.`;
    throw new SluiceError({ node: name, cause, remedy: `Move it there, or pass it with --input ${name}=FILE.` });
  }
  return real;
}

/** The files below `folder` that fit a pattern. */
async function filesFitting(source: string, pattern: string, folder: string): Promise<string[]> {
  await ownPath(source, pattern, folder);
  let found = [''];
  for (const part of partsOf(pattern)) {
    const below: string[] = [];
    for (const path of found) {
      const names = part.includes('*') ? await readdir(await ownPath(source, path, folder)).catch(() => []) : [part];
      below.push(...names.filter((name) => fits(name, part)).map((name) => posix.join(path, name)));
    }
    found = below;
  }
  return found.filter((path) => statSync(resolve(folder, path), { throwIfNoEntry: false })?.isFile());
}

export interface FlowInput extends SourceFiles {
  flow: Flow;
  /** The flow file and its sources, also those that `--input` stands in for. */
  paths: string[];
}

/** The paths that `--input` gives a source, by the names that its rows go by. */
function givenFiles(paths: string[]): Map<string, string> {
  const areDistinct = new Set(paths.map((path) => basename(path))).size === new Set(paths).size;
  return new Map(paths.map((path) => [areDistinct ? basename(path) : path, path]));
}

/** Reads a flow file, and finds the files of each source. */
export async function openFlow(flowPath: string, inputs: RunOptions['inputs'] = {}): Promise<FlowInput> {
  let flow = await readFlow(flowPath);
  const sources: SourceNode[] = flow.nodes.filter((node) => hasRole(node, 'source'));
  const found = new Map<string, Map<string, string>>();
  for (const [name, paths] of Object.entries(inputs)) {
    const node = sources.find((one) => one.name === name);
    if (!node) {
      const remedy = `Use ${listed(
        sources.map((one) => one.name),
        'or',
      )}.`;
      throw new SluiceError({ cause: `--input names "${name}", which is no source of this flow.`, remedy });
    }
    const files = [
      ...found
        .set(name, givenFiles([paths].flat()))
        .get(name)!
        .keys(),
    ];
    const given = node.files || files.length > 1 ? { file: undefined, files } : { file: files[0] };
    flow = setFields(flow, name, { ...given, connection: undefined, table: undefined, query: undefined });
  }
  const folder = await realpath(dirname(flowPath));
  for (const { name, file, files } of sources.filter((node) => !found.has(node.name))) {
    const names = files
      ? await locate({ node: name }, () => namesFor(files, (pattern) => filesFitting(name, pattern, folder)))
      : file
        ? [file]
        : [];
    found.set(
      name,
      new Map(await Promise.all(names.map(async (one) => [one, await ownPath(name, one, folder)] as const))),
    );
  }

  async function source({ name, file = '' }: SourceNode): Promise<LocalFile> {
    const path = found.get(name)?.get(file) ?? '';
    const stats = await stat(path).catch(() => undefined);
    if (stats?.isFile()) return LocalFile.open(path, file);
    const cause = stats ? `${path} is not an ordinary file.` : `There is no file ${path}.`;
    throw new SluiceError({
      cause,
      remedy: `Put the file there, or pass it with --input ${name}=FILE.`,
      quotesNoData: true,
    });
  }
  const named = sources
    .flatMap(({ file, files = [] }) => [file ?? [], files].flat())
    .map((file) => resolve(folder, file));
  const paths = [flowPath, ...[...found.values()].flatMap((files) => [...files.values()]), ...named];
  return { flow, paths, source, names: async ({ name }) => [...(found.get(name)?.keys() ?? [])] };
}
