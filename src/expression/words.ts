import { listed } from '../errors/wording';
import { percentage } from './literals';
import { patternInWords } from './pattern-words';
import { columnOfDay, isDay, textsOf, uncased, type ComparisonOperator, type Expr, type ExprOf } from './tree';

/** Plain words, in which columns and values are strong. */
export type Phrase = { text: string; strong?: boolean }[];

/** Whether a phrase says what is so, or what must be. */
type Mood = 'is' | 'must';

const MOST_VALUES = 6;
export const OPPOSITES: Record<ComparisonOperator, ComparisonOperator> = {
  '=': '<>',
  '<>': '=',
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
};
const MIRRORED: Record<ComparisonOperator, ComparisonOperator> = {
  '=': '=',
  '<>': '<>',
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
};
const AMOUNTS = { '<': 'less than', '<=': 'at most', '>': 'more than', '>=': 'at least' };
const DATES = { '<': 'before', '<=': 'not after', '>': 'after', '>=': 'not before' };
const DAYS = { '<': 'before', '<=': 'on or before', '>': 'after', '>=': 'on or after' };
const OPERATORS = { '+': 'plus', '-': 'minus', '*': 'times', '/': 'divided by' };
const FUNCTIONS: Record<string, [before: string, after: string]> = {
  TO_NUMBER: ['', ''],
  LENGTH: ['the length of ', ''],
  UPPER: ['', ' in capitals'],
  LOWER: ['', ' in small letters'],
  TRIM: ['', ' without outer spaces'],
  SUM: ['the total of ', ''],
  AVG: ['the average of ', ''],
  MIN: ['the lowest ', ''],
  MAX: ['the highest ', ''],
  MEDIAN: ['the median of ', ''],
};
const MOMENTS: Record<string, string> = {
  SYSDATE: 'now',
  CURRENT_TIMESTAMP: 'now',
  CURRENT_DATE: 'the start of today',
};

export const strong = (text: string): Phrase => [{ text, strong: true }];

export const plainText = (words: Phrase | undefined): string | undefined => words?.map(({ text }) => text).join('');

/** Undefined where any part is. */
export function phrase(...parts: (string | Phrase | undefined)[]): Phrase | undefined {
  if (parts.includes(undefined)) return undefined;
  const merged: Phrase = [];
  for (const part of parts.flatMap((each) => (typeof each === 'string' ? [{ text: each }] : (each ?? [])))) {
    const last = merged.at(-1);
    if (last && !last.strong && !part.strong) last.text += part.text;
    else if (part.text !== '') merged.push({ ...part });
  }
  return merged;
}

const isPercentage = (expr: Expr): expr is ExprOf<'text'> =>
  expr.kind === 'text' && percentage(expr.value) !== undefined;

function noun(expr: Expr): Phrase | undefined {
  if (expr.kind === 'column') return strong(expr.name);
  if (expr.kind === 'number' || expr.kind === 'date') return strong(expr.value);
  if (expr.kind === 'text') return expr.value === '' ? undefined : strong(`"${expr.value}"`);
  if (expr.kind === 'cast') return phrase('the day of ', columnOfDay(expr) && noun(expr.arg));
  if (expr.kind === 'operation' && expr.op !== '%' && expr.op !== '||') {
    // Words have no brackets, so only a chain that reads from left to right is exact.
    const { op, left, right } = expr;
    const isChain = left.kind !== 'operation' || (/[-+]/.test(op) && /[-+]/.test(left.op));
    return isChain && right.kind !== 'operation' ? phrase(noun(left), ` ${OPERATORS[op]} `, noun(right)) : undefined;
  }
  if (expr.kind !== 'call') return undefined;
  const [arg, ...others] = expr.args;
  if (!arg) return expr.name === 'COUNT' ? phrase('the number of rows') : phrase(MOMENTS[expr.name]);
  if (others.length === 0 && expr.name === 'TO_NUMBER' && isPercentage(arg)) return strong(arg.value);
  if (others.length > 0 || arg.kind !== 'column') return undefined;
  if (expr.name === 'COUNT')
    return phrase(`the number of ${expr.distinct ? 'different' : 'filled'} values of `, noun(arg));
  return phrase(FUNCTIONS[expr.name]?.[0], noun(arg), FUNCTIONS[expr.name]?.[1]);
}

