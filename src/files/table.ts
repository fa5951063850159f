import type { Sql } from '../database/sql';
import type { DecimalMark } from '../expression/column';
import type { Verbatim, VerbatimRecords } from './delimited/verbatim';
import type { Skipped } from './skipped';

/** A source's `read`. What is not set is worked out from the file. */
export interface ReadOptions {
  delimiter?: string;
  encoding?: string;
  /** As a spreadsheet numbers it. 0: the file has no header. */
  headerRow?: number;
  headerRows?: number;
  footerRows?: number;
  quote?: '"' | '';
  escape?: '"' | '\\';
  widths?: number[];
  fillMerged?: boolean;
  sheet?: string;
  decimalMark?: DecimalMark;
  nullMarkers?: string[];
  shortRows?: 'reject' | 'fill';
}

/** The same for another sheet, whose header and footer are its own. */
export function forSheet(read: ReadOptions | undefined, sheet: string | undefined): ReadOptions {
  const { headerRow: _first, headerRows: _count, footerRows: _footer, sheet: _sheet, ...shared } = read ?? {};
  return sheet === undefined ? shared : { ...shared, sheet };
}

/** How a file was read, whether by its options or by what was worked out. */
export interface Layout {
  format: 'delimited' | 'fixed' | 'ruled' | 'workbook' | 'parquet' | 'json' | 'jsonl';
  /** For delimited text. */
  delimiter?: string;
  /** These three are set only where the text departs from plain CSV. */
  quote?: '';
  escape?: '\\';
  skipsSpaces?: true;
  widths?: number[];
  encoding?: string;
  /** The header's first row, and their number where it has several. */
  headerRow?: number;
  headerRows?: number;
  /** For a workbook: the sheet that was read, and all that it has. */
  sheet?: string;
  sheets?: string[];
}

export const firstRowOf = ({ headerRow = 1, headerRows = 1 }: Layout): number => headerRow + headerRows;

/** Whether a record with nothing in any cell is a row. In text and on a sheet it is only a gap. */
export const hasEmptyRows = ({ format }: Layout): boolean => ['parquet', 'json', 'jsonl'].includes(format);

/** A file's first rows, read without the database. */
export interface Preview {
  layout: Layout;
  headers: string[];
  rows: { rowNumber: number; cells: string[] }[];
}

/** What reading a whole file found. */
export interface FileFacts {
  layout: Layout;
  headers: string[];
  /** The columns that hold true numbers with decimals. These have a point, unless the source sets another mark. */
  decimalColumns?: string[];
  /** Readable and unreadable records together; nothing that was skipped. */
  read: number;
  unreadable: number;
  skipped: Skipped;
  multilineCells: number;
  /** The cells below the header that span several rows, unless `fillMerged` is set. */
  mergedCells?: number;
  /** The last row's label, where that is one such as "Total" and `footerRows` is not set. */
  totalLabel?: string;
  /** Where it stands for several files: the records of each. */
  files?: { name: string; read: number }[];
  /** The row number of the last record that was read, or of the header where there is none. */
  lastRow: number;
}

/** A file in the database. `k` is a record's key, from 0 and below `keyLimit`; `n` is its row number. */
export interface LoadedFile {
  facts: FileFacts;
  /** `SELECT k, n, c0, c1, ...` of the readable records. It has no join, so it keeps the file's order. */
  rows: Sql;
  /** `SELECT k, n, message` of the unreadable ones. */
  unreadableRows: Sql;
  keyLimit: number;
  /** For each column, whether reading has shown that no cell of it has a comma. */
  commaFree?: boolean[];
  verbatim?: VerbatimRecords;
  /** Frees its tables. */
  drop(): Promise<void>;
}

/** A table on its way to a file or a grid. */
export interface OutputTable {
  /** Yields the rows in their order. */
  query: Sql;
  /** Each `cell` is a VARCHAR expression over `query`. */
  columns: { name: string; cell: Sql }[];
  /** A VARCHAR expression over `query`: the indexes in `columns` of a row's offending cells, as "4,6". */
  marks?: Sql;
  /** A query that `query` picks its rows from, and that is quicker to search. */
  pickedFrom?: Sql;
  /** Set where the rows are some of a file's, unchanged. */
  verbatim?: Verbatim;
}

export type FileFormat = 'csv' | 'xlsx' | 'parquet';

export interface WriteOptions {
  format: FileFormat;
  /** For a CSV that a spreadsheet will open: a byte-order mark, and a `'` before what would be a formula. */
  forSpreadsheet?: boolean;
  delimiter?: ',' | ';';
}
