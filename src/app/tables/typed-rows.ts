import Papa from 'papaparse';
import { wellQuoted } from '../ui/clipboard-cells';

export type TypedRows = (string | number)[][];

/** Copied cells. Text with no tab is one column, unless `mayBeCsv`. */
export function pastedCells(text: string, mayBeCsv: boolean): string[][] {
  const delimiter = text.includes('\t') || !mayBeCsv ? '\t' : (/[;,]/.exec(text)?.[0] ?? '\t');
  return Papa.parse<string[]>((delimiter === '\t' ? wellQuoted(text) : text).replace(/[\r\n]+$/, ''), { delimiter })
    .data;
}

/** The rows with `cells` written from a place on. They grow to fit, and all get one width. */
export function withCells(rows: TypedRows, top: number, left: number, cells: readonly string[][]): TypedRows {
  const width = Math.max(...rows.map((row) => row.length), ...cells.map((row) => left + row.length));
  return Array.from({ length: Math.max(rows.length, top + cells.length) }, (_row, y) =>
    Array.from({ length: width }, (_cell, x) => cells[y - top]?.[x - left] ?? rows[y]?.[x] ?? ''),
  );
}
