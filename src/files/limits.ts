import { SluiceError } from '../errors/sluice-error';
import { formatCount } from '../errors/wording';

export const MB = 1024 * 1024;
export const MAX_RECORD_BYTES = 32 * MB;
/** As many as a worksheet has. */
export const MAX_COLUMNS = 16_384;
export const PREVIEW_ROWS = 200;

export function checkWidth(fileName: string, width: number): void {
  if (width <= MAX_COLUMNS) return;
  throw new SluiceError({
    cause: `${fileName} has more than ${formatCount(MAX_COLUMNS)} columns, which is the most that Sluice reads.`,
    remedy: 'Check that each record is on a row of its own, or split the columns over several files.',
  });
}

export const recordTooLong = (fileName: string): SluiceError =>
  new SluiceError({
    cause: `${fileName} has a record of more than ${MAX_RECORD_BYTES / MB} MB, which is the most that Sluice reads.`,
    remedy: 'Check that the file is a table, with each record on a row of its own.',
  });

export const emptyFile = (fileName: string): SluiceError =>
  new SluiceError({ cause: `${fileName} is empty.`, remedy: 'Choose a file that has a header and rows.' });
