import type { Analysis } from '../../../run/results';
import type { RunRecord } from '../../../run/workspace/runs';

/**
 * An analysis makes no call, so it has no true counts from a node that calls out onwards. This takes them from `run`,
 * which must be of the flow as it stands, and names the nodes that are left without any.
 */
export function withCallsOf(run: RunRecord | undefined, analysis: Analysis): { analysis: Analysis; waiting: string[] } {
  const all = Object.entries(analysis.counts);
  if (!all.some(([, { isWaiting }]) => isWaiting)) return { analysis, waiting: [] };
  const ran = new Map(Object.entries(run?.counts ?? {}));
  const latest = all.map(([name, counts]) => [name, counts.isWaiting ? (ran.get(name) ?? counts) : counts] as const);
  const accounts = Object.entries(run?.summary?.targets ?? {}).map(([name, target]) => {
    const violations = Object.values(target.violations).reduce((sum, count) => sum + count, 0);
    return [name, { ...target, violations }] as const;
  });
  return {
    analysis: {
      ...analysis,
      counts: Object.fromEntries(latest.filter(([, { isWaiting }]) => !isWaiting)),
      accounts: { ...Object.fromEntries(accounts), ...analysis.accounts },
    },
    waiting: latest.flatMap(([name, { isWaiting }]) => (isWaiting ? name : [])),
  };
}
