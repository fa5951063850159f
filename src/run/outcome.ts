import { type Problem, SluiceError } from '../errors/sluice-error';
import type { OutputTable } from '../files/table';
import type { Flow } from '../flow/flow';
import type { Graph } from '../flow/graph';
import { CHECK_TABLE, flowProblems } from '../flow/problems';
import type { GovernResult } from '../govern/rule-results';
import { during } from '../govern/system-parameters';
import type { FlowNode } from '../nodes/kind';
import { startsPath } from '../nodes/registry';
import { tableOf, violationCount, type Violations } from '../nodes/rows';
import { errorTableName, keepsRows } from '../nodes/target';
import type { Gateway } from '../services/gateway';
import { checkTable, errorTable, type Findings } from './error-table/error-table';
import { runEvaluation } from './evaluation/calls';
import { limitProblem } from './evaluation/error-limit';
import type { Evaluation } from './evaluation/evaluation';
import type { Target } from './evaluation/evaluator';
import type { RunFiles } from './evaluation/run-files';
import { staticErrors } from './evaluation/static-control';
import type { Job } from './jobs/job';
import { follow, type Followed } from './ledger/following';
import type { Listed } from './ledger/found';
import type { Quality } from './ledger/quality';
import { earlierErrors } from './ledger/recycle';
import type { Load } from './loading/load';
import type { Output } from './output';
import { publish, ruleResults } from './publishing/publishing';
import type { NodeCounts, Summary, TargetSummary } from './results';

/** What a run comes to. Nothing has changed until the host stores `outputs`. */
export interface Outcome {
  summary: Summary;
  /** Why the status is `error`. Then `outputs` holds no target. */
  problems: Problem[];
  counts: Record<string, NodeCounts>;
  outputs: Output[];
  /** One for each target, where the host keeps ledgers. */
  followed: Followed[];
  /** By target, where it was loaded and has a ledger. */
  quality: Record<string, Quality>;
  /** It has this run's own answers from services. */
  evaluation: Evaluation;
  /** What each call that follows a target is to send. */
  results?: Record<string, GovernResult[]>;
  /** Set where calls follow targets. The host calls it once it has stored `outputs`, and then keeps what it gives. */
  publish?: () => Promise<Pick<Outcome, 'summary' | 'problems'>>;
}

/** Refuses a flow that cannot run, before any file is read. */
export function assertRunnable(flow: Flow): void {
  const [problem] = flowProblems(flow);
  if (problem) throw new SluiceError(problem);
}

const countsByNode = (violations: readonly Violations[]): Record<string, number> =>
  Object.fromEntries(
    violations.map(({ node }) => [node, violationCount(violations.filter((other) => other.node === node))]),
  );

function summaryOf(
  { stage, inserted, updated }: Load,
  violations: readonly Violations[],
  isLoaded: boolean,
  graph: Graph,
): TargetSummary {
  const { read, recycled, added, rejected, filtered, superseded, discarded } = stage.account;
  const warnings = violations.filter(({ type, node }) => type === 'W' || graph.find(node)?.severity === 'warn');
  return {
    read,
    recycled,
    added,
    passed: stage.rows.count + (stage.waiting ?? 0),
    rejected,
    filtered,
    superseded,
    discarded,
    inserted: isLoaded ? inserted : 0,
    updated: isLoaded ? updated : 0,
    violations: countsByNode(violations),
    ...(warnings.length > 0 && { warnings: countsByNode(warnings) }),
    unknown: stage.unknown,
  };
}

function targetTable({ rows, stage: { source } }: Load, job: Job): OutputTable {
  const { origin, leftOut } = job.originOf(rows);
  const records = origin === source?.rows ? source.loaded.verbatim : undefined;
  return { ...tableOf(rows), pickedFrom: origin.query, verbatim: records && { ...records, leftOut } };
}

function stopsOf(loads: ReadonlyMap<Target, Load>): Problem[] {
  const stops = [...loads].flatMap(([target, { stage }]) =>
    stage.stops.length > 0 ? stage.stops : (limitProblem(target, stage) ?? []),
  );
  const [unfinished] = [...loads].find(([, { stage }]) => stage.waiting !== undefined) ?? [];
  if (stops.length > 0 || !unfinished) return [...new Set(stops)];
  const cause = 'Calls for some of its rows were held back, so no target was changed.';
  return [{ node: unfinished.name, cause, remedy: 'Mend the errors before the call, or raise the limit.' }];
}

/** A delivery that came without its rows must not wipe the target. An empty list to look in does so by rejecting them all. */
async function emptyProblem(target: Target, { rows }: Load, evaluation: Evaluation): Promise<Problem | undefined> {
  const { graph, files, job } = evaluation;
  if (keepsRows(target) || target.allowEmpty) return undefined;
  for (const start of rows.count > 0 ? graph.starts(target) : [...graph.needs(target)].filter(startsPath)) {
    const stage = await evaluation.stage(start);
    if (stage.rows.count > 0 || stage.waiting !== undefined) continue;
    if (!(await files.holdsRows?.(target, job))) return undefined;
    return {
      node: target.name,
      field: 'allowEmpty',
      cause: `${start.name} has no ${stage.account.rejected > 0 ? 'readable ' : ''}rows, and loading it would leave ${target.name} ${rows.count > 0 ? 'without its part' : 'empty'}, so no target was changed.`,
      remedy: 'Check the delivery. If it is meant to be empty, allow an empty source (allowEmpty) in the target.',
    };
  }
  return undefined;
}

