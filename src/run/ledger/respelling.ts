const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
/** A spreadsheet keeps this many digits of a number. */
const DIGITS = 15;

/** Its value with a decimal point, and with a decimal comma; NaN where it has none. */
function valuesOf(text: string): number[] {
  const bare = text.replaceAll(/[\p{Sc}\s']/gu, '').replace(/^\((.*)\)$|^(.*\d)-$/, '-$1$2');
  const scale = bare.endsWith('%') ? 100 : 1;
  const readings = [
    /^[+-]?(\d{1,3}(,\d{3})+|\d*)(\.\d*)?(e[+-]?\d+)?%?$/i,
    /^[+-]?(\d{1,3}(\.\d{3})+|\d*)(,\d*)?(e[+-]?\d+)?%?$/i,
  ];
  const plain = [bare.replaceAll(',', ''), bare.replaceAll('.', '').replace(',', '.')];
  return plain.map((number, i) => (readings[i]?.test(bare) ? Number.parseFloat(number) / scale : NaN));
}

/** The digits that a spreadsheet showed, if it may have rounded: a General cell has room for about ten. */
function shownDigits(text: string): number {
  const [mantissa = '', exponent] = text.split(/e/i);
  const digits = mantissa.replaceAll(/\D/g, '').replace(/^0+/, '').length;
  const isRounded = exponent !== undefined || (/[.,]/.test(text) && mantissa.replaceAll(/\D/g, '').length >= 9);
  return isRounded ? Math.min(digits, DIGITS) : DIGITS;
}

function isSameNumber(was: string, to: string): boolean {
  // Past its last digit, a long whole number gets zeros.
  if (/^\d{16,}$/.test(to))
    return /^\d+$/.test(was) && to.endsWith('0') && Math.abs(Number(to) / Number(was) - 1) < 1e-14;
  // No spreadsheet adds leading zeros unasked.
  if (/^0\d/.test(to) && to !== was) return false;
  const [olds, news] = [valuesOf(was), valuesOf(to)];
  // The mark may have changed too, where neither text can be read in two ways.
  const pairs = [olds, news].every(([point, comma]) => point === comma || Number.isNaN(point! + comma!))
    ? olds.flatMap((old) => news.map((now) => [old, now] as const))
    : olds.map((old, i) => [old, news[i]!] as const);
  const digits = Math.max(1, shownDigits(to));
  return pairs.some(([old, now]) => !Number.isNaN(old) && old.toPrecision(digits) === now.toPrecision(digits));
}

/** A date's numbers in rising order, with two digits of its year, and its time in seconds. */
function momentOf(text: string): { day: number[]; time: number; hasSeconds: boolean } | undefined {
  const [clock = '', hours, minutes, seconds, half] =
    /T?(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*([ap]m)?$/i.exec(text) ?? [];
  const parts = text.slice(0, text.length - clock.length).match(/\d+|\p{L}+/gu) ?? [];
  const day = parts.map((part) =>
    /^\d{1,4}$/.test(part) ? Number(part) % 100 : MONTHS.indexOf(part.slice(0, 3).toLowerCase()) + 1 || NaN,
  );
  const isDate =
    day.length === 3 || (day.length === 2 && /[-/\p{L}]/u.test(text)) || (day.length === 0 && clock !== '');
  if (!isDate || day.some(Number.isNaN)) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours ?? 0);
  const time = hour * 3600 + Number(minutes ?? 0) * 60 + Number(seconds ?? 0);
  return { day: day.toSorted((a, b) => a - b), time, hasSeconds: seconds !== undefined };
}

function isSameMoment(was: string, to: string): boolean {
  const [old, now] = [momentOf(was), momentOf(to)];
  if (!old || !now || now.time !== (now.hasSeconds ? old.time : old.time - (old.time % 60))) return false;
  // Where only its numbers have changed places, a person has swapped the day and the month.
  if (was.replaceAll(/\d/g, '0') === to.replaceAll(/\d/g, '0')) return false;
  // A day or a year is added to "3-4" or "2024-03".
  const fuller = old.day.length === 2 ? now.day.map((_, i) => now.day.toSpliced(i, 1)) : [];
  return [now.day, ...fuller].some((day) => day.join() === old.day.join());
}

/** Saved in a Western encoding, other letters become question marks. */
function hasLostLetters(was: string, to: string): boolean {
  const isLost = (i: number): boolean => to[i] === '?' && was.charCodeAt(i) > 127;
  return was.length === to.length && to.split('').every((letter, i) => letter === was[i] || isLost(i));
}

/** Whether a respelling has lost digits or letters, which nobody types as a mend. */
export const isDamage = (was: string, to: string): boolean =>
  (/^\d{12,}$/.test(was.trim()) && (/e/i.test(to) || to.trim().length > DIGITS)) ||
  (to.includes('?') && hasLostLetters(was, to));

/** What a spreadsheet does unasked: 007 to 7, 1.50 to 1.5, a long number to 1.2E+15, a date into another order. */
export function isRespelling(wasText: string, toText: string): boolean {
  const [was = '', to = ''] = [wasText, toText].map((text) => text.trim().replaceAll('\r', ''));
  if (wasText.replaceAll('\r', '') === toText.replaceAll('\r', '')) return true;
  if (/^(true|false)$/i.test(was)) return was.toLowerCase() === to.toLowerCase();
  return isSameNumber(was, to) || isSameMoment(was, to) || hasLostLetters(wasText, toText);
}
