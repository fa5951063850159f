import { sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { copyNameOf } from '../../flow/source-files';
import { asCells } from '../../nodes/rows';
import type { SourceNode } from '../../nodes/source';
import { openSource, type OpenTable } from '../../profile/table';
import { nodeNamed } from '../../run/inspection/analyse';
import type { Job } from '../../run/jobs/job';
import type { RunFiles } from '../../run/evaluation/run-files';
import { store } from '../../workspace/active.browser';
import type { ProfileSubject } from '../../workspace/records';
import { tableRecord } from '../../workspace/tables.browser';
import { eachFileOf, sourcesOf, storedFile } from './host';
import { tableOf } from './profile-table';
import type { FlowRef } from './requests';
import { storedTable } from './tables';

/** What a profile is of, before its file is looked for. */
interface Described {
  title: string;
  choose(): Promise<Input>;
}

export interface Input {
  /** A record's `input`. */
  identity: string;
  open(job: Job): Promise<OpenTable>;
}

async function identityOf(node: SourceNode, files: RunFiles): Promise<string> {
  const found = await Promise.all((await eachFileOf(node, files)).map((one) => files.source(one)));
  return [...found.map(({ identity }) => identity), node.fileColumn ?? []].flat().join();
}

export function describeSource(node: SourceNode, files: RunFiles, isSample = false): Described {
  return {
    title: [node.file ?? node.table ?? node.name, node.read?.sheet, isSample && 'a sample'].filter(Boolean).join(', '),
    choose: async () => ({
      identity: JSON.stringify([await identityOf(node, files), node.read ?? {}, node.types ?? {}]),
      open: (job) => openSource(node, files, '', job),
    }),
  };
}

async function describeStored(id: string): Promise<Described> {
  const { name } = (await tableRecord(id)) ?? {};
  if (!name) throw new SluiceError({ cause: 'A later run has replaced that table.', remedy: 'Profile the new one.' });
  const open = async (bytes: number, job: Job): Promise<OpenTable> => {
    const table = await storedTable(id, job);
    const query = sql`SELECT k, ${asCells(table.columns.map(({ cell }) => cell))} FROM (${table.query})`;
    const columns = await job.columns(
      query,
      table.columns.map((column) => column.name),
    );
    return { name, schema: '', bytes, unreadable: 0, rows: { query, columns, count: await job.count(query) } };
  };
  return {
    title: name,
    async choose() {
      const { size } = await storedFile(id, name);
      return { identity: id, open: (job) => open(size, job) };
    },
  };
}

export async function describeSubject(of: FlowRef, subject: ProfileSubject): Promise<Described> {
  const table = tableOf(of, subject);
  if ('stored' in table) return describeStored(table.stored);
  const node = nodeNamed(table.of.flow, table.node);
  const held = node.connection ? await store.readFile(of.id, copyNameOf(node)) : undefined;
  return describeSource(node, sourcesOf(of.id), held?.copy?.isPartial);
}
