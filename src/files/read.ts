import { unlessRefused } from '../errors/sluice-error';
import type { Reading } from './chunks';
import { loadDelimited, previewDelimited } from './delimited/load';
import { type ReadingPlan, planDelimited } from './delimited/plan';
import type { FileHost, StoredFile } from './disk';
import { formatOf } from './format';
import { type Grid, loadGrid, previewGrid } from './grid';
import { gunzip, isGzip } from './gzip';
import { MB } from './limits';
import { openPrinted } from './printed';
import type { LoadedFile, Preview, ReadOptions } from './table';
import { encodingOf } from './text';
import { TypedNumbers } from './typed-numbers';

async function open(file: StoredFile, options: ReadOptions, job: Reading): Promise<ReadingPlan | Grid> {
  const format = await formatOf(file, options, job);
  const numbers = new TypedNumbers(options.decimalMark);
  switch (format.kind) {
    case 'delimited': {
      const plan = await planDelimited(file, { ...options, encoding: format.encoding }, job);
      return 'format' in plan ? openPrinted(file, plan, format.encoding, job) : plan;
    }
    case 'workbook':
      return (await import('./workbook')).openWorkbook(file, options.sheet, numbers, job);
    case 'parquet':
      return (await import('./parquet/read')).openParquet(file, numbers, job);
    case 'json':
      return (await import('./json/read')).openJson(file, format.encoding, options.sheet, numbers, job);
    case 'jsonl':
      return (await import('./json/read')).openJsonLines(file, format.encoding, numbers, job);
  }
}

/** Does the work on the file, or on what it unpacks to. */
async function unpacked<T>(
  file: StoredFile,
  job: Reading,
  work: (file: StoredFile, job: Reading) => Promise<T>,
): Promise<T> {
  if (!(await isGzip(file))) return work(file, job);
  const half = (from: number): Reading => ({ ...job, onProgress: (fraction) => job.onProgress?.(from + fraction / 2) });
  const plain = await gunzip(file, half(0));
  try {
    return await work(plain, half(0.5));
  } finally {
    await job.disk.remove(plain);
  }
}

/** Whether `decimalMark` can change what is loaded. In delimited text it cannot. */
export async function mayHoldTypedNumbers(file: StoredFile, options: ReadOptions, job: Reading): Promise<boolean> {
  return (await isGzip(file)) || (await formatOf(file, options, job)).kind !== 'delimited';
}

const PACKED_START = 8 * MB;

/** Delimited text need not be unpacked to its end to show its first rows. */
async function previewOfPackedStart(
  file: StoredFile,
  options: ReadOptions,
  job: Reading,
): Promise<Preview | undefined> {
  const start = await gunzip(file, job, PACKED_START);
  try {
    const format = await formatOf(start, options, job);
    if (format.kind !== 'delimited') return undefined;
    const plan = await planDelimited(start, { ...options, encoding: format.encoding }, job);
    return 'records' in plan && (plan.records.at(-1)?.next ?? 0) < PACKED_START / 2
      ? previewDelimited(plan)
      : undefined;
  } finally {
    await job.disk.remove(start);
  }
}

/** A file's first rows, read without the database. */
export async function previewFile(
  file: StoredFile,
  options: ReadOptions,
  host: Omit<FileHost, 'db'>,
): Promise<Preview> {
  const early = (await isGzip(file)) && (await previewOfPackedStart(file, options, host).catch(unlessRefused));
  if (early) return early;
  return unpacked(file, host, async (plain, job) => {
    const opened = await open(plain, options, job);
    return 'batches' in opened ? previewGrid(plain, opened, options) : previewDelimited(opened);
  });
}

/** The same for a CSV that Sluice wrote. */
export async function previewOwnCsv(file: StoredFile, host: Reading): Promise<Preview> {
  return previewDelimited(await ownPlan(file, host));
}

/** Reads a whole file into the database. */
export function loadFile(
  file: StoredFile,
  options: ReadOptions,
  host: FileHost & Pick<Reading, 'limit' | 'onCells'>,
  onProgress?: (fraction: number) => void,
): Promise<LoadedFile> {
  return unpacked(file, { ...host, onProgress }, async (plain, job) => {
    const opened = await open(plain, options, job);
    if ('batches' in opened) return loadGrid(plain, opened, options, job, host.db);
    // An unpacked file is about to be removed.
    return loadDelimited(plain, opened, job, host.db, plain === file);
  });
}

/** Reads back a CSV that Sluice wrote: its header is row 1, and a row of empty cells is a row. */
export async function loadOwnCsv(file: StoredFile, host: FileHost): Promise<LoadedFile> {
  return loadDelimited(file, await ownPlan(file, host), host, host.db, true);
}

async function ownPlan(file: StoredFile, host: Reading): Promise<ReadingPlan> {
  const options = { encoding: await encodingOf(file, undefined, host), headerRow: 1, isOwn: true };
  return (await planDelimited(file, options, host)) as ReadingPlan;
}
