import { SluiceError } from '../../errors/sluice-error';
import { emptyFlow, FLOW_VERSION } from '../../flow/flow';
import { project, store, storeNoun } from '../../workspace/active.browser';
import { markOpen, tidyUnlessOpen } from '../../workspace/flows.browser';
import type { HeldFile } from '../../workspace/records';
import { newFlowId, type StoredFlow } from '../../workspace/store';
import { notify, notifyOf } from '../ui/notices';
import { useCopies } from './copies';
import { Draft, useUnsaved } from './draft';
import { useFlow } from './flow-store';
import { designerOf, HOME, navigate, useRoute } from './route';
import { refuseForStorage } from './storage-problem';
import { followStored } from './stored';
import { useView } from './view-store';

let open: { draft: Draft; close: () => void } | undefined;

/** Replaces the flow by other means than an edit, so there is nothing to undo. */
function showFlow(state: Partial<ReturnType<typeof useFlow.getState>>): void {
  useFlow.setState(state);
  useFlow.temporal.getState().clear();
}

function stampsOf(draft: Draft, stored: Record<string, string>): Record<string, string> {
  return { ...stored, ...Object.fromEntries([...draft.files].map(([name, { stamp }]) => [name, stamp])) };
}

function followStorage(draft: Draft, { record, stamps, copies = {} }: StoredFlow): void {
  if (record?.deletedAt !== undefined && draft.isSaved) {
    notify({
      text: `${record.flow.name} was deleted ${project ? 'elsewhere' : 'in another tab'}. You can restore it from Recently deleted.`,
    });
    return navigate(HOME, 'replace');
  }
  if (record && record.flow.version <= FLOW_VERSION && draft.follow(record)) showFlow({ flow: draft.flow });
  if (JSON.stringify(copies) !== JSON.stringify(useCopies.getState())) useCopies.setState(copies, true);
  const known = useFlow.getState().files;
  const files = stampsOf(draft, { ...known, ...stamps });
  if (Object.entries(files).some(([name, stamp]) => known[name] !== stamp)) useFlow.setState({ files });
}

function closeFlow(): void {
  open?.close();
  open = undefined;
  useCopies.setState({}, true);
}

/** Takes in at once what the engine has just stored, so that it does not arrive later as if it were an edit. */
export async function noticeCopies(): Promise<void> {
  const { draft } = open ?? {};
  const stored = draft && (await store.readFlow(draft.id).catch(() => undefined));
  if (stored && open?.draft === draft) followStorage(draft, stored);
}

function openDraft(draft: Draft, stamps: Record<string, string>): void {
  closeFlow();
  const unmark = markOpen(draft.id);
  useView.setState(useView.getInitialState(), true);
  showFlow({ id: draft.id, flow: draft.flow, files: stampsOf(draft, stamps) });
  const stopSaving = useFlow.subscribe(({ flow }) => void (flow !== draft.flow && draft.save(flow)));
  // Storage that cannot be read cannot be written either, and the save state says so.
  const stopFollowing = followStored(
    () => store.readFlow(draft.id),
    (stored) => followStorage(draft, stored),
  );
  const close = (): void => {
    stopSaving();
    stopFollowing();
    unmark();
  };
  open = { draft, close };
}

function moveToCopy(original: Draft, copy: Draft): void {
  const text = `${project ? 'Someone else' : 'Another tab'} changed this flow at the same time. That version stays as it is, and yours is now the flow ${copy.flow.name}.`;
  notify({ text, isProblem: true });
  if (open?.draft !== original) return;
  openDraft(copy, useFlow.getState().files);
  navigate({ ...useRoute.getState(), flowId: copy.id }, 'replace');
}

function storedDraft({ record }: StoredFlow): Draft {
  if (!record) {
    const cause = `This ${storeNoun()} does not hold that flow.`;
    throw new SluiceError({ cause, remedy: 'To bring a flow from elsewhere, save it as a file there, and open that.' });
  }
  const { name, version } = record.flow;
  if (record.deletedAt !== undefined) {
    throw new SluiceError({ cause: `${name} was deleted.`, remedy: 'You can restore it from Recently deleted.' });
  }
  if (version > FLOW_VERSION) {
    const cause = `${name} was saved by a later Sluice, as version ${version}.`;
    throw new SluiceError({ cause, remedy: 'Open it with that one. The flow has not been changed.' });
  }
  return new Draft(record.id, record, moveToCopy);
}

async function openRoute(): Promise<void> {
  const { flowId } = useRoute.getState();
  if (flowId === open?.draft.id) return;
  closeFlow();
  showFlow({ id: '', flow: emptyFlow('Untitled'), files: {} });
  if (flowId === undefined) return;
  const isWanted = (): boolean => !open && useRoute.getState().flowId === flowId;
  const unsaved = useUnsaved.getState()[flowId]?.draft;
  await tidyUnlessOpen(flowId);
  try {
    const stored = await store.readFlow(flowId).catch(unsaved ? (): StoredFlow => ({ stamps: {} }) : refuseForStorage);
    if (isWanted()) openDraft(unsaved ?? storedDraft(stored), stored.stamps);
  } catch (error) {
    notifyOf(error);
    if (isWanted()) navigate(HOME, 'replace');
  }
}

/** Keeps the flow that the address names open, and saved. */
export function followRoute(): void {
  useRoute.subscribe(() => void openRoute());
  void openRoute();
  addEventListener('beforeunload', (event) => {
    if (Object.keys(useUnsaved.getState()).length > 0) event.preventDefault();
  });
}

/** Opens a flow that is new to the workspace. It opens even where it cannot be stored. */
export function startFlow(flow = emptyFlow('Untitled')): void {
  const draft = new Draft(newFlowId(flow), { flow, revision: 0 }, moveToCopy);
  openDraft(draft, {});
  void draft.save();
  navigate(designerOf(draft.id));
  // Without it, a browser that is short of space may clear the workspace unasked.
  if (!project) void navigator.storage.persist();
}

function openedDraft(): Draft {
  if (!open) throw new Error('no flow is open');
  return open.draft;
}

/** Gives the open flow files. They can be used at once; a failure to store one shows in the save state. */
export async function holdFiles(given: readonly HeldFile[], after?: Promise<unknown>): Promise<void> {
  const stored = openedDraft().addFiles(given, after);
  const stamps = Object.fromEntries(given.map(({ name, stamp }) => [name, stamp]));
  useFlow.setState(({ files }) => ({ files: { ...files, ...stamps } }));
  await stored;
}

/** Only this takes a file out of a source whose pattern finds it. */
export async function releaseFiles(names: readonly string[]): Promise<void> {
  if (names.length === 0) return;
  const draft = openedDraft();
  await draft.removeFiles(names);
  if (open?.draft !== draft) return;
  const kept = Object.entries(useFlow.getState().files).filter(([name]) => !names.includes(name));
  useFlow.setState({ files: Object.fromEntries(kept) });
}

export async function heldFile(name: string): Promise<HeldFile | undefined> {
  const { id, files } = openedDraft();
  return files.get(name) ?? store.readFile(id, name);
}
