import { sql } from '../../database/sql';
import { isCancellation, problemOf, SluiceError } from '../../errors/sluice-error';
import type { OutputTable, WriteOptions } from '../../files/table';
import { writeTable } from '../../files/write';
import type { Write } from '../../http/network';
import { hasRole } from '../../nodes/registry';
import type { Job, JobOptions } from '../../run/job';
import { assertRunnable, type Output, runFlow } from '../../run/run';
import { runIntoCsv } from '../../run/writing';
import type { Outside } from '../../services/outside';
import { noteWrite, WRITES_STAND } from '../../workspace/journal.browser';
import type { RunRecord, StartedRun, TableRecord } from '../../workspace/records';
import { aloneWith, marksIdOf, newTableId, nextSession, storeRun, tableFolder } from '../../workspace/shelf.browser';
import { storage } from '../../workspace/storage.browser';
import { refuseForStorage } from '../state/storage-problem';
import { deliveries } from './appends';
import { disk, explainFullDisk, filesOf, workbench } from './host';
import { holdAnswers } from './merged';
import type { FlowRef, RunRef } from './protocol';
import { holdTables } from './tables';

type Started = StartedRun & { writes: Write[] };

const CANCELLED = { cause: 'The run was cancelled.', remedy: WRITES_STAND };

/** As the command line writes it, so that the same code can append to it or recycle it, and a download is this file. */
async function store(
  flowId: string,
  output: Output,
  options: WriteOptions,
  job: Job,
): Promise<Output & { id: string }> {
  const put = async (id: string, table: OutputTable, as: WriteOptions): Promise<void> =>
    (await disk).moveOut(await writeTable(table, output.name, as, job.host), await tableFolder(), id);
  const [id, { query, marks }] = [newTableId(flowId), output.table];
  await put(id, output.table, options);
  if (marks) await put(marksIdOf(id), { query, columns: [{ name: 'marks', cell: marks }] }, { format: 'csv' });
  return { ...output, id };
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

async function runAndWrite(of: FlowRef, started: Started, outside: Outside, job: Job): Promise<RunRecord> {
  const { session } = started;
  // The sources are hashed while the database works, but not while it loads one, which keeps two cores busy by itself.
  // A missing one is the run's to report.
  const delivering = job.db.run(sql`SELECT 1`).then(() => deliveries(of));
  delivering.catch(() => undefined);
  const { outcome, written: named } = await runIntoCsv(
    (onTarget) => runFlow(of.flow, filesOf(of.id), session, job, outside, onTarget),
    job,
    (output, options) => store(of.id, output, options, job),
  );
  const { summary, counts, problems, merged, publish } = outcome;
  const delivered = await delivering;
  job.host.signal.throwIfAborted();
  const tables = named.map(({ id, name, role, node, rows }): TableRecord => {
    const delivery = role === 'target' ? delivered.get(name) : undefined;
    return {
      id,
      name,
      role,
      node,
      rows,
      session,
      appended: delivery && [...new Set([...delivery.earlier, delivery.digest])],
    };
  });
  const record = { ...ended(started, job), status: summary.status, summary, counts, problems };
  await storeRun(record, tables);
  holdTables(
    named.map(({ id, table }) => [id, table]),
    job,
  );
  holdAnswers({ flowId: of.id, session, merged, disk: job.host.disk });
  if (!publish) return record;
  const published = await publish();
  const final = { ...record, ...published, ...ended(started, job), status: published.summary.status };
  await storage.runs.put(final);
  return final;
}

/** Writes go one by one. One that cannot be noted is not sent. */
const recording = ({ writes, ...run }: Started): Pick<Outside, 'beforeWrite' | 'onWrite'> => ({
  beforeWrite: (write) => noteWrite(run, writes.length, write).catch(refuseForStorage),
  onWrite: (write) => void noteWrite(run, writes.push(write) - 1, write).catch(console.warn),
});

export async function runAndStore(of: RunRef, options: JobOptions, lend: () => Promise<Outside>): Promise<RunRecord> {
  assertRunnable(of.flow);
  const writes: Write[] = [];
  const lent = await lend();
  return aloneWith(of.id, async () => {
    const [session, files] = [await nextSession(of.id), await stampsOf(of)];
    const { id: flowId, flow, environment } = of;
    const started = { flowId, session, startedAt: Date.now(), flow, files, environment, writes };
    const outside: Outside = { ...lent, ...recording(started) };
    let running: Job | undefined;
    try {
      return await (
        await workbench
      ).job('run', options, (job) => runAndWrite(of, started, outside, (running = job)).catch(explainFullDisk));
    } catch (error) {
      // However a run ends, its writes must be on record.
      const hasFailed = writes.length > 0 || (error instanceof SluiceError && error.outcome !== 'refused');
      if (!running || !hasFailed) throw error;
      const problems = [isCancellation(error) ? CANCELLED : problemOf(error)];
      const record: RunRecord = { ...ended(started, running), status: 'error', counts: {}, problems };
      await storeRun(record, []).catch(() => Promise.reject(error));
      return record;
    }
  });
}
