import { Dexie, type Table } from 'dexie';
import type { SavedRule } from '../catalogue/saved';
import type { FileRecord, FlowRecord, ProfileRecord, RunRecord, ShelfRecord } from './records';

/** Everything that outlives a tab. The page and the engine's worker both open it. */
export const storage = new Dexie('sluice') as Dexie & {
  flows: Table<FlowRecord, string>;
  files: Table<FileRecord, [flowId: string, name: string]>;
  runs: Table<RunRecord, [flowId: string, session: number]>;
  shelves: Table<ShelfRecord, string>;
  profiles: Table<ProfileRecord, string>;
  /** They belong to no flow. */
  rules: Table<SavedRule, string>;
};

storage.version(1).stores({
  flows: 'id, updatedAt',
  files: '[flowId+name], flowId',
  runs: '[flowId+session], flowId, startedAt',
  shelves: 'flowId',
  rules: 'id',
  profiles: 'id, flowId, startedAt',
});
