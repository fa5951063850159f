import type { Flow } from '../../flow/flow';
import { filesAmong, filesOf, isPattern } from '../../flow/source-files';
import type { HeldFile } from '../../workspace/records';
import { notifyOf } from '../ui/notices';
import { editFlow, useFlow } from './flow-store';
import { heldFile, holdFiles, releaseFiles } from './open-flow';
import { select, show } from './view-store';

/** What the browser is to hold under each name: a file, or nothing. */
type Holding = Map<string, HeldFile | undefined>;

interface Swap {
  before: Flow;
  was: Promise<Holding>;
  now: Holding;
}

/** The edits that changed what a flow's names and patterns find, by the flow that they led to. */
const swaps = new WeakMap<Flow, Swap>();

async function hold(holding: Holding, after?: Promise<unknown>): Promise<void> {
  const gone = [...holding].flatMap(([name, file]) => (file ? [] : name));
  await Promise.all([
    holdFiles(
      [...holding.values()].filter((file) => file !== undefined),
      after,
    ),
    releaseFiles(gone),
  ]);
}

// A flow knows its files only by name, so undo and redo must swap the bytes themselves.
useFlow.subscribe(({ id, flow }, previous) => {
  const [redone, undone] = [swaps.get(flow), swaps.get(previous.flow)];
  const restore = async (holding: Holding): Promise<unknown> => useFlow.getState().id === id && hold(holding);
  if (flow === previous.flow) return;
  if (redone?.before === previous.flow) redone.was.then(() => restore(redone.now)).catch(notifyOf);
  else if (undone?.before === flow) undone.was.then(restore).catch(notifyOf);
});

/** Gives the open flow files, or takes those without bytes away, and makes the edit that goes with it, as one step for undo. */
export async function putFiles(
  blobs: readonly (readonly [name: string, blob?: Blob])[],
  edit: (flow: Flow) => Flow,
  node: string,
): Promise<void> {
  const { flow: before, files } = useFlow.getState();
  const now: Holding = new Map(blobs.map(([name, blob]) => [name, blob && { name, stamp: crypto.randomUUID(), blob }]));
  const found = new Set(filesAmong(filesOf(before).filter(isPattern), [...now.keys()]));
  const swapped = [...now.keys()].filter((name) => Object.hasOwn(files, name) || found.has(name));
  const was = Promise.all(swapped.map(async (name) => [name, await heldFile(name)] as const));
  // The old bytes must be in hand before they are overwritten, or an undo would bring back the new ones.
  const stored = hold(now, swapped.length > 0 ? was : undefined);
  const after = swapped.length > 0 ? { ...edit(before) } : edit(before);
  editFlow(() => after);
  if (swapped.length > 0) swaps.set(after, { before, was: was.then((all) => new Map(all)), now });
  select(node);
  show({ table: 'rows', node });
  await stored;
}
