import type { Flow } from '../flow/flow';
import { neededFiles } from '../flow/source-files';
import { store } from './active.browser';
import type { FlowRecord, HeldFile } from './records';
import { newFlowId } from './store';

/** Stores `flow` as a new flow. Its files come from `unstored`, else from the flow `from`. */
export async function copyFlow(
  from: string,
  flow: Flow,
  unstored: HeldFile[],
): Promise<Pick<FlowRecord, 'id' | 'flow' | 'revision'>> {
  const id = newFlowId(flow);
  const revision = (await store.saveFlow(id, flow, 0)) ?? 0;
  try {
    const held = [...unstored.map(({ name }) => name), ...(await store.fileNames(from))];
    const names = neededFiles(flow, held);
    const stored = await store.readFiles(from, names);
    const files = names.flatMap((name, i) => unstored.find((other) => other.name === name) ?? stored[i] ?? []);
    await store.saveFiles(files.map(({ name, stamp, blob, copy }) => ({ flowId: id, name, stamp, blob, copy })));
  } catch (error) {
    await store.purgeFlow(id).catch(() => undefined);
    throw error;
  }
  return { id, flow, revision };
}