/** Where values are ordered, a quoted percentage is a number. */
const bound = (expr: Expr): Phrase | undefined => (isPercentage(expr) ? strong(expr.value) : noun(expr));

/** The column, where its whole days are compared with days. */
export const comparedByDay = (subject: Expr, ...others: Expr[]): Expr | undefined =>
  others.every(isDay) ? columnOfDay(subject) : undefined;

/** The other side of a comparison, in words. */
export const comparedAs = (expr: Expr, op: ComparisonOperator = '='): string | undefined =>
  plainText(op === '=' || op === '<>' ? noun(expr) : bound(expr));

export const isMoment = (expr: Expr): boolean => expr.kind === 'date' || (expr.kind === 'call' && expr.name in MOMENTS);

/** " is not ", " must not be ". */
const be = (mood: Mood, not: boolean): string =>
  mood === 'is' ? ` is ${not ? 'not ' : ''}` : ` must ${not ? 'not ' : ''}be `;

/** " starts with ", " does not start with ", " must start with ". */
function does(mood: Mood, not: boolean, verb: string): string {
  if (mood === 'must') return ` must ${not ? 'not ' : ''}${verb} `;
  if (not) return ` does not ${verb} `;
  return verb === 'have'
    ? ' has '
    : ` ${verb.replace(/^\w+/, (word) => (word.endsWith('ch') ? `${word}es` : `${word}s`))} `;
}

const filled = (arg: Expr, mood: Mood, isFilled: boolean): Phrase | undefined =>
  phrase(noun(arg), be(mood, false), isFilled ? 'filled in' : 'empty');

function comparison({ op: typed, left, right }: ExprOf<'compare'>, mood: Mood, not: boolean): Phrase | undefined {
  if (['number', 'text', 'date'].includes(left.kind) && right.kind === 'column') {
    return comparison({ kind: 'compare', op: MIRRORED[typed], left: right, right: left }, mood, not);
  }
  const op = not ? OPPOSITES[typed] : typed;
  const dated = comparedByDay(left, right);
  if (dated)
    return phrase(noun(dated), be(mood, op === '<>'), op === '=' || op === '<>' ? 'on ' : `${DAYS[op]} `, noun(right));
  if (op === '=' || op === '<>') {
    const [value, divisor] = left.kind === 'call' && left.name === 'MOD' ? left.args : [];
    if (
      value &&
      divisor?.kind === 'number' &&
      divisor.value !== '0' &&
      right.kind === 'number' &&
      right.value === '0'
    ) {
      const multiple = divisor.value === '1' ? 'a whole number' : phrase('a multiple of ', noun(divisor));
      return phrase(noun(value), be(mood, op === '<>'), multiple);
    }
    if (right.kind === 'text' && right.value === '') return filled(left, mood, op === '<>');
    return phrase(noun(left), be(mood, op === '<>'), right.kind === 'column' ? 'equal to ' : '', noun(right));
  }
  const [, denied, words] = /^(not )?(.*)/.exec((isMoment(right) ? DATES : AMOUNTS)[op]) ?? [];
  return phrase(noun(left), be(mood, !!denied), `${words} `, bound(right));
}

