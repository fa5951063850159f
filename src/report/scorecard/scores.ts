// Adds the figures of a load's targets up: in all, and by target, owner, dimension and rule.
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { idOf } from '../../nodes/stewardship';
import type { TargetNode } from '../../nodes/target';
import type { Grouping, Quality, RuleQuality } from '../../run/ledger/quality';
import type { PastRun } from '../../run/workspace/history';

export interface Score extends Pick<RuleQuality, 'new' | 'open' | 'fixed' | 'since'> {
  rows: number;
  failed: number;
  mended: number;
  /** Where targets have different goals, their mean by rows. None if one of them has none. */
  goal?: number;
}

export interface ScoredTarget {
  node: FlowNode & TargetNode;
  quality: Quality;
  goal?: number;
}

export const sum = <Item>(items: readonly Item[], of: (item: Item) => number): number =>
  items.reduce((total, item) => total + of(item), 0);

/** The goals are those of `today`, a later state of the run's flow. */
export function targetsOf({ flow, quality = {} }: PastRun, today: Flow): ScoredTarget[] {
  const goals = new Map(new Graph(today).targets.map((target: TargetNode) => [idOf(target), target.goal]));
  const figures = new Map(Object.entries(quality));
  return new Graph(flow).targets.flatMap((node) => {
    const own = figures.get(node.name);
    return own ? { node, quality: own, goal: goals.get(idOf(node)) } : [];
  });
}

function errorsOf(rules: readonly RuleQuality[]): Pick<Score, 'new' | 'open' | 'fixed' | 'since'> {
  return {
    new: sum(rules, (rule) => rule.new),
    open: sum(rules, (rule) => rule.open),
    fixed: sum(rules, (rule) => rule.fixed),
    since: rules.flatMap(({ since }) => since ?? []).toSorted()[0] ?? null,
  };
}

function together(
  parts: readonly Pick<Score, 'rows' | 'failed' | 'mended' | 'goal'>[],
  rules: readonly RuleQuality[],
): Score {
  const rows = sum(parts, (part) => part.rows);
  const goals = new Set(parts.map(({ goal }) => goal));
  const mean =
    goals.has(undefined) || rows === 0 ? undefined : sum(parts, (part) => part.rows * (part.goal ?? 0)) / rows;
  return {
    ...errorsOf(rules),
    rows,
    failed: sum(parts, (part) => part.failed),
    mended: sum(parts, (part) => part.mended),
    goal: goals.size === 1 ? [...goals][0] : mean,
  };
}

export const overall = (targets: readonly ScoredTarget[]): Score =>
  together(
    targets.map(({ quality, goal }) => ({ ...quality, goal })),
    targets.flatMap(({ quality }) => quality.rules),
  );

/** Each group is measured on the rows of the targets where one of its rules judges rows. */
export function scoresBy(grouping: Grouping | 'target', targets: readonly ScoredTarget[]): Map<string, Score> {
  if (grouping === 'target') return new Map(targets.map((target) => [idOf(target.node), overall([target])]));
  const rules = targets.flatMap(({ quality }) => quality.rules);
  return new Map(
    [...new Set(rules.map((rule) => rule[grouping]))].map((name) => {
      const isOwn = (rule: RuleQuality): boolean => rule[grouping] === name;
      const parts = targets
        .filter(({ quality }) => quality.rules.some((rule) => isOwn(rule) && rule.judgesRows))
        .map(({ quality: { rows, failedBy }, goal }) => {
          const [, failed = 0] = failedBy[grouping].find(([other]) => other === name) ?? [];
          return { rows, failed, mended: 0, goal };
        });
      return [name, together(parts, rules.filter(isOwn))];
    }),
  );
}

/** The percentage of rows that pass. There is none of no rows. */
export const shareOf = (score?: Score): number | undefined =>
  score && score.rows > 0 ? (100 * (score.rows - score.failed)) / score.rows : undefined;

export const asDelivered = (score: Score): Score => ({ ...score, failed: score.failed + score.mended, mended: 0 });

export const openErrors = (score: Score): number => score.new + score.open;

/** How many more rows would have to pass. */
export function shortfall({ rows, failed, goal }: Score): number | undefined {
  if (goal === undefined || rows === 0) return undefined;
  return Math.max(0, Math.ceil(Number(((rows * goal) / 100).toFixed(6))) - (rows - failed));
}
