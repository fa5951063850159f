// Sources that read several files as one table.
import { SluiceError } from '../../errors/sluice-error';
import { counted, formatCount } from '../../errors/wording';
import { nameKey } from '../../expression/column';
import { isMatch, MOST_FILES } from '../../files/patterns';
import type { Preview } from '../../files/table';
import { addNode, freshName, setFields } from '../../flow/edits';
import { entriesOf, filesAmong, filesOf, isPattern } from '../../flow/source-files';
import type { SourceNode } from '../../nodes/source';
import { engine } from '../engine/client';
import { notify, withdraw } from '../ui/notices';
import { putFiles } from './file-edits';
import { baseName, entriesFor, freshFileName, meansFile, namesakes, placeFor, sharedSubject } from './file-names';
import { useFlow } from './flow-store';
import { previewOf } from './preview';

const [TELLING_EVERY, AT_A_TIME] = [700, 8];

/** Equal for two tables whose columns agree, in whatever order. */
const signatureOf = (headers: readonly string[]): string => JSON.stringify(headers.map(nameKey).toSorted());

export const columnsOfSource = (name: string): Promise<string | undefined> =>
  previewOf(name).then(
    ({ headers }) => signatureOf(headers),
    () => undefined,
  );

export interface AlikeFiles {
  files: File[];
  /** As `columnsOfSource` gives them. A file that cannot be read has none, and stands alone: its source will say why. */
  columns?: string;
}

/** Reads the files' first rows. A long wait shows how far it is, and can be cancelled. */
async function previewsOf(files: readonly File[], read: SourceNode['read']): Promise<(Preview | undefined)[]> {
  const [previews, cancel] = [[] as (Preview | undefined)[], new AbortController()];
  const previewOfFile = (file: File): Promise<Preview | undefined> =>
    engine()
      .previewFile(file, read)
      .catch(() => undefined);
  let text = '';
  const timer = setInterval(() => {
    withdraw(text);
    text = `Comparing columns: ${formatCount(previews.length)} of ${counted(files.length, 'file')}`;
    notify({ text, action: { label: 'Cancel', run: () => cancel.abort() } });
  }, TELLING_EVERY);
  try {
    while (previews.length < files.length) {
      const next = files.slice(previews.length, previews.length + AT_A_TIME);
      previews.push(...(await Promise.all(next.map(previewOfFile))));
      cancel.signal.throwIfAborted();
    }
    return previews;
  } finally {
    clearInterval(timer);
    withdraw(text);
  }
}

/** The files in groups whose columns agree. */
export async function byColumns(files: readonly File[], read?: SourceNode['read']): Promise<AlikeFiles[]> {
  if (files.length > MOST_FILES) {
    const cause = `These are ${counted(files.length, 'file')}, and a source reads at most ${formatCount(MOST_FILES)}.`;
    throw new SluiceError({ cause, remedy: 'Drop fewer.' });
  }
  const previews = await previewsOf(files, read);
  const groups = new Map<string | File, AlikeFiles>();
  for (const [i, file] of files.entries()) {
    const columns = previews[i] && signatureOf(previews[i].headers);
    const group = groups.get(columns ?? file) ?? { files: [], columns };
    group.files.push(file);
    groups.set(columns ?? file, group);
  }
  return [...groups.values()];
}

export const filesIn = (source: SourceNode, held = useFlow.getState().files): string[] =>
  filesAmong(entriesOf(source), Object.keys(held));

/** For each file, the one of the source's whose place it takes, if any. */
export const namesakesIn = (source: SourceNode, files: readonly File[]): (string | undefined)[] =>
  namesakes(
    filesIn(source),
    files.map(({ name }) => name),
    useFlow.getState().files,
  );

function freshNames(wanted: readonly string[]): string[] {
  const { flow, files } = useFlow.getState();
  const taken = filesAmong(filesOf(flow), Object.keys(files));
  return wanted.map((name) => taken[taken.push(freshFileName(name, taken)) - 1] ?? name);
}

/** Adds one source for all of `files`. `beside` are those that came with them, and that it must not read. */
export function addFileSet(files: readonly File[], beside: readonly File[]): Promise<void> {
  const { flow, files: held } = useFlow.getState();
  const names = freshNames(files.map(({ name }) => name));
  const others = [...Object.keys(held), ...filesOf(flow), ...beside.map(({ name }) => name)];
  const node = {
    name: freshName(flow, sharedSubject(names) ?? 'files'),
    kind: 'source',
    files: entriesFor(names, others),
  };
  const blobs = names.map((name, i) => [name, files[i]] as const);
  return putFiles(blobs, (current) => addNode(current, node), node.name);
}

/** Gives a source more files, and takes those named in `without` out of it. A file takes the place of its namesake. */
export function changeFiles(
  source: SourceNode,
  files: readonly File[],
  without: readonly string[] = [],
): Promise<void> {
  const [entries, { flow, files: held }] = [entriesOf(source), useFlow.getState()];
  const patterns = entries.filter(isPattern);
  const isFound = (name: string): boolean => patterns.some((pattern) => isMatch(name, pattern));
  const newName = ({ name }: File): string => {
    const pattern = patterns.find((one) => meansFile(one, name) || meansFile(one, baseName(name)));
    return pattern === undefined ? name : placeFor(pattern, meansFile(pattern, name) ? name : baseName(name));
  };
  const had = filesIn(source);
  const known = namesakesIn(source, files);
  const added = freshNames(files.flatMap((file, i) => (known[i] === undefined ? newName(file) : [])));
  const unplaced = [...added];
  const names = known.map((name) => name ?? unplaced.shift() ?? '');
  const gone = without.filter((name) => !names.includes(name));

  // A file that another source reads must stay, so then this one lists its own by name.
  const others = { ...flow, nodes: flow.nodes.filter(({ name }) => name !== source.name) };
  const isShared = filesAmong(filesOf(others), Object.keys(held)).some((name) => gone.includes(name));
  const left = [...had.filter((name) => !gone.includes(name)), ...added];
  const kept = isShared ? had : entries.filter((entry) => filesAmong([entry], left).length > 0 || !had.length);
  const listed = isShared ? added : added.filter((name) => !isFound(name));
  const at = kept.findIndex((entry) => gone.includes(entry));
  const list = kept.toSpliced(at < 0 ? kept.length : at, 0, ...listed).filter((entry) => !gone.includes(entry));
  const values = { file: undefined, files: list.length > 0 ? list : undefined };
  const released = isShared ? [] : gone.filter(isFound).map((name) => [name] as const);
  return putFiles(
    [...names.map((name, i) => [name, files[i]] as const), ...released],
    (current) => setFields(current, source.name, values),
    source.name,
  );
}
