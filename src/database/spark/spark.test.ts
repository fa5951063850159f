import { expect, test } from 'vitest';
import { compileTableCheck, compileValue } from '../../expression/compile';
import { parseExpression } from '../../expression/parse';
import { AWKWARD_DATA, AWKWARD_SETTINGS, EVERY_FORM } from '../../testing/expression-forms';
import { testTable } from '../../testing/expressions';
import { EXAMPLE_ROW, FUNCTION_EXAMPLES } from '../../testing/function-examples';
import { testHost } from '../../testing/host';
import { sql } from '../sql';
import { sparkAddress } from './address';
import { inSparkSql } from './translate';

const { db } = await testHost();

// What the translation means is tried on Spark itself, by `npm run test:spark`.
test('Spark has a spelling for every function that the emitter and the working out of types call', async () => {
  const statements = [];
  const noting = { ...db, rows: (query) => (statements.push(query), db.rows(query)) };
  const examples = await testTable(noting, { ...EXAMPLE_ROW, amount: ['€1,5'] });
  const awkward = await testTable(noting, AWKWARD_DATA, AWKWARD_SETTINGS);
  for (const [table, texts] of [
    [examples, ['amount + 1', ...FUNCTION_EXAMPLES.map(([text]) => text)]],
    [awkward, EVERY_FORM],
  ])
    for (const text of texts) statements.push((await compileValue(await parseExpression(text), table)).text);
  const figures = 'COUNT(*) + SUM(a) + MIN(a) + MEDIAN(a) + STDDEV(a) > 0';
  statements.push((await compileTableCheck(await parseExpression(figures), awkward)).figures);
  for (const { text } of statements) expect(inSparkSql(text)).not.toMatch(/ AS (VARCHAR|BIGNUM)|lambda|::[A-Z]/);
});

test('a function that is not in the table is refused, and never passed on', () => {
  expect(() => inSparkSql('SELECT soundex(c0)')).toThrow('the function soundex');
});

test('a pattern is refused only where Java would match something else', () => {
  const cutting = (pattern) => () => inSparkSql(sql`regexp_extract_all(c0, ${pattern})`.text);
  for (const pattern of ['(a|)*', '(?:a*b?)+', '((^|b)){2}', 'a(?i)*', String.raw`(?i)[\p{Lu}]`])
    expect(cutting(pattern)).toThrow('Spark has nothing');
  for (const pattern of ['(a|)?', '(a*b)+', '(a|b)*', '[(]*', String.raw`(?i:a)\p{Lu}`])
    expect(cutting(pattern)).not.toThrow();
});

test('brackets that Spark would read in another way are left out', () => {
  expect(inSparkSql('SELECT k IN ((SELECT k FROM t)) FROM (FROM u) WHERE ((FALSE))')).toBe(
    'SELECT k IN (SELECT k FROM t) FROM (SELECT * FROM u) WHERE FALSE',
  );
});

test("a user's text stays a value", () => {
  expect(inSparkSql(sql`SELECT ${"\\'; END ${env:HOME}\n"} AS ${sql.id('a`"')}`.text)).toBe(
    "SELECT '\\\\\\'; END \\u0024{env:HOME}\\u000a' AS `a``\"`",
  );
});

test.each([
  ['sc://spark.example', { endpoint: 'spark.example:15002', usesTls: false, headers: {} }],
  [
    'sc://[::1]:9/;use_ssl=TRUE;user_id=ann;x-team=a%20b',
    { endpoint: '[::1]:9', usesTls: true, userId: 'ann', headers: { 'x-team': 'a b' } },
  ],
  ['sc://spark.example/;use_ssl=false;token=a=', { usesTls: true, headers: { authorization: 'Bearer a=' } }],
  ['sc://localhost/;token=a', { usesTls: false }],
])('%s', (text, address) => {
  expect(sparkAddress(text)).toMatchObject(address);
});

test.each([
  'http://h/;token=s3cret',
  'sc://h;token=s3cret',
  'sc://h/path',
  'sc://h:70000',
  'sc://h/;s3cret',
  'sc://h/;use_ssl=yes',
  'sc://h/;token=s3cret%',
  'sc://h/;token=s3cret%0A',
])('%s is refused, without its token', (text) => {
  expect(() => sparkAddress(text)).toThrow(/^The connection string(?!.*s3cret)/);
});
