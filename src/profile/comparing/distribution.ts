import { figureIn } from '../figures';
import type { FigureChange } from '../types';
import { clearestDifference, hasManyBeyond, type Quantile, type Scale, type Scaled, scaleOf } from './scale';

/** In days. A period is a year at most, and weekends make a short one's length uneven. */
const [YEAR, SLACK] = [370, 3];
const MOST_YEARS_APART = 5;

/** Whether the dates are those of a later period of like length, or of the same one carried on. */
function hasMovedOn(before: Scale, after: Scale): boolean {
  const spanOf = (scale: Scale): number => scale.at('p95') - scale.at('p5') + SLACK;
  const [start, end] = [after.at('p5') - before.at('p5'), after.at('p95') - before.at('p95')];
  const tolerance = 1.5 + 9 / Math.sqrt(Math.min(before.rows, after.rows));
  const [shorter, longer] = [Math.min(spanOf(before), spanOf(after)), Math.max(spanOf(before), spanOf(after))];
  const isNext = after.at('median') > before.at('median') && longer <= tolerance * shorter;
  const isCarriedOn = after.rows > before.rows && end > 0 && start >= -SLACK && after.at('min') <= before.at('p25');
  return (isNext || isCarriedOn) && end <= (longer <= YEAR ? MOST_YEARS_APART * YEAR : YEAR);
}

/** How the numbers or the dates lie. `isLater`: they are dates that have moved on, as a new delivery's do. */
export function distributionChanges(before: Scaled, after: Scaled): { changes: FigureChange[]; isLater: boolean } {
  const isDate = after.type.kind === 'date';
  const [was, is] = [scaleOf(before), scaleOf(after)];
  const change = (label: string, hasMoved: boolean, ...quantiles: Quantile[]): FigureChange => {
    const shown = ({ spread, reading }: Scaled): string => {
      const figures = quantiles.map((at) => spread.quantiles[at]);
      return [...new Set(figures.map((figure) => (isDate ? figure.slice(0, 10) : figureIn(reading, figure))))].join(
        ' to ',
      );
    };
    return { label, before: shown(before), after: shown(after), hasMoved };
  };
  const tail = clearestDifference(was, is);
  const isLater = isDate && (tail !== undefined || is.at('min') > was.at('max')) && hasMovedOn(was, is);

  // An end is far out where it lies beyond the earlier one by more than their whole range.
  const shift = isLater ? is.at('p95') - was.at('p95') : 0;
  const reach = was.at('max') - was.at('min') + (isDate ? SLACK : 0);
  const [low, high] = [was.at('min') - reach, was.at('max') + shift + reach];
  const hasTurnedNegative = !isDate && was.at('min') >= 0 && is.at('min') < 0;
  const [lowest, highest] = isDate ? ['Earliest', 'Latest'] : ['Lowest', 'Highest'];
  const ends = [
    is.at('min') < low || hasTurnedNegative ? change(lowest, hasManyBeyond(was, is, low, 'below'), 'min') : [],
    is.at('max') > high ? change(highest, hasManyBeyond(was, is, high, 'above'), 'max') : [],
  ].flat();
  if (isLater) return { isLater, changes: ends.length > 0 ? ends : [change('Dates', false, 'min', 'max')] };
  if (!tail) return { isLater, changes: ends };

  const isInMiddle =
    tail.place >= Math.min(was.at('p5'), is.at('p5')) && tail.place <= Math.max(was.at('p95'), is.at('p95'));
  const range = change(isDate ? 'Dates' : 'Range', true, 'min', 'max');
  const average = {
    label: 'Average',
    before: figureIn(before.reading, before.average),
    after: figureIn(after.reading, after.average),
    hasMoved: true,
  };
  const outer = tail.side === 'below' ? change('Lowest 1% up to', true, 'p1') : change('Highest 1% from', true, 'p99');
  const figures = isInMiddle
    ? [change('Median', true, 'median'), change('Middle half', true, 'p25', 'p75'), range, average]
    : [outer, range, average];
  const differing = figures.filter((figure) => figure.before !== figure.after);
  const unseen = { label: 'Histogram', before: 'one shape', after: 'another', hasMoved: true };
  return { isLater, changes: differing.length > 0 ? differing.slice(0, 3) : [unseen] };
}
