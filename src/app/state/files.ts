import { SluiceError } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { addNode, freshName, setFields } from '../../flow/edits';
import type { Flow } from '../../flow/flow';
import { entriesOf, filesAmong, filesOf, isPattern, stampOf } from '../../flow/source-files';
import type { FlowNode } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import type { SourceNode } from '../../nodes/source';
import { engine } from '../engine/client';
import { askIfOneTable, askWhereFilesGo } from '../inspector/source/FileQuestions';
import { notify, notifyOf } from '../ui/notices';
import { putFiles } from './file-edits';
import { baseName, freshFileName, meansFile, missingFiles, pairedFiles, stemOf, subjectOf } from './file-names';
import { addFileSet, byColumns, changeFiles, columnsOfSource, filesIn, namesakesIn } from './file-sets';
import { useFlow } from './flow-store';
import { heldFile } from './open-flow';
import { offer, offerUndo } from './undo-offer';

const sourcesOf = (flow = useFlow.getState().flow): SourceNode[] =>
  flow.nodes.filter((node) => hasRole(node, 'source'));
const sourceNamed = (name?: string): SourceNode | undefined =>
  sourcesOf().find((source) => source.name === name && !source.connection);
const namesOf = (files: readonly File[]): string[] => files.map(({ name }) => name);

function freshNameFor({ name }: File): string {
  const { flow, files } = useFlow.getState();
  return freshFileName(name, filesAmong(filesOf(flow), Object.keys(files)));
}

/** Adds a source that reads `file`, whatever other sources wait for. */
export function addSource(file: File, read?: SourceNode['read']): Promise<void> {
  const { flow } = useFlow.getState();
  const name = freshNameFor(file);
  // A second delivery beside the first is told apart by its date.
  const isNew = freshName(flow, subjectOf(name)) === subjectOf(name);
  const node: FlowNode = {
    name: freshName(flow, isNew ? subjectOf(name) : stemOf(baseName(name))),
    kind: 'source',
    file: name,
    ...(read && { read }),
  };
  return putFiles([[name, file]], (current) => addNode(current, node), node.name);
}

/** The one file of a source. */
async function giveFile(file: File, source: SourceNode): Promise<void> {
  const { id, flow, files } = useFlow.getState();
  const keptName = source.file !== undefined && meansFile(source.file, file.name) ? source.file : undefined;
  const name = keptName ?? freshNameFor(file);
  // Sheets of one workbook belong together: this month's orders must not meet last month's customers.
  const follows = (other: SourceNode): boolean =>
    other.read?.sheet !== source.read?.sheet || !Object.hasOwn(files, source.file ?? '');
  const readers = sourcesOf(flow).filter(
    (other) => other === source || (source.file && other.file === source.file && follows(other)),
  );
  const edit = (current: Flow): Flow =>
    keptName ? current : readers.reduce((next, reader) => setFields(next, reader.name, { file: name }), current);
  const [replaced, replacedAt] = [source.file === undefined ? undefined : heldFile(source.file), Date.now()];
  const stored = putFiles([[name, file]], edit, source.name);
  if (!keptName && readers.length === 1 && stampOf(source, files)) {
    const values = { file: undefined, files: [source.file, name] };
    const run = (): void => void putFiles([], (now) => setFields(now, source.name, values), source.name);
    offer(`${source.name} now reads ${name} in the place of ${source.file}.`, { label: 'Read both', run });
  }
  await stored;
  // The new file is stored first, and gets what room there is.
  const affected = keptName ? sourcesOf(flow).filter((other) => other.file === keptName) : readers;
  replaced?.then((held) => held && engine().keepReplaced({ id, flow }, affected, held, replacedAt)).catch(console.warn);
}

/** Each becomes a source, unless it is one of several that the user wants read as one. */
async function addSources(files: readonly File[], mayJoin = true): Promise<void> {
  const { id } = useFlow.getState();
  const sets = mayJoin ? sourcesOf().filter((source) => source.files) : [];
  const stored: Promise<void>[] = [];
  for (const group of files.length + sets.length > 1 ? await byColumns(files) : [{ files: [...files] }]) {
    let home: SourceNode | undefined;
    for (const set of sets) if (group.columns && group.columns === (await columnsOfSource(set.name))) home ??= set;
    const isOne = !home && group.files.length > 1 && (await askIfOneTable(namesOf(group.files)));
    if (useFlow.getState().id !== id) break;
    const beside = files.filter((file) => !group.files.includes(file));
    if (home) await giveFiles(group.files, sourceNamed(home.name) ?? home);
    else if (isOne) stored.push(addFileSet(group.files, beside));
    else if (isOne === false) stored.push(...group.files.map((file) => addSecond(file)));
  }
  await Promise.all(stored);
}

