// All the guessing about text: each way to read it is tried on the file's head and scored, and a tie is put to the user.
import { type Problem, SluiceError } from '../../errors/sluice-error';
import { commonest, extentOf, findHeaderRow, isFilled, isValue } from '../header-rows';
import { cutAt, type Heading, likelyWidths, type Printed, printedAs } from '../printed';
import type { ReadOptions } from '../table';
import {
  checkedDelimiter,
  type FileSample,
  type SampledRecord,
  sampleOf,
  type Start,
  USUAL_DELIMITERS,
} from './dialect';
import type { Dialect } from './scanner';

const NAMES: Record<string, string> = { ',': 'Commas', ';': 'Semicolons', '\t': 'Tabs', '|': 'Pipes' };
const SHOWN_ROWS = 4;

type Options = ReadOptions & { isOwn?: boolean };

interface Reading {
  sample: FileSample;
  headerRow: number;
  fits: (record: SampledRecord | undefined) => boolean;
  /** How well it makes a table, as numbers to compare in turn. */
  merits: number[];
}

function ambiguity(cause: string, readings: NonNullable<Problem['readings']>): SluiceError {
  const ways = readings.map(({ label, read }) => `${JSON.stringify(read).slice(1, -1)} for ${label.toLowerCase()}`);
  const shown = readings.map((reading) => ({ ...reading, rows: reading.rows.slice(0, SHOWN_ROWS) }));
  return new SluiceError({
    cause,
    remedy: `Choose one (in the source's "read": ${ways.join(', or ')}).`,
    readings: shown,
  });
}

/** The plainest come first, and win a tie. A dialect that the head gives no cause for is not tried. */
function dialectsFor(delimiter: string, head: string, { quote, escape, isOwn }: Options): Dialect[] {
  if (isOwn) return [{ delimiter }];
  const mayEscape = quote !== '' && escape === undefined && head.includes('\\"');
  const escapes = escape === '\\' ? [escape] : mayEscape ? [undefined, '\\' as const] : [undefined];
  const maySkip = USUAL_DELIMITERS.includes(delimiter) && head.includes(`${delimiter} `);
  return [undefined, ...(maySkip ? [true as const] : [])].flatMap((skipsSpaces) =>
    escapes.map((own) => ({
      delimiter,
      ...(quote === '' && { quote }),
      ...(own && { escape: own }),
      ...(skipsSpaces && { skipsSpaces }),
    })),
  );
}

/** Whether a mark within a cell is one that people write there: before a space, or as a comma in a number. */
const isNatural = (text: string, mark: string): boolean => !text.replaceAll(/[,;] |(?<=\d),(?=\d)/g, '').includes(mark);

