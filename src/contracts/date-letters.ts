import { unfit } from '../errors/omission';
import { readableFormat } from '../expression/formats/date-reader';

interface Letters {
  java: string;
  oracle: string;
  /** The leading zero may be missing. */
  isBare?: boolean;
  /** Java minds the case of a name, and Sluice does not: the pattern that tells the right one. */
  cased?: string;
  /** Other spellings of an offset that these letters take, in Oracle's letters. */
  or?: string[];
}

const NAME = '[A-Z][a-z]+';
const TWO_DIGITS = { M: 'MM', d: 'DD', H: 'HH24', h: 'HH12', m: 'MI', s: 'SS' };

const LETTERS: Letters[] = [
  ...['yyyy', 'uuuu'].map((java) => ({ java, oracle: 'YYYY' })),
  ...['yy', 'uu'].map((java) => ({ java, oracle: 'YY' })),
  ...Object.entries(TWO_DIGITS).flatMap(([letter, oracle]) => [
    { java: letter.repeat(2), oracle },
    { java: letter, oracle, isBare: true },
  ]),
  { java: 'DDD', oracle: 'DDD' },
  ...Array.from({ length: 9 }, (_, i) => ({ java: 'S'.repeat(i + 1), oracle: `FF${i + 1}` })),
  { java: 'MMM', oracle: 'MON', cased: NAME },
  { java: 'MMMM', oracle: 'MONTH', cased: NAME },
  ...['E', 'EE', 'EEE'].map((java) => ({ java, oracle: 'DY', cased: NAME })),
  { java: 'EEEE', oracle: 'DAY', cased: NAME },
  { java: 'a', oracle: 'AM', cased: '[AP]M' },
  { java: 'xx', oracle: 'TZHTZM' },
  { java: 'xxx', oracle: 'TZH:TZM' },
  { java: 'x', oracle: 'TZHTZM', or: ['TZH'] },
  { java: 'X', oracle: 'TZHTZM', or: ['TZH', '"Z"'] },
  { java: 'XX', oracle: 'TZHTZM', or: ['"Z"'] },
  ...['XXX', 'ZZZZZ'].map((java) => ({ java, oracle: 'TZH:TZM', or: ['"Z"'] })),
  // Java's Z takes only +1000, but the standard's examples give it Z and +10:00.
  ...['Z', 'ZZ', 'ZZZ'].map((java) => ({ java, oracle: 'TZHTZM', or: ['TZH:TZM', '"Z"'] })),
];

const OFTEN_MISTAKEN: Record<string, string> = {
  YYYY: ", which to Java is the week's year",
  DD: ', which to Java is the day of the year',
};

/** Letters, or text that stands for itself. */
type Part = Letters | string;

/** Java reads digits greedily, where Sluice tries every split. */
function checkWidths(parts: Part[]): void {
  const isDigits = (part?: Part): boolean => (typeof part === 'string' ? /^\d/.test(part) : !!part && !part.cased);
  if (parts.some((part, i) => typeof part !== 'string' && part.isBare && isDigits(parts[i + 1])))
    unfit('Its date format lets digits of no fixed width run together.');
}

function javaParts(format: string): Part[] {
  return [...format.matchAll(/'((?:[^']|'')+)'|''|([A-Za-z])\2*|./gsu)].map(([piece, quoted, letter]): Part => {
    if (quoted !== undefined || piece === "''") return (quoted ?? piece).replaceAll("''", "'");
    // The standard's own examples leave the T of a timestamp unquoted.
    if (piece === 'T' || (!letter && !/['[\]{}#]/.test(piece))) return piece;
    const known = LETTERS.find(({ java }) => java === piece);
    return known ?? unfit(`Sluice cannot check the ${piece} of its date format${OFTEN_MISTAKEN[piece] ?? ''}.`);
  });
}

function inOracleLetters(parts: Part[]): string {
  let isBare = false;
  const format = parts.map((part) => {
    if (typeof part === 'string') {
      if (part.includes('"')) unfit('Its date format holds a double quote.');
      return /[\p{L}\p{N}%]/u.test(part) ? `"${part}"` : part;
    }
    const toggles = isBare !== (part.isBare ?? false);
    isBare = part.isBare ?? false;
    return `${toggles ? 'FM' : ''}${part.oracle}`;
  });
  readableFormat(format.join(''));
  return format.join('');
}

/** A value is in a Java format if it is in one of `formats`, and matches `shape` where there is one. */
export function sluiceFormats(format: string): { formats: [string, ...string[]]; shape?: string } {
  const parts = javaParts(format);
  checkWidths(parts);
  const respelled = (oracle: string): Part[] =>
    parts.map((part) => (typeof part !== 'string' && part.or ? { ...part, oracle } : part));
  const others = parts.flatMap((part) => (typeof part === 'string' ? [] : (part.or ?? [])));
  const shapeOf = (part: Part): string =>
    typeof part === 'string' ? `\\Q${part}\\E` : (part.cased ?? (part.or ? '[^a-z]+' : '[^A-Za-z]+'));
  const isCased = parts.some((part) => typeof part !== 'string' && part.cased);
  return {
    formats: [inOracleLetters(parts), ...others.map(respelled).map(inOracleLetters)],
    shape: isCased ? parts.map(shapeOf).join('') : undefined,
  };
}

export const hasOffset = (format: string): boolean => /[XxZ]/.test(format.replaceAll(/'[^']*'/g, ''));

/** With the logical type that a contract has for such values. */
export function contractFormat(format: string): { format: string; logicalType: string } {
  const parts = readableFormat(format).parts.map((part): Part => {
    if (part.element === undefined) return part.text;
    const element = part.element === 'RRRR' ? 'YYYY' : part.element;
    const isBare = !part.padded && [...Object.values(TWO_DIGITS), 'DDD'].includes(element);
    const known = LETTERS.find((letters) => letters.oracle === element && (letters.isBare ?? false) === isBare);
    if (known?.cased) unfit(`Its ${part.typed} may be in any letter case, which a contract's date formats cannot say.`);
    return known ?? unfit(`A contract's date formats have no equal of its ${part.typed}.`);
  });
  checkWidths(parts);
  // Texts in a row share their quotes, since two quotes that meet would be an apostrophe.
  const quoted = (text: string): string => {
    const doubled = text.replaceAll("'", "''");
    return /[A-Za-z[\]{}#]/.test(text) ? `'${doubled}'` : doubled;
  };
  let [java, text] = ['', ''];
  for (const part of parts) {
    if (typeof part === 'string') text += part;
    else [java, text] = [java + quoted(text) + part.java, ''];
  }
  const has = (letters: RegExp): boolean => parts.some((part) => typeof part !== 'string' && letters.test(part.java));
  return { format: java + quoted(text), logicalType: has(/[Hhms]/) ? (has(/[yMdD]/) ? 'timestamp' : 'time') : 'date' };
}
