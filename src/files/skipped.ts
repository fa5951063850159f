// This type is part of the package's API, so this file imports nothing.

/** What a file holds beside its table. A count that is missing is 0. */
export interface Skipped {
  sepLine?: boolean;
  /** Titles and comments. */
  titleRows?: number;
  emptyRows?: number;
  emptyColumns?: number;
  /** The lines, page headings and row count of a printed list. */
  frameRows?: number;
  /** Those of `footerRows`, and a totals row that a workbook declares. */
  footerRows?: number;
}
