import { SluiceError } from '../../errors/sluice-error';
import type { Bytes } from '../chunks';
import { commonest, extentOf, findHeaderRow } from '../header';
import { PREVIEW_ROWS } from '../limits';
import { type LineEnd, Scanner } from './scanner';

export const USUAL_DELIMITERS = [',', ';', '\t', '|'];

interface SampledRecord {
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

interface Candidate {
  sample: Sample;
  headerRow: number;
  fits: (record: SampledRecord | undefined) => boolean;
  /** How well it makes a table, as numbers to compare in turn. */
  merits: number[];
}

/** Nothing if the sample has a single column. */
function candidateOf(sample: Sample, givenRow: number | undefined): Candidate[] {
  const { records, delimiter } = sample;
  const headerRow = givenRow ?? findHeaderRow(records.map(({ cells }) => cells));
  const body = records.slice(headerRow).filter(({ cells }) => extentOf(cells) > 0);
  const header = records[headerRow - 1];
  const width = header?.cells.length ?? commonest(body.map(({ cells }) => cells.length));
  if (width < 2) return [];
  const named = header ? extentOf(header.cells) : width;
  const fits: Candidate['fits'] = (record) =>
    record?.isBroken === false && record.cells.length >= named && extentOf(record.cells) <= width;
  const share = body.length === 0 ? 1 : body.filter(fits).length / body.length;
  const isCleanCut = !header?.isBroken && !header?.hasStrayQuote;
  // Commas are common within text and numbers, so they yield to another mark that splits as well.
  const merits = [Number(share > 0.5), Number(isCleanCut), share, width, Number(delimiter !== ',')];
  return [{ sample, headerRow, fits, merits }];
}

function compare(a: readonly number[], b: readonly number[]): number {
  return a.map((merit, index) => merit - b[index]!).find((difference) => difference !== 0) ?? 0;
}

/** The sample of the delimiter that makes the best table. A file of one column gets a delimiter that it does not use. */
export function bestSample(start: Start): Sample {
  const samples = USUAL_DELIMITERS.map((delimiter) => sampleOf(start, delimiter));
  const candidates = samples.flatMap((sample) => candidateOf(sample, start.headerRow));
  // A line that is a good row under an earlier header is not itself the header.
  const isRowOfAnother = ({ headerRow }: Candidate): boolean =>
    candidates.some((other) => other.headerRow < headerRow && other.fits(other.sample.records[headerRow - 1]));
  const [best] = candidates.filter((one) => !isRowOfAnother(one)).sort((a, b) => compare(b.merits, a.merits));
  const isUnsplit = ({ cells }: SampledRecord): boolean => cells.length === 1 || extentOf(cells) === 0;
  return best?.sample ?? samples.find(({ records }) => records.every(isUnsplit)) ?? samples[0]!;
}

export function checkedDelimiter(delimiter: string): string {
  if (/^(\\t|tab)$/i.test(delimiter)) return '\t';
  if (/^[^"\r\n]+$/.test(delimiter)) return delimiter;
  throw new SluiceError({
    cause: `The delimiter ${JSON.stringify(delimiter)} cannot separate cells.`,
    remedy: 'Set it to a character other than a double quote or a line break, or leave it out.',
  });
}
