import type { GridRecord } from './grid';
import type { Merge } from './header';

/** A sheet of a workbook in any format. */
export interface Sheet {
  name: string;
  isHidden: boolean;
  /** A totals row that the workbook declares comes as an empty one, and is counted in `skipped`. */
  read(skipped: { footerRows: number }): AsyncGenerator<{ records: GridRecord[]; fraction: number }>;
  merges(): Promise<Merge[]>;
}
