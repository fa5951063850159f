import type { Problem } from '../errors/sluice-error';
import type { Flow } from '../flow/flow';
import type { Graph } from '../flow/graph';
import { oneLine } from '../nodes/constraint';
import type { FlowNode } from '../nodes/kind';
import { hasRole, isEnabled, kindOf } from '../nodes/registry';
import type { NodeCounts, Summary } from '../run/results';
import { hasLoaded } from '../run/workspace/runs';

/** What the reports tell of. */
export interface ReportedRun {
  flow: Flow;
  summary: Summary;
  counts: Record<string, NodeCounts>;
  problems: Problem[];
}

export const isOfPublishing = ({ node = '' }: Problem, { published = {} }: Summary): boolean =>
  Object.hasOwn(published, node);

export interface RuleLine {
  name: string;
  words: string;
  errors: number;
  outcome: 'passed' | 'warned' | 'rejected' | 'skipped';
}

/** For a node that left no words of its own, such as a table check or a rule that is off. */
function asWritten(node: FlowNode): string {
  const onlyWhen = typeof node.onlyWhen === 'string' && oneLine(node.onlyWhen);
  return kindOf(node).summary(node) + (onlyWhen ? ` (only when ${onlyWhen})` : '');
}

/** Whether a node on a target's path looked at all the rows in a run, under flow control or static control. */
export function wasChecked(
  node: FlowNode,
  target: FlowNode,
  { summary, counts }: Omit<ReportedRun, 'problems'>,
): boolean {
  const found = counts[node.name];
  const isStatic =
    hasRole(node, 'constraint') && target.staticControl === true && node.static !== false && isEnabled(node);
  return (found?.isApplied && !found.isWaiting) || (isStatic && hasLoaded({ status: summary.status, summary }));
}

/** The rules on a target's path, and any other node of it that found errors. */
export function rulesOn(graph: Graph, target: FlowNode, run: ReportedRun): RuleLine[] {
  const violations = new Map(Object.entries(run.summary.targets[target.name]?.violations ?? {}));
  return graph.path(target).flatMap((node): RuleLine | [] => {
    const errors = violations.get(node.name) ?? 0;
    if (kindOf(node).group !== 'Constraints' && errors === 0) return [];
    const clean = wasChecked(node, target, run) ? 'passed' : 'skipped';
    const outcome = errors === 0 ? clean : node.severity === 'warn' ? 'warned' : 'rejected';
    return { name: node.name, words: run.counts[node.name]?.requirement ?? asWritten(node), errors, outcome };
  });
}
