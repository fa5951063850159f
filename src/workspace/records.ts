import type { TableLayout } from '../connectors/link';
import type { Problem } from '../errors/sluice-error';
import type { Flow } from '../flow/flow';
import type { Write } from '../http/network';
import type { SourceNode } from '../nodes/source';
import type { TableProfile } from '../profile/types';
import type { OutputInfo, Step } from '../run/results';
import type { StartedRun } from '../run/workspace/runs';

export interface FlowRecord {
  id: string;
  flow: Flow;
  /** Rises with each save, so that a tab can tell that another has saved since. */
  revision: number;
  updatedAt: number;
  /** Set while the deletion can still be undone. */
  deletedAt?: number;
}

/** What is known of a file that is a copy of a table in a database. */
export interface CopyFacts {
  at: number;
  /** The server and the database. */
  place: string;
  /** The table is too large. A source's copy then has its first rows, and any other has none. */
  isPartial: boolean;
  /** A query has none, nor has a table that is not there yet. */
  layout?: TableLayout;
}

export interface FileRecord {
  flowId: string;
  /** A source's `file`. */
  name: string;
  /** New each time a file is added, also under the same name. A copy's is new only if its content is. */
  stamp: string;
  blob: Blob;
  copy?: CopyFacts;
}

/** A write to Govern by a run that is under way. It is stored before it is sent, so that it outlives the tab. */
export interface JournalRecord {
  flowId: string;
  index: number;
  at: number;
  write: Write;
  /** Only with the run's first write. */
  run?: StartedRun;
  /** The folder that keeps the flow, if this browser does not. */
  project?: string;
}

/** A file of a flow's workspace. */
export interface EntryRecord {
  flowId: string;
  path: string;
  /** When there was first a file at that path. */
  createdAt: number;
  text?: string;
  /** Otherwise: its name in the folder of tables. Several entries may have the same. */
  file?: string;
}

export interface TableRecord extends OutputInfo {
  /** The store's id of its file. */
  id: string;
  /** The run that wrote it. */
  session: number;
}

/** A source of the flow (with `sheet`, another sheet of its workbook), or a stored table, by its record's id. */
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
  status: 'waiting' | 'completed' | 'failed';
  steps: Step[];
  /** Where it completed. */
  profile?: TableProfile;
  /** Where it failed. */
  problem?: Problem;
  /** Each column's `valueList`, as gzipped JSON. A blob is read only when it is wanted. */
  valueLists?: Blob;
  /** When another file took the place of this one. */
  replacedAt?: number;
  /** It was made because its file was replaced, and nobody asked for it. */
  isAutomatic?: boolean;
  /** While it waits: the file, and its source as it was then. One that `isPutOff` waits until it is asked for. */
  waiting?: { node: SourceNode; stamp: string; blob: Blob; isPutOff: boolean };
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
  /** The tables and queries that may be copied to design on. That is no consent to a run. */
  copies?: string[];
  /** In a project: digests of the flow as it was agreed to, or as this browser has edited it since. */
  flows?: string[];
}

/** A file of a flow that goes without saying. */
export type HeldFile = Omit<FileRecord, 'flowId'>;
