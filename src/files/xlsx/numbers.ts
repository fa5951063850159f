import { format, getFormatDateInfo, getFormatInfo, isValidFormat } from 'numfmt';

/** Turns a number, as the file spells it, into a cell's text. */
export type Shower = (stored: string) => string;

const DAY = 86_400_000;
const DAYS_1904 = 1462;
const LAST_DAY = 2_958_465;
const SHORTEST = /^-?(0|[1-9]\d*)\.\d*[1-9]$/;
/** A sheet's dates repeat, and each takes long to spell. */
const REMEMBERED_DATES = 50_000;

/** Every digit, but without the dust that binary arithmetic leaves: 0.30000000000000004 is 0.3. */
export function plainNumber(stored: string): string {
  if (stored.length <= 15 && SHORTEST.test(stored)) return stored;
  if (/^-?\d+$/.test(stored) || !Number.isFinite(Number(stored))) return stored;
  const value = Number(stored);
  const tidy = Number(value.toPrecision(15));
  return withoutExponent(String(tidy === Number(value.toPrecision(12)) && Math.abs(value) < 1e11 ? tidy : value));
}

/** Moves the decimal point to the right, on the digits themselves. */
function shifted(number: string, places: number): string {
  const [, sign = '', whole = '', fraction = ''] = /^(-?)(\d*)\.?(\d*)/.exec(number) ?? [];
  const point = whole.length + places;
  const digits = '0'.repeat(Math.max(0, 1 - point)) + (whole + fraction).padEnd(point, '0');
  const at = Math.max(1, point);
  return sign + `${digits.slice(0, at)}.${digits.slice(at)}`.replace(/^0+(?=\d)|\.$/g, '');
}

function withoutExponent(number: string): string {
  const [digits = '', exponent] = number.split('e');
  return exponent === undefined ? number : shifted(digits, Number(exponent));
}

function padded(number: string, decimals: number): string {
  const point = number.indexOf('.');
  if (point >= 0) return number.padEnd(point + 1 + decimals, '0');
  return decimals > 0 ? `${number}.${'0'.repeat(decimals)}` : number;
}

/** Year first, so that no date can be taken for another. A time that the format hides is still there. */
function dateShower(pattern: string, is1904: boolean): Shower {
  const shown = getFormatDateInfo(pattern);
  const isElapsed = /\[(h+|m+|s+)]/i.test(pattern);
  const isTime = !shown.year && !shown.day && (shown.hours || shown.minutes || shown.seconds);
  const [day = 'yyyy-mm-dd'] = /^yyyy([-/.]?)mm\1dd/i.exec(pattern.replaceAll('\\', '')) ?? [];
  return (stored) => {
    const time = Math.round(Number(stored) * DAY);
    const serial = time / DAY;
    if (!(Math.abs(serial) <= LAST_DAY) || (serial < 0 && !is1904)) return plainNumber(stored);
    const seconds = time % 1000 !== 0 ? ':ss.000' : shown.seconds || time % 60_000 !== 0 || !isTime ? ':ss' : '';
    if (isElapsed || (isTime && serial < 1))
      return `${serial < 0 ? '-' : ''}${format(`[hh]:mm${seconds}`, Math.abs(serial))}`;
    const hasTime = shown.hours || time % DAY !== 0;
    return format(hasTime ? `${day} hh:mm${seconds}` : day, serial + (is1904 ? DAYS_1904 : 0));
  };
}

function remembering(show: Shower): Shower {
  const known = new Map<number, string>();
  return (stored) => {
    const serial = Number(stored);
    if (!Number.isInteger(serial) || !(serial >= 0 && serial <= LAST_DAY)) return show(stored);
    const text = known.get(serial) ?? show(stored);
    if (known.size < REMEMBERED_DATES) known.set(serial, text);
    return text;
  };
}

/** Such as 00000, 0#" "## or 000-00-0000, which make a code of a number: it shows 1 with a zero before it, or has a hyphen. */
const isCodePattern = (pattern: string): boolean =>
  /0\D*1/.test(format(pattern, 1)) || /[0#]\\?-[0#]/.test(pattern.replaceAll(/\[.*?]|".*?"/g, ''));

const digitsOf = (text: string, others = /\D/g): string => text.replaceAll(others, '').replace(/^0+/, '');

/** Whether `code` has the number's digits and sign. In a whole number's code, a point only parts the digits. */
function isCodeOf(number: string, code: string): boolean {
  const others = number.includes('.') ? /[^\d.]/g : undefined;
  return digitsOf(code, others) === digitsOf(number, others) && code.startsWith('-') === number.startsWith('-');
}

/**
 * As the sheet shows it, but never rounded. Currency signs and grouping are left out, since they would only keep a rule
 * from reading the number.
 */
export function showerFor(pattern: string, is1904: boolean): Shower {
  // LibreOffice saves a truth value in an .xls file as a number in this format.
  if (pattern === '"TRUE";"TRUE";"FALSE"') return (stored) => format(pattern, Number(stored));
  if (!pattern || !isValidFormat(pattern)) return plainNumber;
  const { isDate, isPercent, minDecimals, type, grouped } = getFormatInfo(pattern);
  if (isDate) return remembering(dateShower(pattern, is1904));
  if (isPercent) return (stored) => `${padded(shifted(plainNumber(stored), 2), minDecimals)}%`;
  if (!/^(number|grouped|currency|general)$/.test(type)) return plainNumber;
  if (grouped || type === 'currency' || !isCodePattern(pattern))
    return minDecimals > 0 ? (stored) => padded(plainNumber(stored), minDecimals) : plainNumber;
  return (stored) => {
    const [plain, code] = [padded(plainNumber(stored), minDecimals), format(pattern, Number(stored)).trim()];
    return isCodeOf(plain, code) ? code : plain;
  };
}

/** The same for a workbook that stores what each cell shows, in its author's language. */
export function numberShownAs(stored: string, shown: string, isPercent: boolean): string {
  const number = shifted(plainNumber(stored), isPercent ? 2 : 0);
  if (shown === 'TRUE' || shown === 'FALSE') return shown;
  const full = padded(number, /[.,](\d+)\D*$/.exec(shown)?.[1]?.length ?? 0);
  const isLikeCode = !isPercent && /^[^\d.,]*0\d|^0[^.,]+\d|^0[.,]\d+[.,]|\d-\d/.test(shown);
  if (isLikeCode && (isCodeOf(number, shown) || isCodeOf(full, shown))) return shown.trim();
  return (digitsOf(full) === digitsOf(shown) ? full : number) + (isPercent ? '%' : '');
}
