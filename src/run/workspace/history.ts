// A flow's runs by delivery, which is what trends go by.
import { unlessRefused } from '../../errors/sluice-error';
import type { Summary } from '../results';
import { hasLoaded, readRun, type RunRecord, sessionsIn } from './runs';
import type { Workspace } from './workspace';

export type PastRun = Pick<RunRecord, 'flow' | 'counts' | 'quality'> & { summary: Summary };

/** The last load of a delivery, and when that delivery was first run. */
type DeliveredRun = PastRun & { deliveredAt: string };

export interface History {
  /** The oldest first. */
  loads: DeliveredRun[];
  /** The latest run, if it loaded nothing. */
  stopped?: PastRun;
}

/** How many deliveries a trend shows. */
export const TREND_DELIVERIES = 24;

/** New files for any target make a new delivery. */
const deliveryOf = ({ targets, session }: Summary): number =>
  Math.max(0, ...Object.values(targets).map(({ delivery = session }) => delivery)) || session;

/** It ends with `last`, which need not be stored yet. Runs that were undone play no part, and those between a delivery's first and last are not read. */
export async function readHistory(
  workspace: Pick<Workspace, 'text' | 'list'>,
  flowId: string,
  last?: PastRun,
): Promise<History> {
  const stored = async (session: number): Promise<PastRun | undefined> => {
    const run = await readRun(workspace, session).catch(unlessRefused);
    if (run?.flowId !== flowId || !run.summary || run.undone) return undefined;
    return { flow: run.flow, counts: run.counts, quality: run.quality, summary: run.summary };
  };
  const history: History = { loads: [] };
  let before = last?.summary.session ?? Infinity;
  const take = async (run?: PastRun): Promise<void> => {
    if (!run || run.summary.undone) return;
    const { summary } = run;
    if (!hasLoaded({ status: summary.status, summary })) {
      if (history.loads.length === 0) history.stopped ??= run;
      return;
    }
    before = deliveryOf(summary);
    const first = before < summary.session ? await stored(before) : undefined;
    history.loads.unshift({ ...run, deliveredAt: (first ?? run).summary.ranAt });
  };
  await take(last);
  for (const session of (await sessionsIn(workspace)).toReversed())
    if (session < before && history.loads.length < TREND_DELIVERIES) await take(await stored(session));
  return history;
}
