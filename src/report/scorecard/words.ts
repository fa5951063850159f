import { counted, tenths } from '../../errors/wording';
import { type Content, html } from '../html';
import { type Score, shareOf, shortfall } from './scores';

const DAY = 86_400_000;

export const goalInWords = (goal: number): string => `${Number(goal.toFixed(2))}%`;

/** Between the two shares as they are shown, so that the reader's own subtraction agrees. */
export function pointsBetween(before?: Score, now?: Score): number | undefined {
  const [was, is] = [shareOf(before), shareOf(now)];
  return was === undefined || is === undefined ? undefined : (tenths(is) - tenths(was)) / 10;
}

export function movement(points: number | undefined, unit = ''): Content {
  if (points === undefined) return undefined;
  if (points === 0) return html`<span class="muted">${unit ? 'No change' : '0.0'}</span>`;
  const [tone, sign] = points > 0 ? ['passed', '▲'] : ['rejected', '▼'];
  return html`<span class="${tone}">${sign} ${Math.abs(points).toFixed(1)}${unit}</span>`;
}

export function verdict(score: Score, [met, missed] = ['met', 'below']): Content {
  const short = shortfall(score);
  if (short === undefined) return undefined;
  return short > 0
    ? html`<span class="tag rejected">✕ ${missed}</span>`
    : html`<span class="tag passed">✓ ${met}</span>`;
}

const dayOf = (time: string): Date => new Date(time.slice(0, 10));

const dateIn = (time: string, parts: Intl.DateTimeFormatOptions): string =>
  dayOf(time).toLocaleDateString('en-GB', { timeZone: 'UTC', day: 'numeric', ...parts });

export const longDate = (time: string): string => dateIn(time, { month: 'long', year: 'numeric' });

export const shortDate = (time: string): string => dateIn(time, { month: 'short' });

export function age(since: string, now: string): string {
  const days = Math.round((dayOf(now).getTime() - dayOf(since).getTime()) / DAY);
  return days > 0 ? counted(days, 'day') : 'same day';
}
