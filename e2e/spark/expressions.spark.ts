import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inSparkSql } from '../../src/database/spark/translate';
import { type Sql, sql } from '../../src/database/sql';
import { SluiceError } from '../../src/errors/sluice-error';
import { compileTableCheck, compileValue } from '../../src/expression/compile';
import { parseExpression } from '../../src/expression/parse';
import { cellAt } from '../../src/nodes/rows';
import { AWKWARD_DATA, AWKWARD_SETTINGS, EVERY_FORM, nestedForms } from '../../src/testing/expression-forms';
import { type Data, type Settings, type TestTable, testTable } from '../../src/testing/expressions';
import { EXAMPLE_ROW, FUNCTION_EXAMPLES } from '../../src/testing/function-examples';
import { testHost } from '../../src/testing/host';
import { SCALE, SEED, testSession } from './helpers';

const { db } = await testHost();
const spark = await testSession();

async function valueOf(text: string, table: TestTable): Promise<Sql> {
  const { text: value, whyNoAnswer } = await compileValue(await parseExpression(text), table);
  return sql`coalesce('? ' || ${whyNoAnswer}, ${value})`;
}

async function figuresOf(text: string, table: TestTable): Promise<Sql> {
  return (await compileTableCheck(await parseExpression(text), table)).figures;
}

type Answers = Record<string, string | null>;
const BATCH = 8;

