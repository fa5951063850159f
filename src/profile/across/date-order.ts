import { quoteColumn } from '../../expression/print';
import { nameFor } from '../../flow/naming';
import { type RuleDraft, holdsIn, whereReadable } from '../rules/draft';
import { neighbours, type SampledColumn } from '../sample';

const REACH = 10;
const FEWEST_ROWS = 30;
const MOST_BROKEN = 0.03;

interface Order {
  earlier: SampledColumn;
  broken: number;
  /** The median time between the two. */
  gap: number;
}

function orderOf(earlier: SampledColumn, later: SampledColumn): Order | undefined {
  const gaps = later.places.map((place, row) => place - (earlier.places[row] ?? NaN)).filter(Number.isFinite);
  const [broken, apart] = [gaps.filter((gap) => gap < 0), gaps.filter((gap) => gap > 0).sort()];
  if (apart.length < FEWEST_ROWS || broken.length > MOST_BROKEN * gaps.length) return undefined;
  const gap = apart[apart.length >> 1] ?? 0;
  // Where the gaps thin out towards zero and go on beyond it, as with a late delivery, those rows are only the tail.
  const reach = -(broken.sort()[broken.length >> 1] ?? 0);
  const close = gaps.filter((other) => other >= 0 && other <= reach).length;
  const isTail = reach < gap && close < Math.min(8 * broken.length, 0.15 * gaps.length);
  return isTail ? undefined : { earlier, broken: broken.length / gaps.length, gap };
}

/** For each date, the nearest one that it follows. */
export function dateOrderDrafts(sample: readonly SampledColumn[]): RuleDraft[] {
  const dates = sample.filter(({ profile: { type } }) => type.kind === 'date' && !type.doubt);
  return dates.flatMap((later): RuleDraft | [] => {
    const orders = neighbours(dates, later, REACH).flatMap((earlier) => orderOf(earlier, later) ?? []);
    const [order] = orders.toSorted((a, b) => a.gap - b.gap);
    if (!order) return [];
    const [{ name, filled }, first] = [later.profile, order.earlier.profile.name];
    const where = `${quoteColumn(name)} >= ${quoteColumn(first)}`;
    const proviso = whereReadable([order.earlier, later]);
    return {
      node: { name: nameFor('ORDER', name), kind: 'condition', where, column: name, ...proviso },
      topic: 'order',
      words: `${name} is not before ${first}`,
      reason: (rejects) => holdsIn(filled, rejects),
      mostRejects: 1.5 * MOST_BROKEN * filled,
      trust: 0.85 - order.broken,
    };
  });
}
