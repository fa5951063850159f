/** Hidden files, and what Windows and Office leave in a folder. */
const CLUTTER = /^(\.|~\$|thumbs\.db$|desktop\.ini$)/i;

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, entries] = [folder.createReader(), [] as FileSystemEntry[]];
  // A browser lists a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries.toSorted((a, b) => (a.name < b.name ? -1 : 1));
    entries.push(...batch.filter(({ name }) => !CLUTTER.test(name)));
  }
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isDirectory)
    return (await Promise.all((await entriesIn(entry as FileSystemDirectoryEntry)).map(filesUnder))).flat();
  const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  return [new File([file], entry.fullPath.slice(1), { lastModified: file.lastModified })];
}

/** The files of a drop. Those in a folder are named with their path. Call it during the event, after which a drop is empty. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : (file ?? []);
  });
  return (await Promise.all(found)).flat();
}