/** Nothing if the sample has a single column. */
function readingOf(sample: FileSample, givenRow: number | undefined): Reading[] {
  const { records, dialect } = sample;
  const { delimiter, skipsSpaces } = dialect;
  const headerRow = givenRow ?? findHeaderRow(records.map(({ cells }) => cells));
  const body = records.slice(headerRow).filter(({ cells }) => extentOf(cells) > 0);
  const header = records[headerRow - 1];
  const width = header?.cells.length ?? commonest(body.map(({ cells }) => cells.length));
  if (width < 2) return [];
  const named = header ? extentOf(header.cells) : width;
  const fits: Reading['fits'] = (record) =>
    record?.isBroken === false && record.cells.length >= named && extentOf(record.cells) <= width;
  const share = body.length === 0 ? 1 : body.filter(fits).length / body.length;
  const table = [...(header ? [header] : []), ...body];
  const unquoted = table.map(({ text }) => text.replaceAll(/"[^"]*"/g, '"'));
  const followers = unquoted.flatMap((text) => text.split(delimiter).slice(1));
  const isSpaced = followers.some((cell) => cell.startsWith(' ')) && followers.every((cell) => /^[ "]|^$/.test(cell));
  const others = USUAL_DELIMITERS.filter((mark) => mark !== delimiter);
  const merits = [
    share > 0.5,
    !header?.isBroken && !header?.hasStrayQuote,
    share,
    // Tabs and pipes are rare within cells.
    Number(delimiter === '\t') * 2 + Number(delimiter === '|'),
    others.every((mark) => unquoted.every((text) => isNatural(text, mark))),
    isSpaced === (skipsSpaces === true),
  ];
  return [{ sample, headerRow, fits, merits: merits.map(Number) }];
}

function compare(a: Reading, b: Reading): number {
  return b.merits.map((merit, index) => merit - a.merits[index]!).find((difference) => difference !== 0) ?? 0;
}

const rowsOf = ({ sample, headerRow }: Reading): string[][] =>
  sample.records.slice(Math.max(0, headerRow - 1)).map(({ cells }) => cells);

const delimiterOf = ({ sample }: Reading): string => sample.dialect.delimiter;

function bestOf(fileName: string, readings: Reading[]): Reading | undefined {
  // A line that is a good row under an earlier header is not itself the header.
  const isRowOfAnother = (one: Reading): boolean =>
    readings.some(
      (other) =>
        delimiterOf(other) !== delimiterOf(one) &&
        other.headerRow < one.headerRow &&
        other.fits(other.sample.records[one.headerRow - 1]),
    );
  const [best, ...rest] = readings.filter((one) => !isRowOfAnother(one)).sort(compare);
  const rival = best && rest.find((other) => compare(best, other) === 0 && delimiterOf(other) !== delimiterOf(best));
  if (!rival || !best.merits[0]) return best;
  throw ambiguity(
    `${fileName} makes a table with either of two separators.`,
    [best, rival].map((one) => ({
      label: NAMES[delimiterOf(one)] ?? '',
      read: { delimiter: delimiterOf(one) },
      rows: rowsOf(one),
    })),
  );
}

/** Whether a rule is data of a table that began above it: a row of dashes, or part of a list that was pasted into a cell. */
function holdsRule({ sample: { records }, headerRow, fits, merits }: Reading, { header, rule }: Heading): boolean {
  const hasLine =
    (line: string) =>
    ({ text }: SampledRecord) =>
      text.split(/\r\n?|\n/).includes(line);
  const isBelowHeader = records.findIndex(hasLine(header)) >= headerRow;
  return merits[0] === 1 && isBelowHeader && fits(records.find(hasLine(rule)));
}

/** Lines that are in columns by their spaces do not say where each column ends, or that there are any. */
function assertNotAligned(fileName: string, lines: string[]): void {
  const { widths, first } = likelyWidths(lines) ?? {};
  if (!widths) return;
  const shown = lines.slice(first).filter(isFilled);
  throw ambiguity(`${fileName} has no separator, but its lines seem to be in columns of fixed widths.`, [
    { label: 'Fixed widths', read: { widths }, rows: shown.map((line) => cutAt(line, widths).slice(0, -1)) },
    { label: 'One column', read: { delimiter: '\t' }, rows: shown.map((line) => [line]) },
  ]);
}

/** The best reading that `options` allow. A file of one column gets a delimiter that it does not use. */
export function chooseReading(fileName: string, start: Start, options: Options): FileSample | Printed {
  if (options.widths) return { format: 'fixed', widths: options.widths };
  const head = new TextDecoder().decode(start.bytes.subarray(0, 1 << 16));
  const lines = head.split(/\r\n?|\n/).slice(0, start.isWhole && start.bytes.length <= 1 << 16 ? undefined : -1);
  const given = options.delimiter === undefined ? undefined : checkedDelimiter(options.delimiter);
  const mayBePrinted = given === undefined && !options.isOwn;
  const samples = (given === undefined ? USUAL_DELIMITERS : [given])
    .flatMap((delimiter) => dialectsFor(delimiter, head, options))
    .map((dialect) => sampleOf(start, dialect));
  const readings = samples.flatMap((sample) => readingOf(sample, start.headerRow));
  const printed = mayBePrinted && printedAs(lines);
  if (printed && !readings.some((reading) => holdsRule(reading, printed))) return printed;
  const best = bestOf(fileName, readings);
  if (mayBePrinted && !best?.merits[0]) assertNotAligned(fileName, lines);
  if (best) return best.sample;
  const isUnsplit = ({ cells }: SampledRecord): boolean => cells.length === 1 || extentOf(cells) === 0;
  const brokenIn = ({ records }: FileSample): number => records.filter(({ isBroken }) => isBroken).length;
  const single = samples.filter(({ records }) => records.every(isUnsplit));
  return single.toSorted((a, b) => brokenIn(a) - brokenIn(b))[0] ?? samples[0]!;
}

/**
 * Judges the records that have a quoted cell over several lines. Two unrelated quotes, as in `"Open road` and `12"`,
 * make such a record of lines that are each a row.
 */
export class QuoteJudge {
  /** For each column: whether the head's rows all hold a number or the like there. */
  readonly #holdsValues: boolean[];
  #hasPlainQuotes: boolean;

  constructor(
    private readonly fileName: string,
    private readonly sample: FileSample,
    private readonly header: { row: number; cells: string[] },
    private readonly isQuoteGiven: boolean,
  ) {
    const rows = sample.records
      .slice(header.row)
      .filter(({ cells, isBroken }) => !isBroken && cells.length === header.cells.length);
    const filledIn = (column: number): string[] => rows.map(({ cells }) => cells[column]!).filter(isFilled);
    this.#holdsValues = header.cells.map((_, column) => filledIn(column).length > 0 && filledIn(column).every(isValue));
    this.#hasPlainQuotes = sample.records.some(({ hasPlainQuotes }) => hasPlainQuotes);
  }

  sawPlainQuotes(): void {
    this.#hasPlainQuotes = true;
  }

  /** Whether only the record's first line is taken, as unreadable. It refuses a file that may have no quoting at all. */
  isRunOfRows(text: string, cells: () => string[], width: number, row: number): boolean {
    const { delimiter } = this.sample.dialect;
    const lines = text
      .split(/\r\n?|\n/)
      .filter(isFilled)
      .map((line) => line.split(delimiter));
    const isWide = (line: string[]): boolean => line.length === this.header.cells.length;
    if (width !== this.header.cells.length) return lines.length > 1 && lines.slice(0, 2).every(isWide);
    const isLikeRow = (line: string[]): boolean =>
      isWide(line) && line.every((cell, column) => !this.#holdsValues[column] || !isFilled(cell) || isValue(cell));
    if (this.isQuoteGiven || width < 2 || lines.length < 2 || !lines.every(isLikeRow)) return false;
    if (this.#hasPlainQuotes) return this.#holdsValues.includes(true);
    throw ambiguity(
      `In ${this.fileName}, a quote in row ${row} closes only on a later line, and each of those lines could be a row.`,
      [
        { label: 'A row on each line', read: { quote: '' }, rows: [this.header.cells, ...lines] },
        { label: 'One cell of several lines', read: { quote: '"' }, rows: [this.header.cells, cells()] },
      ],
    );
  }
}
