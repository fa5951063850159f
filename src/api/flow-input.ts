import { readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { SluiceError } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { LocalFile } from '../files/disk.node';
import { setFields } from '../flow/edits';
import type { Flow } from '../flow/flow';
import { assertFlowSize, parseFlow } from '../flow/flow-file';
import { hasRole } from '../nodes/registry';
import type { SourceNode } from '../nodes/source';
import type { RunFiles } from '../run/stage';
import { parsed } from '../run/workspace/state';

async function readFlowText(path: string): Promise<string> {
  const found = await stat(path);
  if (found.isDirectory()) throw new SluiceError({ cause: `${path} is a folder.`, remedy: 'Name a flow file.' });
  assertFlowSize(found.size, path);
  return new TextDecoder().decode(await readFile(path));
}

export async function readFlow(path: string): Promise<Flow> {
  const text = await readFlowText(path);
  try {
    return parseFlow(text, path);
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
async function ownFile({ name, file = '' }: SourceNode, folder: string): Promise<string> {
  const path = resolve(folder, file);
  const real = await realpath(path).catch(() => path);
  if (/^\w+:\/\//.test(file) || !isInside(folder, path) || !isInside(folder, real)) {
    const cause = `Its file, ${file}, is not in or below the flow's folder.`;
    throw new SluiceError({ node: name, cause, remedy: `Move it there, or pass it with --input ${name}=FILE.` });
  }
  return real;
}

export interface FlowInput {
  flow: Flow;
  /** The flow file and its sources, also those that `--input` stands in for. */
  paths: string[];
  source: RunFiles['source'];
}

/** Reads a flow file, and finds the file of each source. */
export async function openFlow(flowPath: string, inputs: Record<string, string> = {}): Promise<FlowInput> {
  let flow = await readFlow(flowPath);
  const sources: SourceNode[] = flow.nodes.filter((node) => hasRole(node, 'source'));
  const paths = new Map<string, string>();
  for (const [name, path] of Object.entries(inputs)) {
    if (!sources.some((node) => node.name === name)) {
      const remedy = `Use ${listed(
        sources.map((node) => node.name),
        'or',
      )}.`;
      throw new SluiceError({ cause: `--input names "${name}", which is no source of this flow.`, remedy });
    }
    paths.set(name, path);
    flow = setFields(flow, name, { file: basename(path) });
  }
  const folder = await realpath(dirname(flowPath));
  for (const node of sources) if (node.file && !paths.has(node.name)) paths.set(node.name, await ownFile(node, folder));

  async function source({ name, file = '' }: SourceNode): Promise<LocalFile> {
    const path = paths.get(name) ?? '';
    const found = await stat(path).catch(() => undefined);
    if (found?.isFile()) return LocalFile.open(path, file);
    const cause = found ? `${path} is not an ordinary file.` : `There is no file ${path}.`;
    throw new SluiceError({ cause, remedy: `Put the file there, or pass it with --input ${name}=FILE.` });
  }
  const named = sources.flatMap(({ file }) => (file ? resolve(folder, file) : []));
  return { flow, paths: [flowPath, ...paths.values(), ...named], source };
}
