import type { SavedRule } from '../catalogue/saved';
import type { BrowserDisk } from '../files/disk.browser';
import type { Flow } from '../flow/flow';
import type { RunRecord } from '../run/workspace/runs';
import type { Change, Workspace } from '../run/workspace/workspace';
import type { ServiceDefinition } from '../services/definition';
import type { CopyFacts, FileRecord, FlowRecord, ScriptRecord, ServiceRule } from './records';

export const DAY = 24 * 60 * 60 * 1000;
export const DELETED_KEPT_FOR = 1 * DAY;

export interface StoredFlow {
  record?: FlowRecord;
  /** The stamps of its files, by name. */
  stamps: Record<string, string>;
  copies?: Record<string, CopyFacts>;
}

export interface ListedFlow extends FlowRecord {
  lastRun?: Pick<RunRecord, 'startedAt' | 'status' | 'summary' | 'undone'>;
}

export interface ListedRuns {
  /** The newest first. */
  runs: RunRecord[];
  /** The names that the flows have now, by id. */
  names: Record<string, string>;
}

/** What belongs to no flow. */
export interface Library {
  services: ServiceDefinition[];
  serviceRules: ServiceRule[];
  scripts: ScriptRecord[];
  rules: SavedRule[];
}

/** Where the app keeps its flows, each with its files and its `Workspace`: the browser's storage, or a project folder. */
export interface Store {
  /** Every flow, the deleted too. */
  listFlows(): Promise<ListedFlow[]>;
  readFlow(id: string): Promise<StoredFlow>;
  /** Stores the revision after `base`, and gives it. It stores and gives nothing where another has done so first. */
  saveFlow(id: string, flow: Flow, base: number): Promise<number | undefined>;
  setDeleted(id: string, isDeleted: boolean): Promise<void>;
  purgeFlow(id: string): Promise<void>;

  fileNames(flowId: string): Promise<string[]>;
  readFile(flowId: string, name: string): Promise<FileRecord | undefined>;
  readFiles(flowId: string, names: readonly string[]): Promise<(FileRecord | undefined)[]>;
  saveFiles(records: readonly FileRecord[]): Promise<void>;
  deleteFiles(flowId: string, names: readonly string[]): Promise<void>;

  /** Of `only` one flow, or of all that are not deleted. */
  listRuns(only: string, most: number): Promise<ListedRuns>;
  /** The part of a flow's workspace that needs no database. */
  texts(flowId: string): Pick<Workspace, 'list' | 'text' | 'keepsHistory'>;
  /** All of a flow's workspace. */
  paths(flowId: string): Promise<string[]>;
  /** An id for the bytes that are at that path now. It starts with the flow's id and an underscore. */
  fileId(flowId: string, path: string): Promise<string | undefined>;
  /** Nothing once those bytes are gone. */
  bytes(fileId: string): Promise<Blob | undefined>;
  /** Does several reads on one state, where the store can. Otherwise it tells of the change, and they are made again. */
  readTogether<T>(read: () => Promise<T>): Promise<T>;
  /** Does `work` while no other program changes the flow's workspace. The caller keeps this browser's tabs apart. */
  hold<T>(flowId: string, work: () => Promise<T>): Promise<T>;
  /** Within `hold`. `disk` has the files among the changes. */
  commit(flowId: string, changes: readonly Change[], subject: string, disk?: BrowserDisk): Promise<void>;

  readLibrary(): Promise<Library>;
  /** `edit` changes a copy, and may be called again if someone else was quicker. */
  editLibrary<T>(edit: (library: Library) => T): Promise<T>;
}

export const flowIdOf = (fileId: string): string => fileId.slice(0, fileId.lastIndexOf('_'));

/** It names the flow's folder in a project, so people can tell it. */
export function newFlowId({ name }: Flow): string {
  const letters = name.normalize('NFD').replaceAll(/\p{M}/gu, '').toLowerCase();
  const words = letters.slice(0, 40).match(/[a-z\d]+/g) ?? ['flow'];
  return [...words, crypto.randomUUID().slice(0, 8)].join('-');
}
