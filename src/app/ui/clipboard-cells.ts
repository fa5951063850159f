import Papa from 'papaparse';
import { guardedText } from '../../files/formulas';

const CELL = /("[^"]*(?:""[^"]*)*")(?=[\t\r\n]|$)|[^\t\r\n]+/g;

const quoted = (text: string): string => Papa.unparse([[text]], { delimiter: '\t', quotes: true });

/**
 * Copied cells as well-formed tab-delimited text. A spreadsheet quotes a cell that holds a tab or a line break, but
 * leaves one such as `"Big" Jim` bare, which any CSV reader takes for a broken quote.
 */
export const wellQuoted = (copied: string): string =>
  copied.replaceAll(CELL, (cell, whole?: string) => whole ?? (cell.startsWith('"') ? quoted(cell) : cell));

/** What to copy so that a spreadsheet pastes it as one cell, and never as a formula. */
export const asOneCell = (text: string): string =>
  /^"|[\t\r\n]/.test(text) ? quoted(guardedText(text)) : guardedText(text);
