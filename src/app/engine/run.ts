import type { Connect } from '../../connectors/link';
import { copyNameOf } from '../../flow/source-files';
import type { Write } from '../../http/network';
import { isInDatabase } from '../../nodes/in-database';
import { hasRole } from '../../nodes/registry';
import type { JobOptions } from '../../run/jobs/job';
import { assertRunnable } from '../../run/outcome';
import { publishRest, unfinishedRun } from '../../run/publishing/publish-rest';
import { type Reports, type RunHost, runFlow } from '../../run/run';
import type { RunRecord, StartedRun } from '../../run/workspace/runs';
import type { Gateway } from '../../services/gateway';
import { project } from '../../workspace/active.browser';
import { aloneWith } from '../../workspace/lock.browser';
import { runOf } from '../../workspace/runs.browser';
import { readTables, tableNamed } from '../../workspace/tables.browser';
import { noteWrite } from '../../workspace/writes.browser';
import { refuseForStorage } from '../state/storage-problem';
import { connectOfRun } from './databases';
import { eachFileOf, explainedQuota, explainFullDisk, sourcesOf, jobRunner, workspaceOf } from './host';
import { holdAnswers } from './merged';
import type { RunRef } from './protocol';
import type { FlowRef, Supplied } from './requests';
import { holdTables } from './tables';

async function stampsOf({ id, flow }: FlowRef): Promise<RunRecord['files']> {
  const sources = flow.nodes.filter((node) => hasRole(node, 'source'));
  const each = await Promise.all(sources.map((node) => eachFileOf(node, sourcesOf(id)).catch(() => [])));
  const found = await Promise.allSettled(
    each.flat().map(async (node) => {
      const { name, identity } = await sourcesOf(id).source(node);
      return [isInDatabase(node) ? copyNameOf(node) : name, identity] as const;
    }),
  );
  return Object.fromEntries(found.flatMap((stamp) => (stamp.status === 'fulfilled' ? [stamp.value] : [])));
}

/** A tab may end without notice, so each write is noted before it is sent. One that cannot be noted is not sent. */
async function recording({
  writes: earlier = [],
  ...run
}: StartedRun): Promise<Pick<Gateway, 'beforeWrite' | 'onWrite'>> {
  let writes = 0;
  for (const write of earlier) await noteWrite(run, writes++, write).catch(refuseForStorage);
  return {
    beforeWrite: (write: Write) => noteWrite(run, writes, write).catch(refuseForStorage),
    onWrite: (write: Write) => void noteWrite(run, writes++, write).catch(console.warn),
  };
}

/** A folder has the reports of its last run, whichever host made that. */
const reportsOf = async ({ id, flow }: FlowRef): Promise<Reports | undefined> =>
  project && (await import('../../api/reports')).reportsFor(flow, workspaceOf(id), {}, id);

const hostFor = (
  id: string,
  options: JobOptions,
  gateway: Gateway,
  connect: Connect,
  onStart?: (run: StartedRun) => void,
): RunHost => ({
  workspace: workspaceOf(id),
  explained: explainedQuota,
  connect,
  lend: async (run, work) =>
    (await jobRunner).job('run', options, async (job) => {
      onStart?.(run);
      return work(job, { ...gateway, ...(await recording(run)) }).catch(explainFullDisk);
    }),
});

export function publishInBrowser(
  { id, flow }: FlowRef,
  options: JobOptions,
  supplied: Supplied,
  gateway: Gateway,
): Promise<RunRecord> {
  const host = hostFor(id, options, gateway, connectOfRun({ id, flow }, supplied, {}));
  return aloneWith(id, async () => {
    const run = await unfinishedRun(host.workspace, id);
    return publishRest(run, flow, { ...host, reports: await reportsOf({ id, flow: run.flow }) });
  });
}

/** A run that failed gives its record. One that left none rejects. */
export async function runInBrowser(
  { id, ...request }: RunRef,
  options: JobOptions,
  supplied: Supplied,
  lend: () => Promise<Gateway>,
): Promise<RunRecord> {
  assertRunnable(request.flow);
  const gateway = await lend();
  let session = 0;
  return aloneWith(id, async () => {
    try {
      const of = { id, flow: request.flow };
      const files = await stampsOf(of);
      const host = hostFor(id, options, gateway, connectOfRun(of, supplied, files), (run) => ({ session } = run));
      host.reports = await reportsOf(of);
      const { record, outcome } = await runFlow({ ...request, ...sourcesOf(id), flowId: id, files }, host);
      const [stored, { evaluation }] = [await readTables(id), outcome];
      holdTables(
        outcome.outputs.map(({ name, table }) => [tableNamed(stored, name)?.id ?? '', table]),
        evaluation.job,
      );
      holdAnswers({ flowId: id, session: record.session, evaluation });
      return record;
    } catch (error) {
      return (await runOf(id, session)) ?? Promise.reject(error);
    }
  });
}
