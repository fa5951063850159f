// Drawn as plain SVG, since the command line has no document for a plotting library to build in.
import { formatCount, percent } from '../../errors/wording';
import { type Content, html } from '../html';
import { asDelivered, openErrors, type Score, shareOf } from './scores';
import { goalInWords, shortDate } from './words';

export interface Point {
  session: number;
  deliveredAt: string;
  score: Score;
  /** How its rules differ from those of the point before. */
  changes?: string;
}

type Scale = (value: number) => number;

const scale =
  ([from, to]: [number, number], [start, end]: [number, number]): Scale =>
  (value) =>
    Number((from === to ? (start + end) / 2 : start + ((value - from) / (to - from)) * (end - start)).toFixed(1));

/** A missing value leaves a gap. */
const pathOf = (values: readonly (number | undefined)[], x: Scale, y: Scale): string =>
  values
    .map((value, i) => (value === undefined ? '' : `${values[i - 1] === undefined ? 'M' : 'L'}${x(i)} ${y(value)}`))
    .join('');

const known = (values: readonly (number | undefined)[]): number[] => values.filter((value) => value !== undefined);

/** It spans at least two points of percentage, so that a small wobble looks small. */
export function sparkline(shares: readonly (number | undefined)[]): Content {
  const [values, last] = [known(shares), shares.at(-1)];
  if (values.length < 2 || last === undefined) return undefined;
  const highest = Math.max(...values);
  const x = scale([0, shares.length - 1], [3, 77]);
  const y = scale([Math.min(...values, highest - 2), highest], [17, 3]);
  return html`<svg class="spark" viewBox="0 0 80 20" role="img" aria-label="${shares.map(percent).join(', ')}">
    <path d="${pathOf(shares, x, y)}" />
    <circle cx="${x(shares.length - 1)}" cy="${y(last)}" r="2.5" />
  </svg>`;
}

/** Round percentages from below `lowest` up to 100. */
function ticksFrom(lowest: number): number[] {
  const step = [0.5, 1, 2, 5, 10].find((size) => 100 - lowest < size * 4.6) ?? 25;
  const count = Math.min(Math.floor((100 - lowest) / step + 0.4) + 1, 100 / step);
  return Array.from({ length: count + 1 }, (_, i) => 100 - i * step);
}

/** A point's name is its day, with its run where that day has several. */
export function labelOf({ deliveredAt, session }: Point, all: readonly Point[]): string {
  const isShared = all.filter((other) => other.deliveredAt.slice(0, 10) === deliveredAt.slice(0, 10)).length > 1;
  return `${shortDate(deliveredAt)}${isShared ? ` #${session}` : ''}`;
}

const [WIDTH, LEFT, TOP, FLOOR, BARS_TOP, BARS_FLOOR] = [900, 76, 22, 170, 202, 240];
const MOST_LABELS = 12;

/** The share that passes over the deliveries, and below it their open errors. */
export function trendChart(points: readonly Point[]): Content {
  const shares = points.map(({ score }) => shareOf(score));
  const delivered = points.map(({ score }) => shareOf(asDelivered(score)));
  const goal = points.at(-1)?.score.goal;
  const hasMended = points.some(({ score }) => score.mended > 0);
  const ticks = ticksFrom(Math.min(...known([...delivered, goal, 100])));
  const step = (WIDTH - LEFT) / points.length;
  const x = scale([0, points.length - 1], [LEFT + step / 2, WIDTH - step / 2]);
  const y = scale([ticks.at(-1) ?? 0, 100], [FLOOR, TOP]);
  const height = scale([0, Math.max(1, ...points.map(({ score }) => openErrors(score)))], [0, BARS_FLOOR - BARS_TOP]);
  const every = Math.ceil(points.length / MOST_LABELS);
  const level = (share: number, style: string): Content =>
    html`<path class="${style}" d="M${LEFT} ${y(share)}H${WIDTH}" />`;

  const column = (point: Point, i: number): Content => {
    const [{ score, changes }, share, raw] = [point, shares[i], delivered[i]];
    const isNamed = (points.length - 1 - i) % every === 0;
    const text = (at: number, style: string, words: string): Content =>
      isNamed && html`<text class="${style}" x="${x(i)}" y="${at}">${words}</text>`;
    const dot = (value: number, style: string): Content =>
      html`<circle class="${style}" cx="${x(i)}" cy="${y(value)}" r="3.5" />`;
    const bar = (errors: number, style: string): Content =>
      html`<path class="${style}" d="M${x(i)} ${BARS_FLOOR}v${-height(errors)}" />`;
    const edge = Math.round(x(i) - step / 2);
    return [
      changes &&
        html`<path class="change" d="M${edge} ${TOP - 8}V${BARS_FLOOR}" /><text class="flag" x="${edge}" y="${TOP - 10}"
            >◆</text
          >`,
      raw !== undefined && score.mended > 0 && [dot(raw, 'delivered'), text(y(raw) + 17, 'value', percent(raw))],
      share !== undefined && [dot(share, 'passing'), text(y(share) - 9, 'value strong', percent(share))],
      bar(openErrors(score), 'new'),
      bar(score.open, 'old'),
      text(BARS_FLOOR - height(openErrors(score)) - 5, 'value', formatCount(openErrors(score))),
      text(BARS_FLOOR + 17, '', labelOf(point, points)),
    ];
  };
  const key = (style: string, words: string): Content =>
    html`<li>
      <svg viewBox="0 0 22 10" aria-hidden="true"><path class="${style}" d="M0 5H22" /></svg>${words}
    </li>`;
  return html`<figure class="trend">
    <ul class="legend">
      ${key('passing', hasMended ? 'Pass after corrections' : 'Rows that pass')}
      ${hasMended && key('delivered', 'Pass as delivered')}
      ${goal !== undefined && key('goal', `Goal ${goalInWords(goal)}`)} ${key('new', 'New errors')}
      ${key('old', 'Still open')}
    </ul>
    <svg
      viewBox="0 0 ${WIDTH} ${BARS_FLOOR + 22}"
      role="img"
      aria-label="Rows that pass, by delivery: ${shares.map(percent).join(', ')}"
    >
      ${ticks.map((tick) => [level(tick, 'grid'), html`<text class="axis" x="${LEFT - 8}" y="${y(tick) + 4}">${tick}%</text>`])}
      <path class="grid" d="M${LEFT} ${BARS_FLOOR}H${WIDTH}" />
      <text class="axis" x="${LEFT - 8}" y="${BARS_FLOOR - 4}">Open errors</text>
      ${goal !== undefined && level(goal, 'goal')}
      ${hasMended && html`<path class="delivered" d="${pathOf(delivered, x, y)}" />`}
      <path class="passing" d="${pathOf(shares, x, y)}" />
      ${points.map(column)}
    </svg>
  </figure>`;
}
