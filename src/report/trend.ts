import { counted } from '../errors/wording';
import type { Summary } from '../run/results';

/** One rule's errors on the way to one target, over a flow's runs. */
export interface Trend {
  target: string;
  rule: string;
  points: { session: number; ranAt: string; errors: number }[];
}

/**
 * A trend for each rule that was ever broken, the worst in its latest run first. Where a summary lists the nodes that
 * were `active`, a rule that was off or not yet drawn has no point, instead of a zero.
 */
export function trendsOf(summaries: readonly (Summary & { active?: readonly string[] })[]): Trend[] {
  const ordered = summaries.toSorted((a, b) => a.session - b.session);
  const targets = new Set(ordered.flatMap((summary) => Object.keys(summary.targets)));
  const trends = [...targets].flatMap((target) => {
    const runs = ordered.flatMap(({ session, ranAt, active, targets: all }) => {
      const violations = all[target]?.violations;
      return violations ? [{ session, ranAt, active, violations: new Map(Object.entries(violations)) }] : [];
    });
    const rules = new Set(runs.flatMap(({ violations }) => [...violations.keys()]));
    return [...rules].map((rule) => ({
      target,
      rule,
      points: runs
        .filter(({ active }) => active?.includes(rule) ?? true)
        .map(({ session, ranAt, violations }) => ({ session, ranAt, errors: violations.get(rule) ?? 0 })),
    }));
  });
  const latest = ({ points }: Trend): number => points.at(-1)?.errors ?? 0;
  return trends.filter(({ points }) => points.some(({ errors }) => errors > 0)).sort((a, b) => latest(b) - latest(a));
}

const MOST_TICKS = 5;

/** A small line chart in `currentColor`. Outside a browser, pass a `document` to build it in. */
export async function plotTrend({ rule, points }: Trend, document?: Document): Promise<Element> {
  const { plot, line, dot, ruleY } = await import('@observablehq/plot');
  const every = Math.ceil(points.length / MOST_TICKS);
  const ticks = points.filter((_, index) => (points.length - 1 - index) % every === 0).map(({ session }) => session);
  const highest = Math.max(...points.map(({ errors }) => errors));
  const place = { x: 'session', y: 'errors' };
  const title = ({ session, ranAt, errors }: Trend['points'][number]): string =>
    `Run ${session}, ${ranAt}: ${counted(errors, 'error')}`;
  const chart = plot({
    document,
    width: 220,
    height: 104,
    marginTop: 10,
    marginLeft: 36,
    marginBottom: 22,
    style: { fontFamily: 'inherit', fontSize: '11px' },
    x: { type: 'point', label: null, ticks, tickSize: 0, tickFormat: (session: number) => `#${session}`, padding: 0.3 },
    y: {
      label: null,
      domain: [0, highest],
      nice: true,
      ticks: Math.min(3, highest),
      tickSize: 0,
      tickFormat: '~s',
      grid: true,
    },
    marks: [
      ruleY([0], { strokeOpacity: 0.4 }),
      line(points, place),
      dot(points, { ...place, fill: 'currentColor', title }),
    ],
  });
  chart.setAttribute('role', 'img');
  chart.setAttribute('aria-label', `Errors of ${rule}, run by run: ${points.map(({ errors }) => errors).join(', ')}`);
  // Plot labels its groups, which have no role that allows a label.
  for (const group of chart.querySelectorAll('g[aria-label]')) group.removeAttribute('aria-label');
  return chart;
}
