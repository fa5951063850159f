import type { Database } from '../../database/database';
import type { Bytes } from '../byte-buffer';
import { chunksOf, type Reading } from '../chunks';
import type { FileWriter, StoredFile } from '../disk';
import { MAX_RECORD_BYTES, recordTooLong } from '../limits';
import { careFor, RecordTable } from '../loaded';
import { previewOf } from '../preview';
import { checkCells, Spool, writeAll } from '../spool';
import type { LoadedFile, Preview } from '../table';
import { utf8Chunks } from '../text';
import { USUAL_DELIMITERS } from './dialect';
import { outcomeOf, type ReadingPlan } from './plan';
import { QuoteJudge } from './readings';
import { Scanner, withoutPadding } from './scanner';
import { RecordSizes } from './verbatim';

const BYTE_ORDER_MARK_BYTES = 3;

export function previewDelimited(plan: ReadingPlan): Preview {
  const body = plan.records.slice(plan.header.row);
  const outcomes = body.map(({ text, cells, isBroken }) => outcomeOf(plan, text, cells, isBroken));
  return previewOf(plan.layout, plan.header, outcomes);
}

/** Passes the records below the header to a spool: regular ones as the bytes they are, and odd ones rewritten. */
class Body {
  readonly spool: Spool;
  /** Whether the database would misread the file itself. */
  isRepaired = false;
  /** Whether some row's own bytes are not good CSV. */
  hasRewrittenRow = false;
  readonly sizes = new RecordSizes();
  /** Where the records that have been passed on end. */
  offset: number;
  /** It starts with `#rest`, the bytes of a record that has not ended yet. */
  #room: Bytes = new Uint8Array();
  #rest: Bytes = new Uint8Array();
  #toSkip: number;
  #isPadded = false;
  readonly #scanner: Scanner;
  readonly #judge: QuoteJudge;

  constructor(
    private readonly fileName: string,
    private readonly plan: ReadingPlan,
  ) {
    const { dialect, header, records, bodyStart, options } = plan;
    const { delimiter } = dialect;
    const lineEnd = (records[header.row] ?? records[0])?.lineEnd || records[0]?.lineEnd || '\n';
    this.spool = new Spool(USUAL_DELIMITERS.includes(delimiter) ? delimiter : ',', lineEnd, header.cells.length);
    this.#scanner = new Scanner(dialect);
    this.#judge = new QuoteJudge(fileName, plan, header, options.quote !== undefined || options.isOwn === true);
    this.offset = this.#toSkip = bodyStart;
  }

  lacksComma(column: number): boolean {
    return this.plan.dialect.delimiter === ',' && this.#scanner.separatorColumns[column] === 0;
  }

  /** Whether nothing is odd but empty rows at the end, as many files have. */
  get isRegularToLastRow(): boolean {
    const { records, lastRead, empty, unreadable } = this.spool;
    return !this.#isPadded && !this.hasRewrittenRow && unreadable === 0 && empty === records - lastRead;
  }

  /** No `chunk` means the file's end. What the spool got is good until the next call. */
  scan(chunk?: Bytes): void {
    const all = chunk ? this.#afterRest(chunk.subarray(this.#toSkip)) : this.#rest;
    const bytes = chunk ? all : withoutPadding(all);
    this.#toSkip = Math.max(0, this.#toSkip - (chunk?.length ?? 0));
    if (bytes.length < all.length) this.isRepaired = this.#isPadded = true;
    this.#scanner.feed(bytes, chunk === undefined);
    this.#passOn(bytes);
    this.offset += this.#scanner.next;
    this.#rest = bytes.subarray(this.#scanner.next);
    if (this.#rest.length > 2 * MAX_RECORD_BYTES) throw recordTooLong(this.fileName);
  }

  /** New memory for each chunk would cost half as much again as the scan. */
  #afterRest(bytes: Bytes): Bytes {
    const length = this.#rest.length + bytes.length;
    if (length > this.#room.length) this.#room = new Uint8Array(length * 2);
    this.#room.set(this.#rest);
    this.#room.set(bytes, this.#rest.length);
    return this.#room.subarray(0, length);
  }

  #passOn(bytes: Bytes): void {
    const scanner = this.#scanner;
    const { spool } = this;
    const width = spool.delimiter === this.plan.dialect.delimiter ? spool.width : -1;
    const keepsEmpty = this.plan.options.isOwn === true;
    let runStart = 0;
    while (scanner.advance()) {
      const length = scanner.end - scanner.start;
      if (length > MAX_RECORD_BYTES) throw recordTooLong(this.fileName);
      if (scanner.quotedCells > 0) this.#judgeQuotes();
      const isWellFormed = scanner.width === width && !scanner.isOdd;
      const endsWell = scanner.lineEnd === spool.lineEnd || scanner.lineEnd === '';
      let isRow = true;
      if (isWellFormed && endsWell && (!scanner.isEmpty || (keepsEmpty && length > 0))) {
        spool.count(length, scanner.multilineCells);
      } else {
        spool.addBytes(bytes.subarray(runStart, scanner.start));
        isRow = this.#repair();
        runStart = scanner.next;
      }
      this.sizes.add(scanner.end - scanner.start + (scanner.lineEnd || spool.lineEnd).length, isRow);
    }
    spool.addBytes(bytes.subarray(runStart, scanner.next));
  }

