import { counted } from '../errors/wording';
import { Graph } from '../flow/graph';
import { nameIn } from '../flow/renames';
import { idOf } from '../nodes/stewardship';
import { hasLoaded } from '../run/workspace/runs';
import { ruleChanges } from './rule-changes';
import { type ReportedRun, wasChecked } from './rules';

/** The last run of one delivery. */
interface Point {
  session: number;
  ranAt: string;
  errors: number;
  /** How the target's rules differ from those of the delivery before. */
  changes?: string;
}

export const pointInWords = ({ session, ranAt, errors, changes }: Point): string =>
  `Run ${session}, ${ranAt}: ${counted(errors, 'error')}${changes ? `. The rules changed: ${changes}` : ''}`;

/** One rule's errors on the way to one target, over a flow's deliveries. */
export interface Trend {
  target: string;
  rule: string;
  points: Point[];
}

/** Of some runs only the summary is left. */
export type TrendRun = Pick<ReportedRun, 'summary'> & Partial<Pick<ReportedRun, 'flow' | 'counts'>>;

/** The errors of each node that checked rows on the way to a target. Without the flow, which those were is not known. */
function errorsByRule(name: string, { summary, flow, counts = {} }: TrendRun): Map<string, number> {
  const graph = flow && new Graph(flow);
  const target = graph?.find(name);
  const checked =
    flow && target && graph?.path(target).filter((node) => wasChecked(node, target, { summary, flow, counts }));
  const clean = (checked ?? []).map((node) => [node.name, 0] as const);
  return new Map([...clean, ...Object.entries(summary.targets[name]?.violations ?? {})]);
}

function targetId(name: string, { flow }: TrendRun): string {
  const node = flow?.nodes.find((other) => other.name === name);
  return node ? idOf(node) : name;
}

/** Of one target's runs, in their order: the last of each delivery. A stopped run counts only until another follows. */
function byDelivery<Load extends { run: TrendRun; name: string }>(loads: readonly Load[]): Load[] {
  const standing = loads.filter(
    ({ run: { summary } }, i) => i === loads.length - 1 || hasLoaded({ status: summary.status, summary }),
  );
  const deliveryOf = ({ run: { summary }, name }: Load): number => summary.targets[name]?.delivery ?? summary.session;
  return [...new Map(standing.map((load) => [deliveryOf(load), load])).values()];
}

/**
 * A trend for each rule that was ever broken, the worst in its latest run first. Targets and rules go by their latest
 * names. A run that did not check a rule gives it no point, instead of a zero.
 */
export function trendsOf(runs: readonly TrendRun[]): Trend[] {
  const ordered = runs.toSorted((a, b) => a.summary.session - b.summary.session);
  const loads = ordered.flatMap((run) =>
    Object.keys(run.summary.targets).map((name) => ({ run, name, id: targetId(name, run) })),
  );
  const latestNames = new Map(loads.map(({ id, name }) => [id, name]));
  const latestFlow = ordered.findLast(({ flow }) => flow)?.flow;
  const trends = [...new Set(latestNames.values())].flatMap((target) => {
    const own = byDelivery(loads.filter(({ id }) => latestNames.get(id) === target)).map(
      ({ run, name, id }, i, all) => {
        const before = all[i - 1]?.run.flow;
        const changes = before && run.flow && ruleChanges(before, run.flow, id);
        const latest = (rule: string): string => (run.flow && latestFlow && nameIn(latestFlow, run.flow, rule)) ?? rule;
        return {
          run,
          changes,
          byRule: new Map([...errorsByRule(name, run)].map(([rule, errors]) => [latest(rule), errors])),
        };
      },
    );
    return [...new Set(own.flatMap(({ byRule }) => [...byRule.keys()]))].map((rule) => ({
      target,
      rule,
      points: own.flatMap(({ run: { summary, flow }, changes, byRule }) =>
        flow && !byRule.has(rule)
          ? []
          : { session: summary.session, ranAt: summary.ranAt, errors: byRule.get(rule) ?? 0, changes },
      ),
    }));
  });
  const latest = ({ points }: Trend): number => points.at(-1)?.errors ?? 0;
  return trends.filter(({ points }) => points.some(({ errors }) => errors > 0)).sort((a, b) => latest(b) - latest(a));
}

const MOST_TICKS = 5;

/** A small line chart in `currentColor`. Gateway a browser, pass a `document` to build it in. */
export async function plotTrend({ rule, points }: Trend, document?: Document): Promise<Element> {
  const { plot, line, dot, ruleX, ruleY } = await import('@observablehq/plot');
  const every = Math.ceil(points.length / MOST_TICKS);
  const ticks = points.filter((_, index) => (points.length - 1 - index) % every === 0).map(({ session }) => session);
  const highest = Math.max(...points.map(({ errors }) => errors));
  const place = { x: 'session', y: 'errors' };
  const changed = points.filter(({ changes }) => changes);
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
      ruleX(changed, { x: 'session', strokeDasharray: '2 3', title: pointInWords }),
      line(points, place),
      dot(points, { ...place, fill: 'currentColor', title: pointInWords }),
    ],
  });
  chart.setAttribute('role', 'img');
  chart.setAttribute('aria-label', `Errors of ${rule}, by delivery: ${points.map(({ errors }) => errors).join(', ')}`);
  // Plot labels its groups, which have no role that allows a label.
  for (const group of chart.querySelectorAll('g[aria-label]')) group.removeAttribute('aria-label');
  return chart;
}