function membership({ arg, list }: ExprOf<'in'>, mood: Mood, not: boolean): Phrase | undefined {
  const { inner, casing } = uncased(arg);
  const anyCase = casing.length > 0 && casing.join() === textsOf(list)?.casing.join();
  const [subject, items] = anyCase ? [inner, list.map((item) => uncased(item).inner)] : [arg, list];
  const names = items.map((item) => comparedAs(item));
  if (names.length === 0 || !names.every((name) => name !== undefined)) return undefined;
  const values = strong(listed(names, 'or', MOST_VALUES));
  return phrase(
    noun(subject),
    be(mood, not),
    names.length > 1 ? 'one of ' : '',
    values,
    anyCase ? ', in any letter case' : '',
  );
}

function likeness({ op, arg, pattern, escape }: ExprOf<'like'>, mood: Mood, not: boolean): Phrase | undefined {
  const [, before, text, after] =
    (pattern.kind === 'text' && !escape && /^(%?)([^%_]+)(%?)$/.exec(pattern.value)) || [];
  if (text === undefined || (!before && !after)) return undefined;
  const verb = before && after ? 'contain' : `${before ? 'end' : 'start'} with`;
  return phrase(noun(arg), does(mood, not, verb), strong(`"${text}"`), op === 'ILIKE' ? ', in any letter case' : '');
}

function test({ name, args: [arg, option, ...others] }: ExprOf<'call'>, mood: Mood, not: boolean): Phrase | undefined {
  if (!arg || others.length > 0) return undefined;
  if (!option) return phrase(noun(arg), be(mood, not), { IS_NUMBER: 'a number', IS_DATE: 'a date' }[name]);
  if (option.kind !== 'text') return undefined;
  if (name === 'IS_DATE') return phrase(noun(arg), be(mood, not), 'a date in the format ', strong(option.value));
  if (name !== 'MATCHES' && name !== 'REGEXP_LIKE') return undefined;
  const words = name === 'MATCHES' && patternInWords(option.value);
  if (words) return phrase(noun(arg), does(mood, not, words[0]), strong(words[1]));
  const isWhole =
    name === 'MATCHES' ||
    /^\^(?:[^|]|\([^()]*\))*(?<!\\)\$$/.test(option.value.replaceAll(/\((?:[^()]|\([^()]*\))*\)/g, ''));
  return phrase(noun(arg), does(mood, not, isWhole ? 'match' : 'contain'), 'the pattern ', strong(option.value));
}

function clause(expr: Expr, mood: Mood, not: boolean): Phrase | undefined {
  if (expr.kind === 'not') return clause(expr.arg, mood, !not);
  if (expr.kind === 'compare') return comparison(expr, mood, not);
  if (expr.kind === 'is') return expr.test === 'NULL' ? filled(expr.arg, mood, not) : undefined;
  if (expr.kind === 'between') {
    const { arg, low, high } = expr;
    return phrase(
      noun(comparedByDay(arg, low, high) ?? arg),
      be(mood, not),
      'between ',
      bound(low),
      ' and ',
      bound(high),
    );
  }
  if (expr.kind === 'in') return membership(expr, mood, not);
  if (expr.kind === 'like') return likeness(expr, mood, not);
  return expr.kind === 'call' ? test(expr, mood, not) : undefined;
}

/** AND inside OR, or the reverse, would need brackets, and is left to the SQL. */
function sentence(expr: Expr, mood: Mood, not = false): Phrase | undefined {
  if (expr.kind === 'not') return sentence(expr.arg, mood, !not);
  if (expr.kind !== 'logic') return clause(expr, mood, not);
  const joiner = (expr.op === 'AND') === not ? ', or ' : ', and ';
  return phrase(...expr.args.flatMap((arg, index) => [index > 0 ? joiner : '', clause(arg, mood, not)]));
}

/** "HEIGHT is at most 200". Undefined where words would not be exact. */
export const inWords = (expr: Expr): Phrase | undefined => sentence(expr, 'is');

/** "HEIGHT must be at most 200". For a condition that rejects, pass it inside a `not`. */
export const requirement = (expr: Expr): string | undefined => plainText(sentence(expr, 'must'));
