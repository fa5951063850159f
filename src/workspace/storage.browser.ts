import { Dexie, type Table } from 'dexie';
import type { SavedRule } from '../catalogue/saved';
import type { ServiceDefinition } from '../services/definition';
import type {
  FileRecord,
  FlowRecord,
  JournalRecord,
  ProfileRecord,
  EntryRecord,
  ConsentRecord,
  ScriptRecord,
  ServiceRule,
} from './records';
import { upgradeVersion1 } from './version-1.browser';

/** Everything that outlives a tab. The page and the engine's worker both open it. */
export const storage = new Dexie('sluice') as Dexie & {
  flows: Table<FlowRecord, string>;
  files: Table<FileRecord, [flowId: string, name: string]>;
  entries: Table<EntryRecord, [flowId: string, path: string]>;
  journal: Table<JournalRecord, [flowId: string, index: number]>;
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

storage
  .version(2)
  .stores({ entries: '[flowId+path], flowId, createdAt, file', runs: null, shelves: null })
  .upgrade(upgradeVersion1);
