import { Dexie, type Table } from 'dexie';
import type { SavedRule } from '../catalogue/saved';
import type { ServiceDefinition } from '../services/definition';
import type {
  FileRecord,
  FlowRecord,
  JournalRecord,
  ProfileRecord,
  RunRecord,
  ShelfRecord,
  ConsentRecord,
  ScriptRecord,
  ServiceRule,
} from './records';

/** Everything that outlives a tab. The page and the engine's worker both open it. */
export const storage = new Dexie('sluice') as Dexie & {
  flows: Table<FlowRecord, string>;
  files: Table<FileRecord, [flowId: string, name: string]>;
  runs: Table<RunRecord, [flowId: string, session: number]>;
  journal: Table<JournalRecord, [flowId: string, index: number]>;
  shelves: Table<ShelfRecord, string>;
  profiles: Table<ProfileRecord, string>;
  consents: Table<ConsentRecord, string>;
  /** They belong to no flow. */
  rules: Table<SavedRule, string>;
  services: Table<ServiceDefinition, string>;
  serviceRules: Table<ServiceRule, string>;
  scripts: Table<ScriptRecord, string>;
};

storage.version(1).stores({
  flows: 'id, updatedAt',
  files: '[flowId+name], flowId',
  runs: '[flowId+session], flowId, startedAt',
  journal: '[flowId+index], flowId',
  shelves: 'flowId',
  rules: 'id',
  consents: 'flowId',
  services: 'name',
  serviceRules: 'name, service',
  scripts: 'module',
  profiles: 'id, flowId, startedAt',
});
