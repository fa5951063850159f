import { counted } from '../../errors/wording';
import { KNOWN_PATTERNS } from '../../expression/pattern-words';
import { escapedForPattern } from '../../patterns/pieces';
import { LONG_TEXT } from '../../run/inspection/focus';
import { rowsOf } from '../figures';
import { isAmountName, isCodeName, isIdName } from '../names';
import type { ColumnProfile, Tally } from '../types';
import { catching, type RuleDraft, isEmail, mostDirt, quoted } from './draft';

const FEWEST_ROWS = 5;
const SHORTEST_CODE = 4;
const LETTERS: Record<string, string> = { AA: '[A-Z]+', A: '[A-Z]+', a: '[a-z]+' };

/** The length of a column's values, where they are codes of digits and not amounts that happen to be as long. */
export function codeLength(column: ColumnProfile): number | undefined {
  const { name, type, shapes, spread, filled } = column;
  const { value: shape, rows } = shapes[0] ?? { value: '', rows: 0 };
  if (!/^9+$/.test(shape) || type.kind === 'date' || rows < filled - mostDirt(column)) return undefined;
  if (!spread || (isCodeName(name) && shape.length >= SHORTEST_CODE)) return shape.length;
  const has = (length: number): boolean => shapes.some(({ value }) => value === '9'.repeat(length));
  const [lowest, { p5, p95 }] = [10 ** (shape.length - 1), spread.quantiles];
  const spills =
    (has(shape.length - 1) && Number(p5) < 2 * lowest) || (has(shape.length + 1) && Number(p95) > 5 * lowest);
  const hasAmounts = shapes.some(({ value }) => /^-9+$|^9+[.,]9+$/.test(value));
  // Codes of four to six digits spread widely, or are counted off as years are. Figures that drift a little do neither.
  const width = Number(p95) - Number(p5);
  const drifts =
    shapes.length === 1 && shape.length <= 6 && width < Number(p5) && width > 2 * column.distinct && !isIdName(name);
  return shape.length < SHORTEST_CODE || spills || hasAmounts || drifts || isAmountName(name)
    ? undefined
    : shape.length;
}

const patternOf = (shape: string, digits: (count: number) => string): string =>
  escapedForPattern(shape).replaceAll(/9+|AA?|a/g, (part) => LETTERS[part] ?? digits(part.length));

export function patternDrafts(column: ColumnProfile): RuleDraft[] {
  const { name, type, shapes, filled } = column;
  const draft = (pattern: string, words: string, mostRejects: number): RuleDraft => ({
    node: { kind: 'pattern', column: name, pattern },
    words: `${name} ${words}`,
    reason: catching,
    trust: 0.8,
    mostRejects: filled >= FEWEST_ROWS ? mostRejects : undefined,
  });
  const length = codeLength(column);
  if (length) return [draft(String.raw`\d{${length}}`, `has ${counted(length, 'digit')}`, mostDirt(column))];
  if (isEmail(column)) return [draft(KNOWN_PATTERNS.email, 'looks like an email address', 2 * mostDirt(column))];

  const shape = shapes[0]?.value ?? LONG_TEXT;
  const isCode = type.kind === 'text' && shape.includes('9') && !(shape.includes(' ') && shape.includes('a'));
  if (!isCode && type.doubt !== 'day-or-month') return [];
  const loosely = (text: string): string => patternOf(text, () => String.raw`\d+`);
  const exactly = patternOf(shape, (count) => (count === 1 ? String.raw`\d` : String.raw`\d{${count}}`));
  // Where many values differ only in their number of digits, as C9 and C10 do, that number is free.
  const siblings = rowsOf(shapes.slice(1).filter(({ value }) => loosely(value) === loosely(shape)));
  const most = mostDirt(column) / 2;
  return siblings > 0.04 * filled
    ? [draft(loosely(shape), `has the shape ${shape}, with any number of digits`, most)]
    : [draft(exactly, `has the shape ${shape}`, most)];
}

/** Text that is one wording around a number, such as "12 patients". */
export function wordingDrafts(column: ColumnProfile, tallies: readonly Tally[]): RuleDraft[] {
  const { name, type } = column;
  const numbered = tallies.filter(({ value }) => /\d/.test(value));
  const wordingOf = ({ value }: Tally): string =>
    escapedForPattern(value).replaceAll(/\d+(?:(?:\\\.|,)\d+)*/g, () => String.raw`\d[\d.,]*`);
  const [first] = numbered;
  if (!first || type.kind !== 'text' || !/\p{L}{2}/u.test(first.value)) return [];
  const pattern = wordingOf(first);
  const fitting = numbered.filter((tally) => wordingOf(tally) === pattern);
  if (fitting.length < 10 || rowsOf(fitting) < 0.9 * rowsOf(numbered)) return [];
  const words = `${name} is worded like ${quoted(first.value)}`;
  const node = { kind: 'pattern', column: name, pattern };
  return [{ node, words, reason: catching, trust: 0.75, mostRejects: mostDirt(column) }];
}

/** Where day and month may be swapped, a format would be a guess. The pattern of the shape stands in for it. */
export function dateDrafts(column: ColumnProfile): RuleDraft[] {
  const { name, type } = column;
  if (!type.format || type.doubt) return [];
  const draft: RuleDraft = {
    node: { kind: 'date-format', column: name, format: type.format },
    words: `${name} is a date as ${type.format}`,
    reason: catching,
    trust: 0.85,
    mostRejects: Math.max(mostDirt(column), column.misfits.rows),
  };
  return [draft];
}
