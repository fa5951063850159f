import type { OutputTable } from '../files/table';
import type { OutputInfo } from './results';

export interface Output extends OutputInfo {
  /** Its query has a key, `k`, that rises with the row order. */
  table: OutputTable;
}
