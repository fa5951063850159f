import type { Problem } from '../errors/sluice-error.js';
import type { Progress, Summary } from '../run/summary.js';

export interface RunOptions {
  /** The folder to write to. It also holds what append, incremental and recycling read. */
  out: string;
  /** Files to read in place of the flow's own, by the source's name. */
  inputs?: Record<string, string | string[]>;
  /** A format to write each table in, beside its CSV. */
  format?: 'csv' | 'xlsx' | 'parquet';
  /** False leaves the data's values out of report.html and scorecard.html. */
  examples?: boolean;
  /** Also write junit.xml. */
  junit?: boolean;
  /** Append a delivery even if the target has it already. */
  appendAgain?: boolean;
  /** Replace files that Sluice did not write, or that are another flow's. */
  takeOver?: boolean;
  /** Who runs it, for the history of its rules. Otherwise the account's name. */
  by?: string;
  /** Why its rules were changed. */
  why?: string;
  /** Execution parameters, for `${name}`. */
  parameters?: Record<string, string>;
  /** Environment properties, such as `governUrl`. They beat the variables `SLUICE_PROPERTY_name`. */
  properties?: Record<string, string>;
  /** The folder of hosted Python modules. Without it, no script runs. */
  scripts?: string;
  /** What the flow may call besides loopback and the host of `governUrl`, each as `HOST` or `HOST:PORT`. */
  allowHosts?: string[];
  /** The memory to stay within, in GB. What does not fit goes to the output folder's disk for a while. */
  memory?: number;
  /** Cancels the run, which then rejects with an AbortError. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Hears what a person should be told however the run ends, such as what became of an edit, or that writes were sent to Govern. */
  onNote?: (text: string) => void;
}

export interface RunResult {
  /** What summary.json holds. */
  summary: Summary;
  /** Why the status is `error`, if it is. */
  problems: Problem[];
}
