/** A number with more digits before its point than this is not read. */
export const MOST_DIGITS = 1000;

/** "1.50e3" as "1500": no exponent and no needless zero. Undefined where the text spells no number. */
export function plainNumber(text: string): string | undefined {
  const match = /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i.exec(text.trim());
  if (!match) return undefined;
  const [, sign, whole = '', fraction = '', power = '0'] = match;
  const point = whole.length + Number(power);
  if (Math.abs(point) > MOST_DIGITS || fraction.length > MOST_DIGITS) return undefined;
  const digits = '0'.repeat(Math.max(-point, 0)) + (whole + fraction).padEnd(point, '0');
  const at = Math.max(point, 0);
  const plain = `${BigInt(digits.slice(0, at))}.${digits.slice(at)}`.replace(/\.?0*$/, '');
  return sign === '-' && plain !== '0' ? `-${plain}` : plain;
}

/** "7.5%" as "0.075". Undefined where the text spells no percentage. */
export function percentage(text: string): string | undefined {
  const [, number] = /^\s*([-+.\d]+)\s*%\s*$/.exec(text) ?? [];
  return number && plainNumber(`${number}e-2`);
}

/** 0.075 as "7.5%". */
export const asPercentage = (number: number | string): string => `${plainNumber(`${plainNumber(String(number))}e2`)}%`;

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(\.\d+)?)? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** An ISO date as "YYYY-MM-DD", with " HH:MM:SS" unless it is midnight; in UTC where it names a zone. */
export function isoDate(text: string): string | undefined {
  const dashed = text.trim().replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
  const [, day, hour = '00', minute = '00', second = '00', fraction = '', zone = 'Z'] = ISO.exec(dashed) ?? [];
  if (day === undefined || day.startsWith('0000') || !new Date(day).toJSON()?.startsWith(day)) return undefined;
  const offset = /^z$/i.test(zone) ? 'Z' : `${zone.slice(0, 3)}:${zone.slice(3).replace(':', '') || '00'}`;
  const utc = new Date(`${day}T${hour}:${minute}:${second}${offset}`).toJSON() as string | null;
  if (!utc || !/^(?!0000)\d{4}-/.test(utc)) return undefined;
  const time = utc.slice(11, 19) + fraction.slice(0, 7).replace(/\.?0*$/, '');
  return time === '00:00:00' ? utc.slice(0, 10) : `${utc.slice(0, 10)} ${time}`;
}

/** Whether two numbers, percentages or ISO dates leave no value between them. A day as `max` lasts to its end. */
export function areBackwards(min: string, max: string): boolean {
  const [low, high] = [min, max].map((text) => plainNumber(text) ?? percentage(text));
  if (low !== undefined || high !== undefined) return Number(low) > Number(high);
  const [from, to] = [isoDate(min), isoDate(max)];
  return from !== undefined && to !== undefined && (max.includes(':') ? from : from.slice(0, 10)) > to;
}

/** A pattern that matches just this text. */
