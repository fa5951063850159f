import { SluiceError } from '../../errors/sluice-error';
import type { OutputTable } from '../../files/table';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import type { GovernResult } from '../../govern/rule-results';
import type { FlowNode } from '../../nodes/kind';
import { cellAt } from '../../nodes/rows';
import type { Job } from '../jobs/job';
import { assertRunnable } from '../outcome';
import type { Summary } from '../results';
import type { RunHost } from '../run';
import { archivedSummary, stateChange } from '../workspace/changes';
import { readState } from '../workspace/first-release';
import { ledgerPath, SUMMARY } from '../workspace/layout';
import { readRun, readSummary, runChange, type RunRecord, sessionsIn, unpublished } from '../workspace/runs';
import { asJson, type State } from '../workspace/state';
import type { Change, Workspace } from '../workspace/workspace';
import { type Ending, publish } from './publishing';

export type CountedRun = RunRecord & { summary: Summary };

/** A flow's last run that came as far as its counts. It must have results left to send. */
export async function unfinishedRun(workspace: Workspace, flowId: string): Promise<CountedRun> {
  for (const session of (await sessionsIn(workspace)).toReversed()) {
    const run = await readRun(workspace, session);
    if (run?.flowId !== flowId || !run.summary) continue;
    if (unpublished(run).length > 0) return { ...run, summary: run.summary };
    break;
  }
  throw new SluiceError({
    cause: "This flow's last run has no results left to publish.",
    remedy: 'Run it for new ones.',
  });
}

/** The calls and the uids are today's, since mending one may be what it took. */
function dueOf(run: RunRecord, graph: Graph): Map<FlowNode, GovernResult[]> {
  const withUid = (result: GovernResult): GovernResult => {
    const rule: (FlowNode & { governUid?: string }) | undefined = graph.find(result.rule);
    return rule ? { ...result, ruleUid: rule.governUid?.trim() ?? '' } : result;
  };
  return new Map(
    unpublished(run).map(([name, results]) => {
      const node = graph.find(name);
      if (node && graph.publishes(node)) return [node, results.map(withUid)];
      const cause = `Run ${run.session} has results for ${name} to publish, but no such call follows a target now.`;
      throw new SluiceError({ cause, remedy: 'Put it back under that name.' });
    }),
  );
}

/** How the run stood before it published with the nodes that are due. */
function beforePublishing(run: CountedRun, due: ReadonlyMap<FlowNode, GovernResult[]>): Ending {
  const { loadStands, ...summary } = run.summary;
  const published = { ...summary.published };
  for (const [{ name }, left] of due) {
    const { skipped = [] } = published[name] ?? {};
    const done = (run.results?.[name] ?? []).filter(({ rule }) => !left.some((one) => one.rule === rule));
    published[name] = { skipped, sent: done.map(({ rule }) => rule).filter((rule) => !skipped.includes(rule)) };
  }
  const hasErrors = Object.values(summary.targets).some(({ violations }) => Object.keys(violations).length > 0);
  const status = loadStands ? (hasErrors ? 'warning' : 'done') : 'error';
  const problems = loadStands
    ? []
    : run.problems.filter(({ node }) => node !== undefined && !Object.hasOwn(published, node));
  return { summary: { ...summary, status, published }, problems };
}

async function reportsOf(run: CountedRun, state: State, { workspace, reports }: RunHost, job: Job): Promise<Change[]> {
  const shown = await readSummary(workspace, SUMMARY);
  if (shown?.session !== run.session || shown.failure) return archivedSummary(run.summary, workspace);
  const errors = new Map<string, OutputTable>();
  for (const { flowId, ledger, listedAs } of reports ? state.targets : []) {
    const file = flowId === run.flowId && (await workspace.open(ledgerPath(ledger, 'written')));
    const loaded = file && (await job.load(file, 'own'));
    if (loaded && loaded.facts.read > 0)
      errors.set(listedAs, {
        query: loaded.rows,
        columns: loaded.facts.headers.map((name, i) => ({ name, cell: cellAt(i) })),
      });
  }
  const texts = { ...(await reports?.of(run, errors, undefined, job)), [SUMMARY]: asJson(run.summary) };
  return Object.entries(texts).map(([path, content]) => ({ path, content }));
}

/** Sends the results that a run could not, and amends its record. It reads no source and loads nothing. */
export async function publishRest(run: CountedRun, flow: Flow, host: RunHost): Promise<CountedRun> {
  assertRunnable(flow);
  const due = dueOf(run, new Graph(flow));
  return host.lend(run, async (job, gateway) => {
    if (!gateway) throw new Error('A flow that publishes needs the network');
    const writes = [...(run.writes ?? [])];
    const onWrite: typeof gateway.onWrite = (write) => {
      writes.push(write);
      gateway.onWrite?.(write);
    };
    const ending = await publish(due, beforePublishing(run, due), { ...gateway, onWrite }, job);
    const amended = { ...run, ...ending, status: ending.summary.status, writes };
    const state = await readState(host.workspace);
    const summary = state.summary?.session === run.session ? amended.summary : state.summary;
    const records = [runChange(amended), stateChange({ ...state, summary })];
    const reports = job.signal.aborted ? [] : await reportsOf(amended, state, host, job);
    await host.workspace.commit([...reports, ...records], `The publishing of run ${run.session}`);
    return amended;
  });
}
