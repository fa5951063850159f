import { loadDelimited, previewDelimited } from './delimited';
import { planDelimited } from './delimited-start';
import type { FileHost, StoredFile } from './disk';
import type { LoadedFile, Preview, ReadOptions } from './table';
import { encodingOf } from './text';

/** A file's first rows, read without the database. */
export async function previewFile(
  file: StoredFile,
  options: ReadOptions,
  host: Omit<FileHost, 'db'>,
): Promise<Preview> {
  const encoding = await encodingOf(file, options.encoding, host);
  return previewDelimited(await planDelimited(file, { ...options, encoding }, host));
}

/** Reads a whole file into the database. */
export async function loadFile(
  file: StoredFile,
  options: ReadOptions,
  host: FileHost,
  onProgress?: (fraction: number) => void,
): Promise<LoadedFile> {
  const encoding = await encodingOf(file, options.encoding, host);
  return loadDelimited(
    file,
    await planDelimited(file, { ...options, encoding }, host),
    { ...host, onProgress },
    host.db,
  );
}

/** Reads back a CSV that Sluice wrote: its header is row 1, and a row of empty cells is a row. */
export async function loadOwnCsv(file: StoredFile, host: FileHost): Promise<LoadedFile> {
  const options = { encoding: await encodingOf(file, undefined, host), headerRow: 1, isOwn: true };
  return loadDelimited(file, await planDelimited(file, options, host), host, host.db);
}
