import { SluiceError } from '../errors/sluice-error';
import type { Bytes } from './chunks';
import { commonest, extentOf, findHeaderRow } from './header';
import { PREVIEW_ROWS } from './limits';
import { type LineEnd, Scanner } from './scanner';

export const USUAL_DELIMITERS = [',', ';', '\t', '|'];

export interface SampledRecord {
  text: string;
  cells: string[];
  isBroken: boolean;
  hasStrayQuote: boolean;
  lineEnd: LineEnd;
  /** Where the next record starts. */
  next: number;
}

/** A file's first records, as one delimiter splits them. */
export interface Sample {
  delimiter: string;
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

export function sampleOf({ bytes, isWhole, headerRow = 0 }: Start, delimiter: string): Sample {
  const scanner = new Scanner(delimiter);
  const records: SampledRecord[] = [];
  let filled = 0;
  scanner.feed(bytes, isWhole);
  while (filled <= PREVIEW_ROWS && scanner.advance()) {
    const { isBroken, hasStrayQuote, lineEnd, next } = scanner;
    const text = scanner.text();
    records.push({ text, cells: scanner.cells(text), isBroken, hasStrayQuote, lineEnd, next });
    if (records.length > headerRow && !scanner.isEmpty) filled++;
  }
  return { delimiter, records, isEnough: isWhole || filled > 40 };
}

/** How well a sample makes a table, as numbers to compare in turn; nothing if it has a single column. */
function meritsOf({ records, delimiter }: Sample, headerRow: number | undefined): number[] | undefined {
  const row = headerRow ?? findHeaderRow(records.map(({ cells }) => cells));
  const body = records.slice(row).filter(({ cells }) => extentOf(cells) > 0);
  const header = records[row - 1];
  const width = header?.cells.length ?? commonest(body.map(({ cells }) => cells.length));
  if (width < 2) return undefined;
  const named = header ? extentOf(header.cells) : width;
  const fitting = body.filter(({ cells, isBroken }) => !isBroken && cells.length >= named && extentOf(cells) <= width);
  const isCleanCut = !header?.isBroken && !header?.hasStrayQuote;
  // Commas are common within text and numbers, so they yield to another mark that splits as well.
  const share = body.length === 0 ? 1 : fitting.length / body.length;
  return [Number(share > 0.5), -row, Number(isCleanCut), share, width, Number(delimiter !== ',')];
}

function compare(a: readonly number[], b: readonly number[]): number {
  return a.map((merit, index) => merit - b[index]!).find((difference) => difference !== 0) ?? 0;
}

/** The sample of the delimiter that makes the best table. A file of one column gets a delimiter that it does not use. */
export function bestSample(start: Start): Sample {
  const samples = USUAL_DELIMITERS.map((delimiter) => sampleOf(start, delimiter));
  const [best] = samples
    .flatMap((sample) => {
      const merits = meritsOf(sample, start.headerRow);
      return merits ? [{ sample, merits }] : [];
    })
    .sort((a, b) => compare(b.merits, a.merits));
  return best?.sample ?? samples.find(({ records }) => records.every(({ cells }) => cells.length === 1)) ?? samples[0]!;
}

export function checkedDelimiter(delimiter: string): string {
  if (/^(\\t|tab)$/i.test(delimiter)) return '\t';
  if (/^[^"\r\n]+$/.test(delimiter)) return delimiter;
  throw new SluiceError({
    cause: `The delimiter ${JSON.stringify(delimiter)} cannot separate cells.`,
    remedy: 'Set it to a character other than a double quote or a line break, or leave it out.',
  });
}
