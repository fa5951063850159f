// What a bundle holds. It may come from a stranger, so all of it is checked before anything is stored.
import * as z from 'zod';
import { SluiceError } from '../../errors/sluice-error';
import type { Flow } from '../../flow/flow';
import { assertFlowSize, checkedFlow, parseAsWritten } from '../../flow/flow-file';
import { filesOf } from '../../flow/source-files';
import { RUNS, STATE } from '../../run/workspace/layout';
import { laterSluice, parsed, storedState } from '../../run/workspace/state';
import { parseLibrary } from '../library-file';
import * as layout from '../project/layout';
import type { Library } from '../store';
import { type Bundle, notAnExport } from './bundle';

export interface BundledFlow {
  id: string;
  flow: Flow;
  /** Its sources' files, each with the stamp that its runs know it by. */
  files: { name: string; blob: Blob; stamp?: string }[];
  /** Its workspace, by path. Records are text. */
  results: Map<string, Blob | string>;
}

const runShape = z.looseObject({
  session: z.int(),
  startedAt: z.number(),
  status: z.enum(['done', 'warning', 'error']),
  flow: z.looseObject({}),
  files: z.record(z.string(), z.string()),
  counts: z.looseObject({}),
  steps: z.array(z.unknown()),
  problems: z.array(z.unknown()),
  summary: z
    .looseObject({ targets: z.record(z.string(), z.looseObject({ violations: z.looseObject({}) })) })
    .optional(),
});

const below = (bundle: Bundle, folder: string): [string, Blob][] =>
  [...bundle].flatMap(([path, blob]) => (path.startsWith(`${folder}/`) ? [[path.slice(folder.length + 1), blob]] : []));

function textAt(bundle: Bundle, path: string): Promise<string> | undefined {
  assertFlowSize(bundle.get(path)?.size ?? 0, path);
  return bundle.get(path)?.text();
}

async function resultsIn(bundle: Bundle, id: string): Promise<BundledFlow['results']> {
  const results: BundledFlow['results'] = new Map();
  for (const [path, blob] of below(bundle, layout.resultsFolder(id))) {
    if (!layout.isWorkspacePath(path)) continue;
    const whole = `${layout.resultsFolder(id)}/${path}`;
    const text = path.endsWith('.json') ? await textAt(bundle, whole) : undefined;
    if (path === STATE) await storedState({ text: async () => text });
    if (path.startsWith(RUNS)) {
      const { data } = runShape.safeParse(parsed(text));
      if (!data) throw notAnExport(whole);
      checkedFlow(data.flow, whole);
    }
    results.set(path, text ?? blob);
  }
  return results;
}

async function flowIn(bundle: Bundle, id: string): Promise<BundledFlow> {
  const flow = parseAsWritten((await textAt(bundle, layout.flowPath(id))) ?? '', layout.flowPath(id));
  const stamps = parsed<Record<string, { stamp?: string }>>(await textAt(bundle, layout.manifestPath(id)));
  const files = below(bundle, layout.flowFolder(id)).flatMap(([path, blob]) => {
    const name = filesOf(flow).find((one) => layout.dataPath(one) === path) ?? layout.dataName(path);
    return name === undefined ? [] : { name, blob, stamp: stamps?.[path]?.stamp };
  });
  return { id, flow, files, results: await resultsIn(bundle, id) };
}

export async function contentsOf(bundle: Bundle, name: string): Promise<{ flows: BundledFlow[]; library: Library }> {
  const version = parsed<{ version: number }>(await textAt(bundle, layout.PROJECT_FILE))?.version;
  if (version === undefined) throw notAnExport(name);
  if (version > layout.PROJECT_VERSION) throw laterSluice(name);
  const outside = [...bundle.keys()].find((path) => /^[\\/]|(^|[\\/])\.\.([\\/]|$)/.test(path));
  if (outside !== undefined)
    throw new SluiceError({ cause: `${name} holds ${outside}, which leads out of it.`, remedy: 'Export it again.' });
  const flows: BundledFlow[] = [];
  for (const [path] of below(bundle, layout.FLOWS)) {
    const [id = '', ...rest] = path.split('/');
    if (rest.join('/') === layout.FLOW_FILE) flows.push(await flowIn(bundle, id));
  }
  const scripts: Library['scripts'] = [];
  for (const [path] of below(bundle, layout.SCRIPTS)) {
    const module = /^(\w+)\.py$/.exec(path)?.[1];
    if (module) scripts.push({ module, source: (await textAt(bundle, layout.scriptPath(module))) ?? '' });
  }
  return { flows, library: { ...parseLibrary(await textAt(bundle, layout.LIBRARY), layout.LIBRARY), scripts } };
}
