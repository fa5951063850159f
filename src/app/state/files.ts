import { SluiceError } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { addNode, freshName, setFields } from '../../flow/edits';
import type { Flow } from '../../flow/flow';
import type { FlowNode } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import type { SourceNode } from '../../nodes/source';
import { filesOf } from '../../workspace/flows.browser';
import { engine } from '../engine/client';
import { notify, notifyOf } from '../ui/notices';
import type { HeldFile } from './draft';
import { freshFileName, meansFile, missingFiles, pairedFiles, stemOf, subjectOf } from './file-names';
import { editFlow, useFlow } from './flow-store';
import { heldFile, holdFile } from './open-flow';
import { select, show } from './view-store';

interface Swap {
  before: Flow;
  was: Promise<HeldFile | undefined>;
  now: HeldFile;
}

/** The edits that put a file in the place of another of its name, by the flow that they led to. */
const swaps = new WeakMap<Flow, Swap>();

// A flow knows its files only by name, so undo and redo must swap the bytes themselves.
useFlow.subscribe(({ id, flow }, previous) => {
  const [redone, undone] = [swaps.get(flow), swaps.get(previous.flow)];
  const hold = (file?: HeldFile): void => void (file && useFlow.getState().id === id && holdFile(file));
  if (redone?.before === previous.flow) redone.was.then(() => hold(redone.now), notifyOf);
  else if (undone?.before === flow) undone.was.then(hold, notifyOf);
});

/** Gives the open flow a file and makes the edit that uses it, as one step for undo. */
async function putFile(name: string, blob: Blob, edit: (flow: Flow) => Flow, node: string): Promise<void> {
  const { flow: before, files } = useFlow.getState();
  const was = Object.hasOwn(files, name) ? heldFile(name) : undefined;
  const now = { name, stamp: crypto.randomUUID(), blob };
  const stored = holdFile(now);
  const after = was ? { ...edit(before) } : edit(before);
  editFlow(() => after);
  if (was) swaps.set(after, { before, was, now });
  select(node);
  show({ table: 'rows', node });
  await stored;
}

const sourcesOf = (flow: Flow): SourceNode[] => flow.nodes.filter((node) => hasRole(node, 'source'));

/** Adds a source that reads `file`, whatever other sources wait for. */
export function addSource(file: File, read?: SourceNode['read']): Promise<void> {
  const { flow } = useFlow.getState();
  const name = freshFileName(file.name, filesOf(flow));
  // A second delivery beside the first is told apart by its date.
  const isNew = freshName(flow, subjectOf(name)) === subjectOf(name);
  const node: FlowNode = {
    name: freshName(flow, isNew ? subjectOf(name) : stemOf(name)),
    kind: 'source',
    file: name,
    ...(read && { read }),
  };
  return putFile(name, file, (current) => addNode(current, node), node.name);
}

async function giveFile(file: File, source: SourceNode): Promise<void> {
  const { id, flow, files } = useFlow.getState();
  const keptName = source.file !== undefined && meansFile(source.file, file.name) ? source.file : undefined;
  const name = keptName ?? freshFileName(file.name, filesOf(flow));
  // Sheets of one workbook belong together: this month's orders must not meet last month's customers.
  const follows = (other: SourceNode): boolean =>
    other.read?.sheet !== source.read?.sheet || !Object.hasOwn(files, source.file ?? '');
  const readers = sourcesOf(flow).filter(
    (other) => other === source || (source.file && other.file === source.file && follows(other)),
  );
  const edit = (current: Flow): Flow =>
    keptName ? current : readers.reduce((next, reader) => setFields(next, reader.name, { file: name }), current);
  const [replaced, replacedAt] = [source.file === undefined ? undefined : heldFile(source.file), Date.now()];
  await putFile(name, file, edit, source.name);
  // The new file is stored first, and gets what room there is.
  const affected = keptName ? sourcesOf(flow).filter((other) => other.file === keptName) : readers;
  replaced?.then((held) => held && engine().keepReplaced({ id, flow }, affected, held, replacedAt)).catch(console.warn);
}

function waitingSource(file: File): SourceNode | undefined {
  const { flow, files } = useFlow.getState();
  const paths = missingFiles(flow, files).filter((path) => meansFile(path, file.name));
  if (paths.length > 1) {
    const cause = `${file.name} could be ${listed(paths, 'or')}.`;
    throw new SluiceError({ cause, remedy: 'Drop it on the source that it belongs to.' });
  }
  return sourcesOf(flow).find((source) => (paths[0] ? source.file === paths[0] : !source.file));
}

/**
 * With `source`, the file takes the place of that source's, and the rules stay. Without, it goes to a source that
 * waits for it, or else to a new one. A refusal, or a failure to store it, is shown to the user here.
 */
export async function attachFile(file: File, source?: string): Promise<void> {
  const sources = sourcesOf(useFlow.getState().flow);
  try {
    const receiver = sources.find(({ name }) => name === source) ?? waitingSource(file);
    if (receiver) return await giveFile(file, receiver);
    const namesake = sources.find((other) => other.file === file.name);
    if (namesake) {
      notify({ text: `${file.name} was added as a second source. To replace the first, drop it on that source.` });
    }
    await addSource(file);
  } catch (error) {
    notifyOf(error);
  }
}

/** Gives the open flow several files. One of another name than a missing file's takes its place, if that is clear. */
export async function attachFiles(files: readonly File[]): Promise<void> {
  const { flow, files: held } = useFlow.getState();
  const missing = missingFiles(flow, held);
  const isKnown = ({ name }: File): boolean => filesOf(flow).some((path) => meansFile(path, name));
  const wanted = missing.filter((path) => !files.some(({ name }) => meansFile(path, name)));
  const strangers = files.filter((file) => !isKnown(file)).map(({ name }) => name);
  const pairs = pairedFiles(wanted, strangers);
  const unplaced = wanted.filter((path) => ![...pairs.values()].includes(path));
  const attach = async (file: File): Promise<void> => {
    const path = pairs.get(file.name);
    if (path !== undefined) {
      notify({ text: `${file.name} is read in the place of ${path}.` });
      return attachFile(file, sourcesOf(flow).find((source) => source.file === path)?.name);
    }
    if (isKnown(file) || unplaced.length === 0) return attachFile(file);
    const cause = `${file.name} was left out, since it is not clear whether it is ${listed(unplaced, 'or')}.`;
    notifyOf(new SluiceError({ cause, remedy: 'Drop it on the source that it belongs to.' }));
  };
  await Promise.all(files.map(attach));
}
