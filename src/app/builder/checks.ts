import type { ColumnKind } from '../../expression/column';
import { callOf, columnOf, type ComparisonOperator, dayOf, type Expr, isLike } from '../../expression/tree';

/** What is typed or picked beside a test. The last two are lists. */
export type Operand = 'number' | 'text' | 'date' | 'column' | 'pattern' | 'texts' | 'numbers';

type Family = 'Number' | 'Text' | 'Date' | 'Length' | 'Content' | 'Another column';

/** One test that the builder offers. */
export interface BuilderCheck {
  key: string;
  family: Family;
  label: string;
  /** In place of `label`, for a column of dates. */
  dateLabel?: string;
  operand?: Operand;
  /** It takes two values. */
  isRange?: boolean;
  /** For a LIKE: where the text stands in its pattern. */
  shape?: string;
  build: (column: string, values: Expr[]) => Expr;
}

type Draft = Omit<BuilderCheck, 'key' | 'family'>;

const NOTHING: Expr = { kind: 'null' };
const length = (column: string): Expr => callOf('LENGTH', columnOf(column));

/** A percentage is in quotes, and so would be text where values are only told apart. */
const toldApart = (operand: Operand, value: Expr): Expr =>
  operand.startsWith('number') && value.kind === 'text' ? callOf('TO_NUMBER', value) : value;

const compare = (label: string, op: ComparisonOperator, operand: Operand, subject = columnOf): Draft => ({
  label,
  operand,
  build: (column, [value = NOTHING]) => ({
    kind: 'compare',
    op,
    left: subject(column),
    right: op === '=' || op === '<>' ? toldApart(operand, value) : value,
  }),
});

const between = (label: string, operand: Operand, subject = columnOf): Draft => ({
  label,
  operand,
  isRange: true,
  build: (column, [low = NOTHING, high = NOTHING]) => ({ kind: 'between', arg: subject(column), low, high }),
});

const among = (operand: Operand): Draft => ({
  label: 'is one of',
  operand,
  build: (column, values) => ({
    kind: 'in',
    arg: columnOf(column),
    list: values.map((value) => toldApart(operand, value)),
  }),
});

const like = (label: string, shape: string, op: 'LIKE' | 'ILIKE' = 'LIKE'): Draft => ({
  label,
  operand: 'text',
  shape,
  build: (column, [value = NOTHING]) =>
    value.kind === 'text'
      ? isLike(column, shape, value.value, op)
      : { kind: 'like', op, arg: columnOf(column), pattern: value },
});

const call = (label: string, name: string, operand?: Operand): Draft => ({
  label,
  operand,
  build: (column, values) => callOf(name, columnOf(column), ...values),
});

const againstNow = (label: string, op: ComparisonOperator): Draft => ({
  label,
  build: (column) => ({ kind: 'compare', op, left: columnOf(column), right: callOf('SYSDATE') }),
});

const andNot = (draft: Draft, label: string): Draft[] => [
  draft,
  { ...draft, label, build: (column, values) => ({ kind: 'not', arg: draft.build(column, values) }) },
];

const FAMILIES: Record<Family, Draft[]> = {
  Number: [
    compare('is at most', '<=', 'number'),
    compare('is at least', '>=', 'number'),
    compare('is over', '>', 'number'),
    compare('is under', '<', 'number'),
    compare('is', '=', 'number'),
    compare('is not', '<>', 'number'),
    ...andNot(between('is between', 'number'), 'is not between'),
    ...andNot(among('numbers'), 'is none of'),
  ],
  Text: [
    compare('is', '=', 'text'),
    compare('is not', '<>', 'text'),
    ...andNot(among('texts'), 'is none of'),
    ...andNot(like('contains', '%*%'), 'does not contain'),
    like('contains, in any case', '%*%', 'ILIKE'),
    ...andNot(like('starts with', '*%'), 'does not start with'),
    ...andNot(like('ends with', '%*'), 'does not end with'),
    ...andNot(call('matches', 'MATCHES', 'pattern'), 'does not match'),
  ],
  Date: [
    compare('is before', '<', 'date'),
    compare('is after', '>', 'date', dayOf),
    compare('is on or before', '<=', 'date', dayOf),
    compare('is on or after', '>=', 'date'),
    compare('is', '=', 'date', dayOf),
    compare('is not', '<>', 'date', dayOf),
    ...andNot(between('is between', 'date', dayOf), 'is not between'),
    againstNow('is in the future', '>'),
    againstNow('is not in the future', '<='),
  ],
  Length: [
    compare('has a length of', '=', 'number', length),
    compare('is no longer than', '<=', 'number', length),
    compare('is no shorter than', '>=', 'number', length),
    compare('is longer than', '>', 'number', length),
    compare('is shorter than', '<', 'number', length),
    between('has a length between', 'number', length),
  ],
  Content: [
    ...andNot(
      { label: 'is empty', build: (column) => ({ kind: 'is', arg: columnOf(column), test: 'NULL' }) },
      'is filled in',
    ),
    ...andNot(call('is a number', 'IS_NUMBER'), 'is not a number'),
    ...andNot(call('is a date', 'IS_DATE'), 'is not a date'),
  ],
  'Another column': [
    compare('equals column', '=', 'column'),
    compare('differs from column', '<>', 'column'),
    { ...compare('is at most column', '<=', 'column'), dateLabel: 'is not after column' },
    { ...compare('is at least column', '>=', 'column'), dateLabel: 'is not before column' },
    { ...compare('is over column', '>', 'column'), dateLabel: 'is after column' },
    { ...compare('is under column', '<', 'column'), dateLabel: 'is before column' },
  ],
};

export const CHECKS: readonly BuilderCheck[] = (Object.keys(FAMILIES) as Family[]).flatMap((family) =>
  FAMILIES[family].map((draft) => ({ ...draft, family, key: `${family}: ${draft.label}` })),
);

export const checkOf = (key: string): BuilderCheck => CHECKS.find((check) => check.key === key) as BuilderCheck;

/** A column of numbers that is mostly dirt counts as text, so text is offered the tests of numbers too. */
const SUITED: Record<ColumnKind | 'unknown', Family[]> = {
  number: ['Number', 'Content', 'Another column', 'Length', 'Text'],
  text: ['Text', 'Content', 'Length', 'Another column', 'Number'],
  date: ['Date', 'Content', 'Another column'],
  unknown: ['Text', 'Number', 'Date', 'Content', 'Length', 'Another column'],
};

/** The families of tests for a column, the likeliest first. */
export const familiesFor = (kind: ColumnKind | undefined): Family[] => SUITED[kind ?? 'unknown'];

export const checksIn = (family: Family | undefined): BuilderCheck[] =>
  CHECKS.filter((check) => check.family === family);