/** A target's error table. `further` are the errors beyond those of its path. */
export async function errorsOf(
  target: Target,
  further: Violations[],
  session: number,
  evaluation: Evaluation,
): Promise<Listed & { output: Output }> {
  const [{ graph, job }, { stage }, node] = [evaluation, await evaluation.load(target), target.name];
  const violations = [...stage.violations, ...further].filter(({ count }) => count > 0);
  const findings = {
    flow: graph.flow.name,
    target: node,
    session,
    dataColumns: evaluation.columnsOn(target),
    origins: stage.rows.origins,
    violations,
  };
  const name = errorTableName(node);
  const table = await job.trace.step({ label: `List the errors in ${name}`, node }, 0, () => errorTable(findings, job));
  return { target, findings, table, output: { name, role: 'errors', node, rows: violationCount(violations), table } };
}

interface Options {
  gateway?: Gateway;
  /** May refuse the run for what its rows show, before any call is made. */
  guard?: (evaluation: Evaluation) => Promise<void>;
  /** Is told of each target's table at once. */
  onTarget?: (output: Output) => void;
}

/** Works out all that a run comes to, and changes nothing. `session` is the run's number. */
export async function evaluateFlow(
  flow: Flow,
  files: RunFiles,
  session: number,
  job: Job,
  { gateway, guard, onTarget }: Options = {},
): Promise<Outcome> {
  assertRunnable(flow);
  const execution = { flow: flow.name, session, now: job.now };
  const evaluation = await runEvaluation(flow, files, job, { gateway: gateway && during(execution, gateway), guard });
  const { graph, tally } = evaluation;
  const loads = new Map<Target, Load>();
  for (const target of graph.targets) loads.set(target, await evaluation.load(target));
  const stops = stopsOf(loads);
  for (const [target, load] of loads) stops.push(...[(await emptyProblem(target, load, evaluation)) ?? []].flat());
  const isLoaded = stops.length === 0;

  const outputs: Output[] = [];
  const [all, followed]: [Findings[], Followed[]] = [[], []];
  const due = new Map<FlowNode, GovernResult[]>();
  const targets: [string, TargetSummary][] = [];
  for (const [target, load] of loads) {
    const { stage } = load;
    const node = target.name;
    if (isLoaded) {
      const output: Output = { name: node, role: 'target', node, rows: load.rows.count, table: targetTable(load, job) };
      outputs.push(output);
      onTarget?.(output);
    }
    const further = isLoaded
      ? await staticErrors(target, evaluation)
      : stage.recycling
        ? await earlierErrors(stage.recycling, stage.rows, job)
        : [];
    const { output, ...errors } = await errorsOf(target, further, session, evaluation);
    const { violations } = errors.findings;
    const known =
      files.ledger &&
      (await job.trace.step({ label: `Compare the errors of ${node} with earlier ones`, node }, 0, () =>
        follow(errors, isLoaded, evaluation),
      ));
    outputs.push(...(known ? [{ ...output, table: known.withIds }, known.status] : [output]));
    all.push(errors.findings);
    if (known) followed.push(known);
    for (const next of graph.fed(target))
      due.set(next, await ruleResults(target, evaluation, isLoaded && target.staticControl ? further : undefined));
    const skippedFiles = [...(await evaluation.entries.appended(target)).values()].flat();
    targets.push([
      node,
      {
        ...summaryOf(load, violations, isLoaded, graph),
        ...(skippedFiles.length > 0 && { skippedFiles }),
        ...(known && { errors: known.counts, delivery: known.delivery.session }),
      },
    ]);
  }
  outputs.push({ name: CHECK_TABLE, role: 'summary', ...checkTable(all, job.now) });
  outputs.push(...tally.outputs);

  const skipped = [...(await evaluation.sourceFacts())].flatMap(([name, facts]) =>
    Object.keys(facts.skipped).length > 0 ? [[name, facts.skipped] as const] : [],
  );
  const duplicates = Object.entries(tally.counts).flatMap(([name, { duplicates: found }]) =>
    found ? [[name, { groups: found.groups, rows: found.rows, doubtful: found.doubtful }] as const] : [],
  );
  const isClean = all.every(({ violations }) => violations.length === 0);
  const status = isLoaded ? (isClean ? 'done' : 'warning') : 'error';
  const summary: Summary = {
    version: 1,
    flow: flow.name,
    session,
    ranAt: job.now,
    status,
    targets: Object.fromEntries(targets),
    ...(skipped.length > 0 && { skipped: Object.fromEntries(skipped) }),
    ...(duplicates.length > 0 && { duplicates: Object.fromEntries(duplicates) }),
  };
  const quality = Object.fromEntries(followed.flatMap((one) => (one.quality ? [[one.target.name, one.quality]] : [])));
  const outcome = { summary, problems: stops, counts: tally.counts, outputs, followed, quality, evaluation };
  if (!gateway || due.size === 0) return outcome;
  const results = Object.fromEntries([...due].map(([{ name }, own]) => [name, own]));
  return { ...outcome, results, publish: () => publish(due, outcome, gateway, job) };
}
