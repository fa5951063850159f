import { SluiceError } from '../../errors/sluice-error';
import { counted } from '../../errors/wording';
import type { Bytes } from '../byte-buffer';
import { joined, type Reading } from '../chunks';
import type { StoredFile } from '../disk';
import { type Header, headerOf, placeOf } from '../header';
import { extentOf } from '../header-rows';
import { checkWidth, MAX_RECORD_BYTES, MB, recordTooLong } from '../limits';
import type { Printed } from '../printed';
import type { ParsedRecord } from '../spool';
import type { Layout, ReadOptions } from '../table';
import { utf8Chunks } from '../text';
import { type FileSample, sampleOf, type Start } from './dialect';
import { chooseReading } from './readings';
import { withoutPadding } from './scanner';

export interface DelimitedOptions extends ReadOptions {
  encoding: string;
  /** Sluice wrote the file: it is plain CSV, and a row of empty cells is a row. */
  isOwn?: boolean;
}

/** All that the start of a delimited file says about how to read the rest. */
export interface ReadingPlan extends FileSample {
  layout: Layout;
  header: Header;
  sepLine: boolean;
  /** Where the records below the header start, in the text as UTF-8. */
  bodyStart: number;
  /** A record with fewer cells is too short. */
  fewest: number;
  options: DelimitedOptions;
}

/** Sluice writes commas, but a person may have saved the file since. */
function ownSample(start: Start): FileSample | undefined {
  const sample = sampleOf(start, { delimiter: ',' });
  const [header] = sample.records;
  return header && header.cells.length > 1 && !header.isBroken ? sample : undefined;
}

function planOf(
  fileName: string,
  bytes: Bytes,
  isWhole: boolean,
  options: DelimitedOptions,
): ReadingPlan | Printed | undefined {
  const opening = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes.subarray(0, 1024));
  const [lead = '', , declared] = /^\uFEFF*(?:("?)sep=([^\r\n])\1[,;\t ]*(?:\r\n?|\n|$))?/i.exec(opening) ?? [];
  const leadBytes = new TextEncoder().encode(lead).length;
  const start = { bytes: bytes.subarray(leadBytes), isWhole, headerRow: options.headerRow };
  const sample =
    (options.isOwn && ownSample(start)) ||
    chooseReading(fileName, start, { ...options, delimiter: options.delimiter ?? declared });
  if ('format' in sample) return sample;
  if (!sample.isEnough && bytes.length <= 2 * MAX_RECORD_BYTES) return undefined;
  if (!sample.isEnough && sample.records.length === 0) throw recordTooLong(fileName);

  const rows = sample.records.map(({ cells }) => cells);
  const header = headerOf(fileName, rows, options);
  // An error table and a ledger are wider than their source.
  if (!options.isOwn) checkWidth(fileName, header.cells.length);
  const headerRecord = sample.records[header.row - 1];
  if (headerRecord?.isBroken) {
    throw new SluiceError({
      cause: `The header of ${fileName}, in row ${header.row}, has a broken quote: ${headerRecord.text.slice(0, 200)}`,
      remedy: 'Close or remove that quote, or set the delimiter and the header row.',
    });
  }
  // Last columns that have no name, and no value so far, may be left off.
  const extents = rows.slice(Math.max(0, header.row - 1)).map(extentOf);
  const fewest = extents.reduce((most, extent) => (extent > most && extent <= header.cells.length ? extent : most), 1);
  return {
    ...sample,
    layout: { format: 'delimited', ...sample.dialect, encoding: options.encoding, ...placeOf(header) },
    header,
    sepLine: declared !== undefined,
    bodyStart: leadBytes + (headerRecord?.next ?? 0),
    fewest,
    options,
  };
}

export async function planDelimited(
  file: StoredFile,
  options: DelimitedOptions,
  job: Reading,
): Promise<ReadingPlan | Printed> {
  let bytes: Bytes = new Uint8Array();
  let wanted = MB / 4;
  for await (const chunk of utf8Chunks(file, options.encoding, { ...job, onProgress: undefined, chunkBytes: MB })) {
    bytes = joined(bytes, chunk);
    const plan = bytes.length < wanted ? undefined : planOf(file.name, bytes, false, options);
    if (plan) return plan;
    if (bytes.length >= wanted) wanted = bytes.length * 2;
  }
  return planOf(file.name, withoutPadding(bytes), true, options)!;
}

/** What becomes of a record below the header. */
export function outcomeOf(plan: ReadingPlan, text: string, cells: string[], isBroken: boolean): ParsedRecord {
  if (isBroken) return { unreadable: `A quoted cell in this row does not end with its closing quote: ${text}` };
  const { header, fewest, options } = plan;
  const width = header.cells.length;
  const extent = extentOf(cells);
  if (extent === 0) {
    const isRow = cells.length >= fewest && (options.isOwn || (cells.length <= width && cells.some(Boolean)));
    if (!isRow) return 'empty';
  }
  if (extent <= width && (cells.length >= fewest || options.shortRows === 'fill')) {
    return { cells: cells.length > width ? cells.slice(0, width) : cells };
  }
  const expected = `${header.row === 0 ? 'most rows have' : 'the header has'} ${width}`;
  return { unreadable: `This row has ${counted(cells.length, 'cell')}, but ${expected}: ${text}` };
}
