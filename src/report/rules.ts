import type { Problem } from '../errors/sluice-error';
import type { Flow } from '../flow/flow';
import type { Graph } from '../flow/graph';
import { oneLine } from '../nodes/constraint';
import type { FlowNode } from '../nodes/kind';
import { kindOf } from '../nodes/registry';
import type { NodeCounts, Summary } from '../run/results';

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

/** The rules on a target's path, and any other node of it that found errors. */
export function rulesOn(graph: Graph, target: FlowNode, { summary, counts }: ReportedRun): RuleLine[] {
  const violations = new Map(Object.entries(summary.targets[target.name]?.violations ?? {}));
  return graph.path(target).flatMap((node): RuleLine | [] => {
    const [kind, errors, found] = [kindOf(node), violations.get(node.name) ?? 0, counts[node.name]];
    if (kind.group !== 'Constraints' && errors === 0) return [];
    const isStatic =
      kind.role === 'constraint' && target.staticControl === true && node.static !== false && node.enabled !== false;
    const clean =
      found?.isApplied || (isStatic && (summary.status !== 'error' || summary.loadStands)) ? 'passed' : 'skipped';
    const outcome = errors === 0 ? clean : node.severity === 'warn' ? 'warned' : 'rejected';
    return { name: node.name, words: found?.requirement ?? asWritten(node), errors, outcome };
  });
}
