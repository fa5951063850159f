import { type Problem, SluiceError } from '../errors/sluice-error';
import type { OutputTable } from '../files/table';
import type { Flow } from '../flow/flow';
import { Graph } from '../flow/graph';
import { CHECK_TABLE, flowProblems } from '../flow/problems';
import { tableOf, type Violations } from '../nodes/rows';
import { errorTableName } from '../nodes/target';
import { limitProblem } from './error-limit';
import { checkTable, errorTable, type Findings } from './error-table';
import { Evaluation, type Target } from './evaluation';
import type { Job } from './job';
import type { Load } from './load';
import type { NodeCounts, OutputInfo, Summary, TargetSummary } from './results';
import { type RunFiles, violationCount } from './stage';
import { staticErrors } from './static-control';

export interface Output extends OutputInfo {
  /** Its query has a key, `k`, that rises with the row order. */
  table: OutputTable;
}

/** What a run comes to. Nothing has changed until the host stores `outputs`. */
export interface Outcome {
  summary: Summary;
  /** Why the status is `error`. Then `outputs` holds no target. */
  problems: Problem[];
  counts: Record<string, NodeCounts>;
  outputs: Output[];
}

/** Refuses a flow that cannot run, before any file is read. */
export function assertRunnable(flow: Flow): void {
  const [problem] = flowProblems(flow);
  if (problem) throw new SluiceError(problem);
}

function summaryOf(
  { stage, inserted, updated }: Load,
  violations: readonly Violations[],
  isLoaded: boolean,
): TargetSummary {
  const { read, recycled, added, rejected, filtered, superseded } = stage.account;
  const nodes = new Set(violations.map(({ node }) => node));
  const byNode = [...nodes].map(
    (name) => [name, violationCount(violations.filter(({ node }) => node === name))] as const,
  );
  return {
    read,
    recycled,
    added,
    passed: stage.rows.count,
    rejected,
    filtered,
    superseded,
    inserted: isLoaded ? inserted : 0,
    updated: isLoaded ? updated : 0,
    violations: Object.fromEntries(byNode),
    unknown: stage.unknown,
  };
}

function targetTable({ rows, stage: { source } }: Load, job: Job): OutputTable {
  return { ...tableOf(rows), verbatim: job.originOf(rows) === source.rows ? source.loaded.verbatim : undefined };
}

/** `session` is the number of this run among those of its output folder or shelf. */
export async function runFlow(flow: Flow, files: RunFiles, session: number, job: Job): Promise<Outcome> {
  assertRunnable(flow);
  const evaluation = new Evaluation(new Graph(flow), files, job);
  const loads = new Map<Target, Load>();
  for (const target of evaluation.graph.targets) loads.set(target, await evaluation.load(target));
  const stops = [...loads].flatMap(([target, { stage }]) =>
    stage.stops.length > 0 ? stage.stops : (limitProblem(target, stage) ?? []),
  );
  const isLoaded = stops.length === 0;

  const outputs: Output[] = [];
  const all: Findings[] = [];
  const targets: [string, TargetSummary][] = [];
  for (const [target, load] of loads) {
    const { stage } = load;
    const node = target.name;
    const further = isLoaded ? await staticErrors(target, evaluation) : ((await stage.unloaded?.(stage.rows)) ?? []);
    const violations = [...stage.violations, ...further].filter(({ count }) => count > 0);
    const findings = {
      flow: flow.name,
      target: node,
      session,
      dataColumns: stage.rows.columns.map(({ name }) => name),
      violations,
    };
    const name = errorTableName(node);
    const table = await job.trace.step({ label: `List the errors in ${name}`, node }, 0, () =>
      errorTable(findings, job),
    );
    if (isLoaded)
      outputs.push({ name: node, role: 'target', node, rows: load.rows.count, table: targetTable(load, job) });
    outputs.push({ name, role: 'errors', node, rows: violationCount(violations), table });
    all.push(findings);
    targets.push([node, summaryOf(load, violations, isLoaded)]);
  }
  outputs.push({ name: CHECK_TABLE, role: 'summary', ...checkTable(all, job.now) });
  outputs.push(...evaluation.tally.outputs.map((output) => ({ ...output, role: 'changes' as const })));

  const isClean = all.every(({ violations }) => violations.length === 0);
  const status = isLoaded ? (isClean ? 'done' : 'warning') : 'error';
  const summary: Summary = {
    version: 1,
    flow: flow.name,
    session,
    ranAt: job.now,
    status,
    targets: Object.fromEntries(targets),
  };
  return { summary, problems: [...new Set(stops)], counts: evaluation.tally.counts, outputs };
}
