/** How the app reaches a project folder through `sluice serve`. Every request carries the server's token. */
import type { Flow } from '../../flow/flow';
import type { Change } from '../../run/workspace/workspace';
import type { Library, Store } from '../store';

const BASE = '/sluice/project';

export const PROJECT_PATHS = {
  /** POST the arguments of one of `ProjectCalls` to `calls/NAME`, for its `result`. */
  calls: `${BASE}/calls`,
  /** GET or PUT a source's file, by `flow` and `name`. `stamp` is the one that it is to have, or that the caller has. */
  file: `${BASE}/file`,
  /** GET a file of a workspace, by its `id`. */
  bytes: `${BASE}/bytes`,
  /** POST with `flow` and a new `key`, to hold that workspace until `release`, or until the connection ends. */
  hold: `${BASE}/hold`,
  /** PUT a file for a commit, with the hold's `key` and a number, `upload`. */
  upload: `${BASE}/upload`,
} as const;

export const STAMP_HEADER = 'sluice-stamp';

export interface ProjectAccess {
  token: string;
  path: string;
  /** The account that the server runs under. */
  account?: string;
}

export type SentChange = Change | { path: string; upload: number; like?: string };

type Direct = 'listFlows' | 'readFlow' | 'setDeleted' | 'purgeFlow' | 'fileNames' | 'listRuns' | 'paths';

export interface ProjectCalls extends Pick<Store, Direct | 'fileId'> {
  /** It differs once anyone has changed anything. */
  stamp(): Promise<string>;
  saveFlow(id: string, flow: Flow, base: number): Promise<number | undefined>;
  stamps(flowId: string): Promise<Record<string, string>>;
  deleteFile(flowId: string, name: string): Promise<void>;
  list(flowId: string, folder: string): Promise<string[]>;
  text(flowId: string, path: string): Promise<string | undefined>;
  commit(key: string, changes: SentChange[], subject: string): Promise<void>;
  release(key: string): Promise<void>;
  readLibrary(): Promise<{ library: Library; revision: string }>;
  /** False where the library is no longer at `base`. */
  saveLibrary(library: Library, base: string): Promise<boolean>;
}
