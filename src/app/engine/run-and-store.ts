import { SluiceError } from '../../errors/sluice-error';
import type { StoredFile } from '../../files/disk';
import { blobOf } from '../../files/disk.browser';
import type { OutputTable } from '../../files/table';
import { writeTable } from '../../files/write';
import { hasRole } from '../../nodes/registry';
import type { Job } from '../../run/job';
import type { Progress } from '../../run/results';
import { assertRunnable, type Output, runFlow } from '../../run/run';
import type { RunRecord, TableRecord } from '../../workspace/records';
import { aloneWith, nextSession, storeRun } from '../../workspace/shelf.browser';
import { deliveries } from './appends';
import { explainFullDisk, filesOf, workbench } from './host';
import type { FlowRef } from './protocol';
import { holdTables, MARKS } from './tables';

type Started = Pick<RunRecord, 'flowId' | 'session' | 'startedAt' | 'flow' | 'files'>;

const withMarks = (table: OutputTable): OutputTable =>
  table.marks ? { ...table, columns: [...table.columns, { name: MARKS, cell: table.marks }] } : table;

/** As the command line writes it, so that the same code can append to it or recycle it. */
function write({ name, role, node, table }: Output, job: Job): Promise<StoredFile> {
  return job.trace.step({ label: `Write ${name}`, node }, role === 'target' ? 0.15 : 0, () =>
    writeTable(withMarks(table), name, { format: 'csv', forSpreadsheet: role !== 'target' }, job.host),
  );
}

async function stampsOf({ id, flow }: FlowRef): Promise<RunRecord['files']> {
  const found = await Promise.allSettled(
    flow.nodes.filter((node) => hasRole(node, 'source')).map((node) => filesOf(id).source(node)),
  );
  return Object.fromEntries(
    found.flatMap((file) => (file.status === 'fulfilled' ? [[file.value.name, file.value.identity]] : [])),
  );
}

const ended = (started: Started, job: Job): Omit<RunRecord, 'status' | 'counts' | 'problems'> => ({
  ...started,
  milliseconds: Date.now() - started.startedAt,
  steps: job.trace.steps,
});

async function runAndWrite(of: FlowRef, started: Started, job: Job): Promise<RunRecord> {
  const { session } = started;
  const { outputs, summary, counts, problems } = await runFlow(of.flow, filesOf(of.id), session, job);
  // The files are hashed while the database writes.
  const delivered = deliveries(of);
  const files: StoredFile[] = [];
  try {
    const written: { record: TableRecord; blob: Blob; table: OutputTable }[] = [];
    for (const { table, ...info } of outputs) {
      const file = await write({ ...info, table }, job);
      files.push(file);
      const delivery = info.role === 'target' ? (await delivered).get(info.name) : undefined;
      const appended = delivery && [...new Set([...delivery.earlier, delivery.digest])];
      written.push({ record: { ...info, id: crypto.randomUUID(), session, appended }, blob: blobOf(file), table });
    }
    job.host.signal.throwIfAborted();
    const record = { ...ended(started, job), status: summary.status, summary, counts, problems };
    await job.trace.step({ label: 'Store the tables' }, 0.05, () => storeRun(record, written));
    holdTables(written.map(({ record: { id }, table }) => [id, table]));
    return record;
  } finally {
    await Promise.allSettled([delivered, ...files.map((file) => job.host.disk.remove(file))]);
  }
}

export async function runAndStore(of: FlowRef, onProgress: (progress: Progress) => void): Promise<RunRecord> {
  assertRunnable(of.flow);
  return aloneWith(of.id, async () => {
    const [session, files] = [await nextSession(of.id), await stampsOf(of)];
    const started = { flowId: of.id, session, startedAt: Date.now(), flow: of.flow, files };
    let running: Job | undefined;
    try {
      return await (
        await workbench
      ).job('run', { onProgress }, (job) => runAndWrite(of, started, (running = job)).catch(explainFullDisk));
    } catch (error) {
      if (!running || !(error instanceof SluiceError) || error.outcome === 'refused') throw error;
      const record: RunRecord = { ...ended(started, running), status: 'error', counts: {}, problems: [error.problem] };
      await storeRun(record, []).catch(() => Promise.reject(error));
      return record;
    }
  });
}