/** Each engine has its own library for these, and the fifteenth digit may differ. */
const isRoughlyAlike = (text: string, a: number, b: number): boolean =>
  /POWER|EXP\(|LOG|LN/.test(text) && Math.abs(a - b) < Math.abs(a) * 1e-13;

/** Where the engines answer differently, for a few rows of each expression. */
async function differences(data: Data, texts: string[], settings?: Settings, compile = valueOf): Promise<string[]> {
  const table = await testTable(db, data, settings);
  const columns = Object.values(data);
  const lines = (columns[0] ?? []).map((_, row) => columns.map((cells) => cells[row] ?? null));
  const cells = sql.join(columns.map((_, i) => sql`${cellAt(i)}::VARCHAR AS ${cellAt(i)}`));
  const values = sql.join(lines.map((line) => sql`(${sql.join(line)})`));
  const rows = sql`SELECT ${cells} FROM (VALUES ${values}) AS given (${sql.join(columns.map((_, i) => cellAt(i)))})`;
  await spark.execute(`CREATE OR REPLACE TEMPORARY VIEW cells AS ${inSparkSql(rows.text)}`);
  await spark.execute('CACHE TABLE cells');
  const compiled: { text: string; value: Sql; inSpark: string }[] = [];
  for (const text of texts) {
    try {
      const value = await compile(text, table);
      compiled.push({ text, value, inSpark: inSparkSql(value.text) });
    } catch (error) {
      if (!(error instanceof SluiceError)) throw error;
    }
  }
  // Only a random pattern may be refused.
  expect(compiled.length).toBeGreaterThanOrEqual(texts[0]?.startsWith('MATCHES') ? texts.length * 0.7 : texts.length);
  const found: string[] = [];
  while (compiled.length > 0) {
    const batch = compiled.splice(0, BATCH);
    const list = sql.join(batch.map(({ value }, i) => sql`${value} AS ${sql.id(`v${i}`)}`));
    const wanted = await db.rows<Answers>(sql`SELECT ${list} FROM (${table.rows})`);
    const got = await spark.execute<Answers>(
      `SELECT ${batch.map(({ inSpark }, i) => `${inSpark} AS v${i}`).join(', ')} FROM cells`,
    );
    for (const [i, { text }] of batch.entries()) {
      const pairs = wanted.map((row, at) => ({
        text,
        cells: lines[at],
        duckdb: row[`v${i}`],
        spark: got[at]?.[`v${i}`],
      }));
      const off = pairs.filter(
        (pair) => pair.duckdb !== pair.spark && !isRoughlyAlike(text, Number(pair.duckdb), Number(pair.spark)),
      );
      found.push(...off.slice(0, 3).map((pair) => JSON.stringify(pair)));
    }
  }
  return found;
}

const sample = <T>(arbitrary: fc.Arbitrary<T>, count: number): T[] =>
  fc.sample(arbitrary, { seed: SEED, numRuns: count * SCALE });
const madeOf = (parts: string[], maxLength: number): fc.Arbitrary<string> =>
  fc.string({ unit: fc.constantFrom(...parts), minLength: 1, maxLength });
const quoted = (text: string): string => sql`${text}`.text;

test('the examples of every function', async () => {
  expect(
    await differences(
      EXAMPLE_ROW,
      FUNCTION_EXAMPLES.map(([text]) => text),
    ),
  ).toEqual([]);
});

test('every form of expression, on awkward cells', async () => {
  expect(await differences(AWKWARD_DATA, [...EVERY_FORM, ...nestedForms(SEED, 4 * SCALE)], AWKWARD_SETTINGS)).toEqual(
    [],
  );
});

test('numbers of up to 45 digits', async () => {
  const number = fc.tuple(fc.integer({ min: 1, max: 45 }), fc.bigInt(-(10n ** 45n), 10n ** 45n), fc.nat(18));
  const cells = sample(number, 200).map(
    ([digits, value, places]) => `${String(value).slice(0, digits + 1)}e-${places}`,
  );
  const data = { a: cells, b: cells.toReversed() };
  const texts = [
    'a + b',
    'a - b + 1',
    '-a',
    'ABS(a)',
    'a <= b',
    'a * b',
    'a / b',
    'a % b',
    'ROUND(a, 3)',
    'FLOOR(a)',
    'a IN (1, 2, 3)',
  ];
  expect(await differences(data, texts, { decimalMark: '.' })).toEqual([]);
  const checks = [
    'COUNT(*)',
    'COUNT(DISTINCT a)',
    'SUM(a)',
    'SUM(-ABS(a))',
    'AVG(a)',
    'MIN(a)',
    'MAX(a)',
    'MEDIAN(a)',
    'MEDIAN(a % 1000)',
    'STDDEV(a)',
  ];
  expect(
    await differences(
      data,
      checks.map((figure) => `${figure} > 0`),
      { decimalMark: '.' },
      figuresOf,
    ),
  ).toEqual([]);
});

test('numbers and dates as people write them', async () => {
  const numbers = sample(madeOf([...Array.from('0159.,-+e \u00a0\n’'), '000', 'NaN', 'd', '١'], 6), 1500);
  for (const decimalMark of ['.', ','] as const)
    expect(await differences({ a: numbers }, ['a + 0', 'a > 5', "TO_NUMBER(a, '9G999D99')"], { decimalMark })).toEqual(
      [],
    );
  const days = [
    '2024-02-29',
    '2023-02-29',
    '1582-10-10',
    '0001-01-01',
    '0000-01-01',
    '9999-12-31',
    '20210103',
    '1/2/03',
    '31.12.1899',
    '3 APRİL 2020',
    '3-april-20',
    'Sept 5, 2020',
  ];
  const times = ['', '', '\n', ' 00:00:00', 'T23:59:59.9999999Z', ' 1:05 pm', ' 24:00', ' 02:30:00+05:30'];
  const texts = [
    "IS_DATE(d, 'YYYY-MM-DD') || IS_DATE(d, 'YYYYMMDD') || IS_DATE(d, 'YYYY-MM-DD HH24:MI:SS')",
    "TO_CHAR(d, 'IYYY IW WW DDD D J YY HH12 AM FF3 Day Mon')",
    'EXTRACT(WEEK FROM d) || EXTRACT(ISODOW FROM d) || EXTRACT(DOW FROM d) || EXTRACT(SECOND FROM d)',
    "ROUND(d, 'Q') || ROUND(d, 'IW') || ROUND(d, 'MI')",
    "d - DATE '2000-01-01'",
  ];
  expect(await differences({ d: days.flatMap((day) => times.map((time) => day + time)) }, texts)).toEqual([]);
});

const LETTERS = [...Array.from("aAbiIıİßẞéΣς1_ -&[]{$\\'%.\n\r\v\u0085\u2003\u2028👍"), '${spark.master}'];

test('text functions', async () => {
  const cells = sample(madeOf(LETTERS, 5), 500);
  const texts = [
    'UPPER(a)',
    'LOWER(a)',
    'INITCAP(a)',
    'TRIM(a)',
    'RTRIM(a, b)',
    'ASCII(a) || OCTET_LENGTH(a)',
    'a < b',
    'CHR(ASCII(a))',
    'a LIKE b',
    "a ILIKE '%i_'",
    "a ILIKE '%σ'",
    String.raw`a LIKE '%\%'`,
    "a LIKE '%!%%!a' ESCAPE '!'",
    "REGEXP_REPLACE(a, '.', b)",
    `a IN (${cells.slice(0, 40).map(quoted).join(', ')})`,
  ];
  expect(await differences({ a: cells, b: cells.toReversed() }, texts)).toEqual([]);
  // Four letters got their other case in Unicode 16, which DuckDB lacks.
  const letters = Array.from({ length: 0x2400 }, (_, i) => String.fromCodePoint(i + 1)).filter(
    (sign) => !/[\u019b\u0264\u1c89\u1c8a]/.test(sign),
  );
  expect(await differences({ a: letters }, ['UPPER(a)', 'LOWER(a)', 'TRIM(a) IS NULL', 'a IS NULL'])).toEqual([]);
});

test('random patterns', async () => {
  const atoms = String.raw`a b i ı ß . . ^ $ \s \S \w \W \d \b \B \v \n \pL \p{Greek} \P{Lu} \101 \Q.$\E { ] & [a-z] [^a] []a] [a&&b] [[a] [\d-a] [^\s1] [[:alpha:]] [[:^digit:]] (a|) (|b) (a*) (a|ab) () (?P<n>b) | (?i)i (?m)$ (?m)^ (?s). (?U)a (?i:A)`;
  const piece = fc.tuple(
    fc.constantFrom(...atoms.split(' ')),
    fc.constantFrom('', '', '', '*', '+', '?', '*?', '{2}', '{,2}'),
  );
  const patterns = sample(fc.array(piece, { minLength: 1, maxLength: 3 }), 60).map((pieces) =>
    quoted(pieces.flat().join('')),
  );
  const texts = patterns.flatMap((p) => [
    `MATCHES(a, ${p}) || REGEXP_LIKE(a, ${p}, 'im')`,
    String.raw`REGEXP_COUNT(a, ${p}) || REGEXP_REPLACE(a, ${p}, '<\1$1>')`,
  ]);
  expect(await differences({ a: sample(madeOf(LETTERS, 4), 300) }, texts)).toEqual([]);
});

test('numbers with signs, and text in any case', async () => {
  const cells = sample(madeOf([...Array.from('0159.,-+ \u00a0%$€'), '000', 'R$'], 6), 1000).filter(
    (cell) => !/^\D*-/.test(cell),
  );
  for (const [decimalMark, usual] of [
    ['.', '7.5%'],
    [',', '1,50- €'],
    ['.', 'R$ 5'],
  ] as const) {
    const data = { a: [...cells, ...cells.map(() => usual)] };
    expect(await differences(data, ['a + 0', "a <= '50%'"], { decimalMark })).toEqual([]);
  }
  const words = sample(madeOf(LETTERS, 3), 300);
  const texts = [
    'a ILIKE b',
    "a ILIKE '%ς!%' ESCAPE '!'",
    "LOWER(UPPER(a)) IN (LOWER(UPPER('İ')), LOWER(UPPER('ς')))",
    String.raw`REGEXP_REPLACE(a, '[^\S\n]|i|[ıb]', '_', 1, 0, 'i')`,
  ];
  expect(await differences({ a: words, b: words.toReversed() }, texts)).toEqual([]);
});
