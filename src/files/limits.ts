import { SluiceError } from '../errors/sluice-error';
import { formatCount } from '../errors/wording';

export const MB = 1024 * 1024;
export const MAX_RECORD_BYTES = 32 * MB;
/** As many as a worksheet has. */
export const MAX_COLUMNS = 16_384;
/** For a gzip file, or one part of a workbook or a Parquet file. */
const MAX_UNPACKED_BYTES = 4096 * MB;
export const PREVIEW_ROWS = 200;

export function checkWidth(fileName: string, width: number): void {
  if (width <= MAX_COLUMNS) return;
  throw new SluiceError({
    cause: `${fileName} has more than ${formatCount(MAX_COLUMNS)} columns, which is the most that Sluice reads.`,
    remedy: 'Check that each record is on a row of its own, or split the columns over several files.',
  });
}

export const tooManyCells = (fileName: string, { cells, remedy }: CellLimit): SluiceError =>
  new SluiceError({ cause: `${fileName} has more cells than the limit of ${formatCount(cells)}.`, remedy });

export const recordTooLong = (fileName: string): SluiceError =>
  new SluiceError({
    cause: `${fileName} has a record of more than ${MAX_RECORD_BYTES / MB} MB, which is the most that Sluice reads.`,
    remedy: 'Check that the file is a table, with each record on a row of its own.',
  });

export const emptyFile = (fileName: string): SluiceError =>
  new SluiceError({ cause: `${fileName} is empty.`, remedy: 'Choose a file that has a header and rows.' });

export function checkUnpackedSize(fileName: string, bytes: number, most = MAX_UNPACKED_BYTES): void {
  if (bytes <= most) return;
  throw new SluiceError({
    cause: `${fileName} unpacks to more than ${formatCount(most / MB)} MB, which is the most that Sluice unpacks.`,
    remedy: 'Save it as plain CSV, or split it into smaller files.',
  });
}

/** What a library's failure to read a file means to the user. A refusal or a cancel stays as it is. */
export function asDamaged(error: unknown, fileName: string, kind: string, signal?: AbortSignal): unknown {
  if (signal?.aborted) return signal.reason;
  if (error instanceof SluiceError) return error;
  const detail = error instanceof Error ? error.message : '';
  return new SluiceError({
    cause: `${fileName} seems to be ${kind}, but it is damaged or cut short${detail ? ` (${detail})` : ''}.`,
    remedy: 'Save or download it again.',
  });
}

/** Some programs write past a worksheet's last row, but none this far. */
export const MAX_SHEET_ROW = 2 ** 23;

/** The most cells that a table may have. `remedy` says where the host keeps the setting. */
export interface CellLimit {
  cells: number;
  remedy: string;
}
