import { SluiceError } from '../errors/sluice-error';
import { areBackwards, asPercentage, isoDate, percentage, plainNumber } from '../expression/literals';
import { printExpression, quoteColumn } from '../expression/print';
import { amountOf, isLike, textOf } from '../expression/tree';
import { isEmptyValue } from '../nodes/field';
import { kindOf } from '../nodes/registry';

/** An amount is a number that may be written as a percentage. */
type BlankType = 'column' | 'columns' | 'number' | 'amount' | 'date' | 'text' | 'list';

/** Something that a steward fills in before a rule of the catalogue is added. */
export interface Blank {
  key: string;
  label: string;
  type: BlankType;
  /** The column that it starts out as, in a file that has one of that name. */
  usual?: string;
}

export type Answers = Record<string, string | string[] | undefined>;

/** A node without its name and its place in a flow. */
export type RuleKeys = Record<string, unknown> & { kind: string };

/** The blanks that a ready rule's template can name, each in braces. */
export const BLANKS = {
  column: ['Column', 'column'],
  other: ['Other column', 'column'],
  total: ['Column with the result', 'column'],
  columns: ['Columns', 'columns'],
  by: ['In rows with the same', 'columns'],
  min: ['At least', 'amount'],
  max: ['At most', 'amount'],
  number: ['Number', 'amount'],
  days: ['Days', 'number'],
  years: ['Years', 'number'],
  percent: ['Percent', 'number'],
  from: ['From', 'date'],
  to: ['To', 'date'],
  text: ['Text', 'text'],
  pattern: ['Pattern', 'text'],
  format: ['Format', 'text'],
  values: ['Values', 'list'],
} satisfies Record<string, [label: string, type: BlankType]>;

/** `{min}`. In SQL, `{columns| + }` joins a list, `{values|#}` counts one, and `{text|*%}` is a whole LIKE on `column`. */
const PLACE = /\{([a-z]+)(?:\|([^}]*))?\}/g;

/** A number or a date in its plain form. */
function tidied({ label, type }: Blank, answer: string): string {
  if (type !== 'number' && type !== 'amount' && type !== 'date') return answer;
  const share = type === 'amount' && percentage(answer);
  const plain = share ? asPercentage(share) : type === 'date' ? isoDate(answer) : plainNumber(answer);
  if (plain !== undefined) return plain;
  throw new SluiceError({
    cause: `"${answer}" under ${label} is no ${type === 'date' ? type : 'number'}.`,
    remedy: `Write it like ${{ number: '1234.5', amount: '1234.5 or 50%', date: '2024-12-31' }[type]}.`,
  });
}

function asSql({ type }: Blank, value: string): string {
  if (type === 'column' || type === 'columns') return quoteColumn(value);
  if (type === 'number' || type === 'date') return printExpression({ kind: type, value });
  return printExpression((type === 'amount' && amountOf(value)) || textOf(value));
}

export const unanswered = (blanks: readonly Blank[], answers: Answers): Blank[] =>
  blanks.filter(({ key, type }) => (type === 'text' ? !answers[key] : isEmptyValue(answers[key])));

function assertOrdered(blanks: readonly Blank[], answers: Answers): void {
  const [low, high] = blanks.filter(({ key }) => ['min', 'max', 'from', 'to'].includes(key));
  const [min, max] = [String(answers[low?.key ?? '']), String(answers[high?.key ?? ''])];
  if (low && high && areBackwards(min, max))
    throw new SluiceError({ cause: `The lowest value, ${min}, is above the highest, ${max}.`, remedy: 'Swap them.' });
}

/** A template with every answer in its place. In SQL an answer is always a name or a literal. */
export function filledIn(template: RuleKeys, blanks: readonly Blank[], answers: Answers): RuleKeys {
  assertOrdered(blanks, answers);
  const { fields } = kindOf(template);
  const blankOf = (key: string): Blank => blanks.find((blank) => blank.key === key) as Blank;
  const valuesOf = (key: string): string[] => [answers[key] ?? []].flat().map((answer) => tidied(blankOf(key), answer));
  const inSql = (_: string, key: string, option = ', '): string => {
    const [blank, values] = [blankOf(key), valuesOf(key)];
    if (option === '#') return String(new Set(values).size);
    if (option.includes('%')) return printExpression(isLike(String(answers.column), option, values[0] ?? ''));
    return values.map((value) => asSql(blank, value)).join(option);
  };

  const fill = (field: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.flatMap((item) => fill(field, item));
    if (typeof value !== 'string') return value;
    if (['sql', 'condition'].includes(fields[fields[field]?.setBy ?? field]?.editor ?? ''))
      return value.replaceAll(PLACE, inSql);
    const [, key] = /^\{([a-z]+)\}$/.exec(value) ?? [];
    if (key === undefined) return value;
    return Array.isArray(answers[key]) ? valuesOf(key) : valuesOf(key)[0];
  };
  return Object.fromEntries(Object.entries(template).map(([field, value]) => [field, fill(field, value)])) as RuleKeys;
}
