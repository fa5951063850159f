import { sql } from '../../database/sql';
import { locate, type Problem } from '../../errors/sluice-error';
import type { Published, GovernResult } from '../../govern/rule-results';
import { during } from '../../govern/system-parameters';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, isEnabled, stepKindOf } from '../../nodes/registry';
import { unionAll, type Violations } from '../../nodes/rows';
import type { Gateway } from '../../services/gateway';
import type { Rule } from '../evaluation/checkpoint';
import type { Evaluation } from '../evaluation/evaluation';
import type { Target } from '../evaluation/evaluator';
import type { Job } from '../jobs/job';
import type { Summary } from '../summary';

/**
 * The result of each constraint on the way to a target, in rows. `staticErrors` are given where static control took
 * place, and speak for the rules that flow control did not check. A rule that checked nothing has no result.
 */
export async function ruleResults(
  target: Target,
  evaluation: Evaluation,
  staticErrors?: readonly Violations[],
): Promise<GovernResult[]> {
  const { graph, job, tally } = evaluation;
  const [{ stage, rows }, { counts }] = [await evaluation.load(target), tally];
  // Govern refuses a date that is ahead of its own clock, which is in UTC.
  const runDate = new Date(job.now.replace(' ', 'T')).toISOString().slice(0, 19).replace('T', ' ');
  const results: GovernResult[] = [];
  for (const rule of graph
    .path(target)
    .filter((node): node is Rule => hasRole(node, 'constraint') && isEnabled(node))) {
    const own = counts[rule.name];
    const inFlow = own?.isApplied && !own.isWaiting && { seen: own.in, errors: stage.violations };
    const found = inFlow || (staticErrors && rule.static !== false && { seen: rows.count, errors: staticErrors });
    if (!found) continue;
    const keys = found.errors
      .filter(({ node, areRowless }) => node === rule.name && !areRowless)
      .map(({ query }) => sql`SELECT k FROM (${query})`);
    const failed = keys.length > 0 ? await job.count(sql`SELECT DISTINCT k FROM (${unionAll(keys)})`) : 0;
    results.push({
      rule: rule.name,
      passed: String(found.seen - failed),
      failed: String(failed),
      effectiveDate: runDate.slice(0, 10),
      runDate,
      ruleUid: rule.governUid?.trim() ?? '',
    });
  }
  return results;
}

/** Refuses whatever would keep a node that follows a target from publishing, and gives the means to do so. */
export function publisherOf(
  node: FlowNode,
  gateway: Gateway,
): Promise<(results: readonly GovernResult[], signal: AbortSignal) => Promise<Published>> {
  const kind = stepKindOf(node);
  return locate(
    { node: node.name },
    () => kind?.publisher?.(node, gateway) ?? Promise.reject(new Error(`${node.name} cannot publish`)),
  );
}

export interface Ending {
  summary: Summary;
  problems: Problem[];
}

/** Sends each node's results. A failure makes the run an error, but keeps no other node from its turn. */
export async function publish(
  due: ReadonlyMap<FlowNode, GovernResult[]>,
  load: Ending,
  gateway: Gateway,
  job: Job,
): Promise<Ending> {
  const { flow, session, status, ranAt: now } = load.summary;
  const detail = load.problems[0]?.cause ?? 'The targets were loaded.';
  const result = { code: Number(status === 'error'), type: status, detail };
  const published = new Map(Object.entries(load.summary.published ?? {}));
  const problems = [...load.problems];
  const lent = during({ flow, session, now, result }, gateway);
  // Whatever can be refused is refused before the first result goes.
  const senders = await Promise.all(
    [...due].map(async ([node, results]) => ({ node, results, send: await publisherOf(node, lent) })),
  );
  for (const { node, results, send } of senders) {
    const step = { label: `Publish with ${node.name}`, node: node.name };
    const { problem, sent, skipped, unsent } = await job.trace.step(step, 0, () => send(results, job.signal));
    const before = published.get(node.name);
    published.set(node.name, {
      sent: [...(before?.sent ?? []), ...sent],
      skipped: [...(before?.skipped ?? []), ...skipped],
      ...(unsent.length > 0 && { unsent }),
    });
    const stands = status === 'error' ? '' : ' The load stands.';
    if (problem) problems.push({ ...problem, cause: problem.cause + stands, node: node.name });
  }
  const failure = status !== 'error' && problems.length > 0 && ({ status: 'error', loadStands: true } as const);
  return { summary: { ...load.summary, ...failure, published: Object.fromEntries(published) }, problems };
}
