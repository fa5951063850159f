import type { Problem } from '../errors/sluice-error';
import type { Flow } from '../flow/flow';
import type { Write } from '../http/network';
import type { TableProfile } from '../profile/types';
import type { NodeCounts, OutputInfo, RunStatus, Step, Summary } from '../run/results';

export interface FlowRecord {
  id: string;
  flow: Flow;
  /** Rises with each save, so that a tab can tell that another has saved since. */
  revision: number;
  updatedAt: number;
  /** Set while the deletion can still be undone. */
  deletedAt?: number;
}

export interface FileRecord {
  flowId: string;
  /** A source's `file`. */
  name: string;
  /** New each time a file is added, also under the same name. */
  stamp: string;
  blob: Blob;
}

export interface RunRecord {
  flowId: string;
  session: number;
  startedAt: number;
  milliseconds: number;
  status: RunStatus;
  /** The flow as it was run. */
  flow: Flow;
  /** The stamps of its files, by name. */
  files: Record<string, string>;
  /** What it took from the environment, where it took anything. No credential is in it. */
  environment?: string;
  steps: Step[];
  /** Missing where the run failed before it had counted. */
  summary?: Summary;
  counts: Record<string, NodeCounts>;
  /** Why its status is `error`. */
  problems: Problem[];
  /** What it sent to Govern that may have changed something there. */
  writes?: Write[];
  undone?: boolean;
}

export type StartedRun = Pick<RunRecord, 'flowId' | 'session' | 'startedAt' | 'flow' | 'files' | 'environment'>;

/** A write to Govern by a run that is under way. It is stored before it is sent, so that it outlives the tab. */
export interface JournalRecord {
  flowId: string;
  index: number;
  at: number;
  write: Write;
  /** Only with the run's first write. */
  run?: StartedRun;
}

/** A run whose publishing failed is an error, and has loaded its targets all the same. */
export const hasLoaded = ({ status, summary }: Pick<RunRecord, 'status' | 'summary'>): boolean =>
  status !== 'error' || summary?.loadStands === true;

export interface TableRecord extends OutputInfo {
  /** The name of its CSV file. An error table has a second one, named by `marksIdOf`. */
  id: string;
  /** The run that wrote it. */
  session: number;
  /** For an appended target: a digest of each source file that is in it. */
  appended?: string[];
}

/** A flow's tables, by name: the browser's counterpart of an output folder. */
export interface ShelfRecord {
  flowId: string;
  tables: Record<string, TableRecord>;
  /** The tables as they were before the last load, for as long as that can be undone. */
  beforeLoad?: { session: number; tables: Record<string, TableRecord> };
}

/** A source of the flow (with `sheet`, another sheet of its workbook), or a table on its shelf, by its record's id. */
export type ProfileSubject = { source: string; sheet?: string } | { stored: string };

export interface ProfileRecord {
  version: 1;
  id: string;
  flowId: string;
  subject: ProfileSubject;
  /** The file's or the stored table's name, with the sheet where there is a choice. */
  title: string;
  /** Equal for two profiles of the same rows read the same way. Once it differs, a click can no longer show the rows. */
  input: string;
  startedAt: number;
  milliseconds: number;
  status: 'completed' | 'failed';
  steps: Step[];
  /** Where it completed. */
  profile?: TableProfile;
  /** Where it failed. */
  problem?: Problem;
}

/** A hosted Python module. */
export interface ScriptRecord {
  module: string;
  source: string;
  savedAt?: number;
}

/** A service with values for its parameters, under a name of its own. */
export interface ServiceRule {
  name: string;
  service: string;
  parameters: Record<string, string>;
}

/** What the user has agreed that a flow may do: the addresses that it calls, and the texts of the scripts that it runs. */
export interface ConsentRecord {
  flowId: string;
  addresses: string[];
  scripts: ScriptRecord[];
  /** The scripts may run on the machine's python3 too. */
  isOnMachine?: boolean;
}
