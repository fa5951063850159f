import { SluiceError } from '../../errors/sluice-error';
import type { Bytes } from '../byte-buffer';
import { extentOf, mayBeComment } from '../header-rows';
import { PREVIEW_ROWS } from '../limits';
import { type Dialect, type LineEnd, Scanner } from './scanner';

export const USUAL_DELIMITERS = [',', ';', '\t', '|'];

export interface SampledRecord {
  text: string;
  cells: string[];
  isBroken: boolean;
  hasStrayQuote: boolean;
  /** It has a quoted cell that is all on one line. */
  hasPlainQuotes: boolean;
  lineEnd: LineEnd;
  /** Where the next record starts. */
  next: number;
}

/** A file's first records, as one dialect splits them. */
export interface FileSample {
  dialect: Dialect;
  records: SampledRecord[];
  /** False if the bytes ran out first. */
  isEnough: boolean;
}

/** The start of a file's text, after any `sep=` line. */
export interface Start {
  bytes: Bytes;
  isWhole: boolean;
  headerRow: number | undefined;
}

/** A block of comments may be longer than a sample, but not this long. */
const MOST_COMMENTS = 5000;

export function sampleOf({ bytes, isWhole, headerRow = 0 }: Start, dialect: Dialect): FileSample {
  const scanner = new Scanner(dialect);
  const records: SampledRecord[] = [];
  let filled = 0;
  scanner.feed(bytes, isWhole);
  while (filled <= PREVIEW_ROWS && scanner.advance()) {
    const { isBroken, hasStrayQuote, quotedCells, multilineCells, lineEnd, next } = scanner;
    const text = scanner.text();
    const cells = scanner.cells(text);
    records.push({ text, cells, isBroken, hasStrayQuote, hasPlainQuotes: quotedCells > multilineCells, lineEnd, next });
    const isComment = filled === 0 && mayBeComment(cells) && records.length < MOST_COMMENTS;
    if (records.length > headerRow && extentOf(cells) > 0 && !isComment) filled++;
  }
  return { dialect, records, isEnough: isWhole || filled > 40 };
}

export function checkedDelimiter(delimiter: string): string {
  if (/^(\\t|tab)$/i.test(delimiter)) return '\t';
  if (/^[^"\r\n]+$/.test(delimiter)) return delimiter;
  throw new SluiceError({
    cause: `The delimiter ${JSON.stringify(delimiter)} cannot separate cells.`,
    remedy: 'Set it to a character other than a double quote or a line break, or leave it out.',
  });
}
