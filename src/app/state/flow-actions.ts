import { SluiceError } from '../../errors/sluice-error';
import type { Flow } from '../../flow/flow';
import { store } from '../../workspace/active.browser';
import { copyFlow } from '../../workspace/copy-flow.browser';
import type { FlowRef } from '../engine/requests';
import { notify, notifyOf } from '../ui/notices';
import { useUnsaved } from './draft';
import { editFlow, useFlow } from './flow-store';
import { designerOf, HOME, navigate } from './route';
import { refuseForStorage, storageProblem } from './storage-problem';

const attempt = (work: Promise<unknown>): void => void work.catch(refuseForStorage).catch(notifyOf);

export function saveAsFile(flow: Flow): void {
  import('../sharing/SaveDialog').then(({ saveOrAsk }) => saveOrAsk(flow)).catch(notifyOf);
}

export function exportAsContract(flow: Flow): void {
  import('../contracts/save-contract').then(({ saveContract }) => saveContract(flow)).catch(notifyOf);
}

async function renameStored(id: string, name: string): Promise<void> {
  const { record } = await store.readFlow(id);
  if (record && !(await store.saveFlow(id, { ...record.flow, name }, record.revision))) await renameStored(id, name);
}

export function rename(id: string, name: string): void {
  if (id === useFlow.getState().id) editFlow((flow) => ({ ...flow, name }));
  else attempt(renameStored(id, name));
}

async function openCopy({ id, flow }: FlowRef): Promise<void> {
  const unstored = [...(useUnsaved.getState()[id]?.draft.files.values() ?? [])];
  navigate(designerOf((await copyFlow(id, { ...flow, name: `${flow.name} copy` }, unstored)).id));
}

export const duplicate = (original: FlowRef): void => attempt(openCopy(original));

export const restore = (id: string): void => attempt(store.setDeleted(id, false));

export function saveAgain(): void {
  for (const { draft } of Object.values(useUnsaved.getState())) void draft.retry();
}

export function deleteForGood(id: string): void {
  useUnsaved.getState()[id]?.draft.discard();
  attempt(store.purgeFlow(id).then(saveAgain));
}

export async function deleteWithUndo({ id, flow }: FlowRef): Promise<void> {
  if (id === useFlow.getState().id) navigate(HOME);
  try {
    const { problem } = useUnsaved.getState()[id] ?? {};
    if (problem) throw new SluiceError(problem);
    await store.setDeleted(id, true);
    notify({ text: `${flow.name} was deleted.`, action: { label: 'Undo', run: () => restore(id) } });
  } catch (error) {
    const text = `${storageProblem(error).cause} ${flow.name} can only be deleted without a way back.`;
    notify({ text, isProblem: true, action: { label: 'Delete for good', run: () => deleteForGood(id) } });
  }
}
