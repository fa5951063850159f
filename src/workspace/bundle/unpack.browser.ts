import { chunksIn, writeFile } from '../../files/chunks';
import type { BrowserDisk } from '../../files/disk.browser';
import { OWN } from '../../run/workspace/layout';
import type { Change } from '../../run/workspace/workspace';
import { runLock } from '../entries.browser';
import { forgetConsent } from '../flows.browser';
import { type Library, newFlowId, type Store } from '../store';
import type { Bundle } from './bundle';
import { type BundledFlow, contentsOf } from './contents';

export interface ImportedBundle {
  flows: { id: string; name: string }[];
  /** The services, rules and scripts that were left out, since others have their names here. */
  leftOut: string[];
}

const AT_A_TIME = 50;

async function storeResults(
  store: Store,
  id: string,
  results: BundledFlow['results'],
  renamed: Map<unknown, string>,
  disk: BrowserDisk,
): Promise<void> {
  const changes: Change[] = [];
  const anew = (key: string, value: unknown): unknown =>
    key === 'flowId' ? id : typeof value === 'string' ? (renamed.get(value) ?? value) : value;
  for (const [path, given] of [...results].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const content =
      typeof given === 'string'
        ? path.startsWith(OWN)
          ? JSON.stringify(JSON.parse(given, anew))
          : given
        : await writeFile(disk, path, async (writer) => {
            for await (const chunk of chunksIn(given.stream())) writer.write(chunk);
          });
    if (changes.push({ path, content }) === AT_A_TIME) await store.commit(id, changes.splice(0), 'An import', disk);
  }
  if (changes.length > 0) await store.commit(id, changes, 'An import', disk);
}

/** It never takes the place of a flow that is there. Its files get new stamps, since a zip can claim any. */
async function storeFlow(
  store: Store,
  bundled: BundledFlow,
  disk: BrowserDisk,
): Promise<ImportedBundle['flows'][number]> {
  const isTaken = await store.readFlow(bundled.id).then(
    async ({ record }) => record !== undefined || (await store.paths(bundled.id)).length > 0,
    () => true,
  );
  const flow = isTaken ? { ...bundled.flow, name: `${bundled.flow.name} (imported)` } : bundled.flow;
  const id = isTaken ? newFlowId(flow) : bundled.id;
  const files = bundled.files.map(({ name, blob }) => ({ flowId: id, name, blob, stamp: crypto.randomUUID() }));
  const stamps = new Map<unknown, string>(files.map(({ stamp }, i) => [bundled.files[i]?.stamp, stamp]));
  await forgetConsent(id);
  await store.saveFlow(id, flow, 0);
  try {
    await store.saveFiles(files);
    await navigator.locks.request(runLock(id), () =>
      store.hold(id, () => storeResults(store, id, bundled.results, stamps, disk)),
    );
  } catch (error) {
    await store.purgeFlow(id).catch(() => undefined);
    throw error;
  }
  return { id, name: flow.name };
}

function addTo(own: Library, given: Library): string[] {
  function add<T>(
    mine: T[],
    theirs: T[],
    nameOf: (one: T) => string,
    textOf: (one: T) => unknown = JSON.stringify,
  ): string[] {
    return theirs.flatMap((one) => {
      const namesake = mine.find((other) => nameOf(other).toLowerCase() === nameOf(one).toLowerCase());
      if (!namesake) mine.push(one);
      return namesake && textOf(namesake) !== textOf(one) ? nameOf(one) : [];
    });
  }
  add(own.rules, given.rules, ({ id }) => id);
  return [
    ...add(own.services, given.services, ({ name }) => name),
    ...add(own.serviceRules, given.serviceRules, ({ name }) => name),
    ...add(
      own.scripts,
      given.scripts,
      ({ module }) => `${module}.py`,
      ({ source }) => source,
    ),
  ];
}

/** Each flow comes in whole, or not at all. `name` is the bundle's, for a refusal. */
export async function unpack(store: Store, bundle: Bundle, name: string, disk: BrowserDisk): Promise<ImportedBundle> {
  const contents = await contentsOf(bundle, name);
  const flows: ImportedBundle['flows'] = [];
  for (const flow of contents.flows) flows.push(await storeFlow(store, flow, disk));
  return { flows, leftOut: await store.editLibrary((library) => addTo(library, contents.library)) };
}