  /** Says whether the record is a row. */
  #repair(): boolean {
    const scanner = this.#scanner;
    const text = scanner.text();
    const outcome = outcomeOf(this.plan, text, scanner.cells(text), scanner.isBroken);
    const isRow = outcome !== 'empty' && 'cells' in outcome;
    this.hasRewrittenRow ||= isRow;
    this.spool.add(outcome);
    this.isRepaired = true;
    return isRow;
  }

  #judgeQuotes(): void {
    const scanner = this.#scanner;
    if (scanner.quotedCells > scanner.multilineCells) this.#judge.sawPlainQuotes();
    if (scanner.multilineCells === 0) return;
    const [text, row] = [scanner.text(), this.plan.header.row + this.spool.records + 1];
    if (this.#judge.isRunOfRows(text, () => scanner.cells(text), scanner.width, row)) scanner.cutToFirstLine();
  }
}

/** Whether the database can find the first row of the file itself, by skipping one plain line. */
function startsPlainly(
  { layout, header, bodyStart, records: [first], dialect: { delimiter } }: ReadingPlan,
  spool: Spool,
): boolean {
  if (layout.encoding !== 'utf-8' || header.row !== 1 || delimiter !== spool.delimiter) return false;
  if (first === undefined || bodyStart - first.next > BYTE_ORDER_MARK_BYTES) return false;
  const isPlain = !first.hasStrayQuote && !layout.escape && !layout.skipsSpaces;
  return first.lineEnd === spool.lineEnd && isPlain && first.next < 1e5 && !/[\r\n]/.test(first.text);
}

/**
 * Scans the whole file, since the database's reader loses and invents rows in a damaged one. While all is regular, the
 * database loads the file itself, alongside; from the first odd record on, a mended copy is written for it.
 * `isLasting`: the file will still be there to copy rows from.
 */
export async function loadDelimited(
  file: StoredFile,
  plan: ReadingPlan,
  job: Reading,
  db: Database,
  isLasting: boolean,
): Promise<LoadedFile> {
  const body = new Body(file.name, plan);
  const { spool } = body;
  const table = new RecordTable(db, spool);
  const isPlain = startsPlainly(plan, spool);
  const isCsv = isLasting && plan.layout.encoding === 'utf-8' && plan.dialect.delimiter === ',';
  let writer: FileWriter | undefined;
  let copy: StoredFile | undefined;
  let early: { care: string; succeeded: Promise<boolean> } | undefined;

  const scan = async (chunk?: Bytes): Promise<void> => {
    const regularEnd = body.offset;
    body.scan(chunk);
    checkCells(file.name, spool, plan.header.cells, job);
    const pieces = spool.take();
    if (!writer && (body.isRepaired || !isPlain)) {
      writer = await job.disk.create(file.name);
      writer.write(new TextEncoder().encode(Array(spool.width).fill('c').join(spool.delimiter) + spool.lineEnd));
      const quietly = { ...job, onProgress: undefined, keepsNoChunk: true };
      for await (const bytes of chunksOf(file, quietly, plan.bodyStart, regularEnd)) writer.write(bytes);
    }
    if (writer) return writeAll(writer, pieces);
    // An early load gains nothing once most of the file is scanned.
    if (spool.records === 0 || body.offset * 2 > file.size) return;
    // A cell takes a byte at least. A file that may have too many waits for the count.
    if (job.limit && file.size > job.limit.cells) return;
    early ??= {
      care: careFor(spool).text,
      succeeded: table.fill(file, spool.width, body.offset).then(
        () => true,
        () => false,
      ),
    };
  };

  try {
    try {
      for await (const chunk of utf8Chunks(file, plan.options.encoding, { ...job, keepsNoChunk: true }))
        await scan(chunk);
      await scan();
    } finally {
      copy = await writer?.close();
    }
    const isLoaded = (await early?.succeeded) && body.isRegularToLastRow && early?.care === careFor(spool).text;
    const isVerbatim = isCsv && !body.hasRewrittenRow;
    await (isLoaded ? table.endAtLastRow() : table.fill(copy ?? file, spool.width));
    const commaFree = plan.header.cells.map((_, column) => body.lacksComma(column));
    const loaded = {
      ...(await table.describe(plan.layout, plan.header, spool.width, {
        ...plan.options,
        skipped: { sepLine: plan.sepLine },
      })),
      commaFree,
    };
    if (!isVerbatim || loaded.facts.skipped.emptyColumns) return loaded;
    // A footer is no row.
    const sizes = body.sizes.all.subarray(
      0,
      loaded.facts.skipped.footerRows ? loaded.facts.lastRow - plan.header.row : undefined,
    );
    return { ...loaded, verbatim: { file, start: plan.bodyStart, sizes, lineEnd: spool.lineEnd } };
  } catch (error) {
    await early?.succeeded;
    await table.drop();
    throw error;
  } finally {
    if (copy) await job.disk.remove(copy);
  }
}
