import { isCancellation, problemOf, SluiceError } from '../../errors/sluice-error';
import type { OutputTable } from '../../files/table';
import { writeTable } from '../../files/write';
import type { Write } from '../../http/network';
import { hasRole } from '../../nodes/registry';
import type { Job, JobOptions } from '../../run/job';
import { assertRunnable, type Output, runFlow } from '../../run/run';
import { writeOutputs } from '../../run/writing';
import type { Outside } from '../../services/outside';
import type { RunRecord, TableRecord } from '../../workspace/records';
import { aloneWith, newTableId, nextSession, storeRun, tableFolder } from '../../workspace/shelf.browser';
import { storage } from '../../workspace/storage.browser';
import { deliveries } from './appends';
import { disk, explainFullDisk, filesOf, workbench } from './host';
import { holdAnswers } from './merged';
import type { FlowRef, RunRef } from './protocol';
import { holdTables, MARKS } from './tables';

type Started = Pick<RunRecord, 'flowId' | 'session' | 'startedAt' | 'flow' | 'files' | 'environment' | 'writes'>;

const CANCELLED = { cause: 'The run was cancelled.', remedy: 'The writes that it had sent by then stand.' };

const withMarks = (table: OutputTable): OutputTable =>
  table.marks ? { ...table, columns: [...table.columns, { name: MARKS, cell: table.marks }] } : table;

/** As the command line writes it, so that the same code can append to it or recycle it. */
const write = (outputs: (Output & { id: string })[], job: Job): Promise<unknown> =>
  writeOutputs(outputs, 'csv', job, async ({ id, name, table }, options) => {
    const file = await writeTable(withMarks(table), name, options, job.host);
    await (await disk).moveOut(file, await tableFolder(), id);
  });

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
  // The sources are hashed while the database works. A missing one is the run's to report.
  const delivering = deliveries(of);
  delivering.catch(() => undefined);
  const { outputs, summary, counts, problems, merged, publish } = await runFlow(
    of.flow,
    filesOf(of.id),
    session,
    job,
    outside,
  );
  const named = outputs.map((output) => ({ ...output, id: newTableId(of.id) }));
  await write(named, job);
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
  holdTables(named.map(({ id, table }) => [id, table]));
  holdAnswers({ flowId: of.id, session, merged });
  if (!publish) return record;
  const published = await publish();
  const final = { ...record, ...published, ...ended(started, job), status: published.summary.status };
  await storage.runs.put(final);
  return final;
}

export async function runAndStore(of: RunRef, options: JobOptions, lend: () => Promise<Outside>): Promise<RunRecord> {
  assertRunnable(of.flow);
  const writes: Write[] = [];
  const outside: Outside = { ...(await lend()), onWrite: (sent) => void writes.push(sent) };
  return aloneWith(of.id, async () => {
    const [session, files] = [await nextSession(of.id), await stampsOf(of)];
    const { id: flowId, flow, environment } = of;
    const started = { flowId, session, startedAt: Date.now(), flow, files, environment, writes };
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
