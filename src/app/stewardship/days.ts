import type { Exception } from '../../nodes/exceptions';
import { counted } from '../../errors/wording';
import { dayOf } from '../runs/run-words';

const DAY = 86_400_000;
const SOON = 31;

/** "2027-06-30", with or without a time, as "30 Jun 2027". Any other text stays as it is. */
export function dayInWords(text: string): string {
  const at = Date.parse(`${text.slice(0, 10)}T12:00`);
  return Number.isNaN(at) ? text : dayOf(at);
}

/** "Ann, 4 Jan 2027". */
export const signedBy = ({ by, at }: { by?: string; at?: string }): string =>
  [by, at && dayInWords(at)].filter(Boolean).join(', ');

/** Nothing while its end is more than a month away. */
export function lapseOf({ until }: Exception, today: string): { hasLapsed: boolean; words: string } | undefined {
  const days = until === undefined ? Infinity : Math.round((Date.parse(until) - Date.parse(today)) / DAY);
  if (days > SOON) return undefined;
  if (days < 0) return { hasLapsed: true, words: 'Lapsed' };
  return { hasLapsed: false, words: days === 0 ? 'Lapses tonight' : `Lapses in ${counted(days, 'day')}` };
}
