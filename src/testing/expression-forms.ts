import fc from 'fast-check';
import type { Data, Settings } from './expressions';

const FORMS = {
  number: [
    '(N + N)',
    '(N - N)',
    '(N * N)',
    '(N / N)',
    '(N % N)',
    '(- N)',
    'MOD(N, N)',
    'POWER(N, N)',
    'SQRT(N)',
    'LOG(N, N)',
    'EXP(N)',
    'ROUND(N, N)',
    'CEIL(N)',
    'ABS(N)',
    'LENGTH(S)',
    'INSTR(S, S, N, N)',
    'NVL(N, N)',
    'LEAST(N, N)',
    'MONTHS_BETWEEN(W, W)',
    'CAST(N AS NUMERIC(5, 2))',
    "TO_NUMBER(S, '9G999D9')",
    "REGEXP_COUNT(S, 'a*', N)",
    'CASE WHEN Q THEN N ELSE N END',
  ],
  string: [
    '(S || N)',
    'SUBSTR(S, N, N)',
    'SUBSTRING(S, N, N)',
    'LPAD(S, N, S)',
    'LEFT(S, N)',
    'RIGHT(S, N)',
    'CHR(N)',
    'INITCAP(S)',
    'TRANSLATE(S, S, S)',
    'REPLACE(S, S, S)',
    'LTRIM(S, S)',
    "REGEXP_REPLACE(S, '.?', S, N, N)",
    "REGEXP_SUBSTR(S, '.', N, N)",
    "TO_CHAR(N, 'fm9,990.0')",
    "TO_CHAR(W, 'day j ww')",
    'DECODE(N, N, S, S)',
  ],
  when: [
    'ADD_MONTHS(W, N)',
    'LAST_DAY(W)',
    "(W + INTERVAL '1' YEAR)",
    '(SYSDATE - ABS(N))',
    "ROUND(W, 'y')",
    "TRUNC(W, 'd')",
    "TO_DATE(S, 'yyyy ddd')",
  ],
  question: ['N < N', 'S LIKE S', 'N IN (1, 2, 3, N)', 'W >= LAST_DAY(W)', '(Q OR Q)', 'NOT Q', 'S IS NULL'],
};
const LEAVES = {
  number: ['a', 'b', '0', '-1.5', '1e25', '(0 + NULL)'],
  string: ['a', 'b', "'é'", 'TRIM(NULL)'],
  when: ['d', 'SYSDATE'],
  question: ['a > 0', 'TRUE'],
};
type Kind = keyof typeof FORMS;
const SLOTS: Record<string, Kind> = { N: 'number', S: 'string', W: 'when', Q: 'question' };

function expression(kind: Kind, depth: number): fc.Arbitrary<string> {
  if (depth === 0) return fc.constantFrom(...LEAVES[kind]);
  const filled = (form: string) =>
    fc.tuple(
      ...form
        .split(/\b([NSWQ])\b/)
        .map((part) => (SLOTS[part] ? expression(SLOTS[part], depth - 1) : fc.constant(part))),
    );
  return fc.constantFrom(...FORMS[kind]).chain((form) => filled(form).map((parts) => parts.join('')));
}

const cells = [
  null,
  ' ',
  '0',
  '-1',
  '2.5',
  '1e-18',
  '99999999999999999999.9',
  '-9e19',
  '1e300',
  '1e999',
  '1e99999999999',
  '2147483648',
  'x\\',
  '👍%',
  '\0',
  '0001 001',
];
const days = ['0001-01-01', '9999-12-31 23:59:59', '2020-02-29', 'x', null];
const a = cells.flatMap((cell) => cells.map(() => cell));

/** Each pair of awkward cells, for the columns that the forms use. */
export const AWKWARD_DATA: Data = {
  a,
  b: cells.flatMap(() => cells),
  d: a.map((_, index) => days[index % days.length] ?? null),
};
export const AWKWARD_SETTINGS: Settings = { decimalMark: '.', types: { a: 'number', b: 'text', d: 'date:YYYY-MM-DD' } };

export const EVERY_FORM = Object.values(FORMS)
  .flat()
  .map((form) => {
    let slot = 0;
    return form
      .replaceAll(/\b[NS]\b/g, () => 'ab'.charAt(slot++ % 2))
      .replaceAll(/\bW\b/g, 'd')
      .replaceAll(/\bQ\b/g, 'a > b');
  });

export const nestedForms = (seed: number, numRuns: number): string[] =>
  fc.sample(
    fc.constantFrom(...(Object.keys(FORMS) as Kind[])).chain((kind) => expression(kind, 2)),
    { seed, numRuns },
  );