function addSecond(file: File): Promise<void> {
  if (sourcesOf().some((other) => other.file === file.name))
    notify({ text: `${file.name} was added as a second source. To replace the first, drop it on that source.` });
  return addSource(file);
}

/** Files that are meant for this source. It asks only where they could be more files or newer ones. */
async function giveFiles(files: readonly File[], source: SourceNode): Promise<void> {
  const [only] = files;
  if (only && files.length === 1 && !source.files) return giveFile(only, source);
  const { id, files: held } = useFlow.getState();
  const had = filesIn(source);
  if (!stampOf(source, held)) return changeFiles(source, files, source.files ? [] : had);
  const known = namesakesIn(source, files);
  const added = files.filter((_, i) => known[i] === undefined);
  if (added.length === 0) {
    const replaced = known.flatMap((name = '') => (Object.hasOwn(held, name) ? name : []));
    const stored = changeFiles(source, files);
    if (replaced.length > 0) offerUndo(`Replaced ${listed(replaced, 'and', 3)} in ${source.name}.`);
    return stored;
  }
  const columns = await columnsOfSource(source.name);
  const odd = (await byColumns(added, source.read)).filter((group) => columns && group.columns !== columns);
  const arrival = { had, names: namesOf(files), odd: odd.flatMap((group) => namesOf(group.files)) };
  const without = await askWhereFilesGo({ source: source.name, ...arrival });
  if (!without || useFlow.getState().id !== id) return undefined;
  return without === 'apart' ? addSources(files, false) : changeFiles(source, files, without);
}

/** The source that lacks a file of this name, or one of whose patterns finds nothing but would find it. */
function waitingSource(file: File, missing: readonly string[]): SourceNode | undefined {
  const meant = missing.filter((path) => meansFile(path, file.name));
  const named = meant.filter((path) => !isPattern(path));
  const paths = named.length > 0 ? named : meant;
  const sources = paths.flatMap((path) => sourcesOf().find((source) => entriesOf(source).includes(path)) ?? []);
  if (paths.length > 1 && (named.length > 1 || new Set(sources).size > 1)) {
    const cause = `${file.name} could be ${listed(paths, 'or')}.`;
    throw new SluiceError({ cause, remedy: 'Drop it on the source that it belongs to.' });
  }
  return sources[0];
}

/** Each file goes to a source that waits for it. One of another name takes a missing file's place, if that is clear. */
async function placeFiles(files: readonly File[]): Promise<void> {
  const { flow, files: held } = useFlow.getState();
  const [entries, missing] = [filesOf(flow), missingFiles(flow, held)];
  const isKnown = ({ name }: File): boolean => entries.some((path) => meansFile(path, name));
  const readerOf = (path?: string): SourceNode | undefined => sourcesOf().find(({ file }) => path && file === path);
  const wanted = missing.filter((path) => readerOf(path) && !files.some(({ name }) => meansFile(path, name)));
  const pairs = pairedFiles(wanted, namesOf(files.filter((file) => !isKnown(file))));
  const unplaced = wanted.filter((path) => ![...pairs.values()].includes(path));
  const blanks = sourcesOf().filter((source) => entriesOf(source).length === 0 && !source.connection);
  const receiverOf = (file: File): SourceNode | undefined => {
    const path = pairs.get(file.name);
    if (path !== undefined) notify({ text: `${file.name} is read in the place of ${path}.` });
    else if (!isKnown(file) && unplaced.length > 0) {
      const cause = `${file.name} was left out, since it is not clear whether it is ${listed(unplaced, 'or')}.`;
      throw new SluiceError({ cause, remedy: 'Drop it on the source that it belongs to.' });
    }
    return readerOf(path) ?? waitingSource(file, missing) ?? blanks.shift();
  };
  const given = new Map<SourceNode | undefined, File[]>();
  for (const file of files) {
    try {
      const receiver = receiverOf(file);
      given.set(receiver, [...(given.get(receiver) ?? []), file]);
    } catch (error) {
      notifyOf(error);
    }
  }
  await Promise.all([...given].map(([source, own]) => (source ? giveFiles(own, source) : addSources(own))));
}

/**
 * With `source`, the files are that source's, and the rules stay. Without, or where some of several are named by other
 * sources, they find their own. A refusal, or a failure to store one, is shown to the user here.
 */
export async function attachFiles(files: readonly File[], source?: string): Promise<void> {
  const receiver = sourceNamed(source);
  const elsewhere = sourcesOf()
    .flatMap((other) => (other === receiver ? [] : entriesOf(other)))
    .filter((entry) => !isPattern(entry));
  const isMixed = files.length > 1 && files.some(({ name }) => elsewhere.some((path) => meansFile(path, name)));
  if (files.length > 0) await (receiver && !isMixed ? giveFiles(files, receiver) : placeFiles(files)).catch(notifyOf);
}
