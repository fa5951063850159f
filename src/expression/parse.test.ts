import { expect, test } from 'vitest';
import { parseExpression } from './parse';
import { printExpression, quoteColumn } from './print';
import { columnsIn, inRange, isDateIn, isOneOf, matchesPattern } from './tree';
import { inWords, requirement } from './words';

const bare = (expr) => JSON.parse(JSON.stringify(expr, (key, value) => (key === 'span' ? undefined : value)));
const long = 'é'.repeat(70);

test.each([
  ['where a ≤ 1 /* x */ and b ≥ -2.50 and c ≠ 1e3; -- done', 'a <= 1 AND b >= -2.5 AND c <> 1000'],
  ['s.People."Größe" != ‘Zoë’ OR “a b” == [c d]', '"s.People".Größe <> \'Zoë\' OR "a b" = "c d"'],
  [
    "DATE > DATE '2020-01-01' AND time < timestamp AND user = order",
    "DATE > DATE '2020-01-01' AND time < timestamp AND user = order",
  ],
  [
    'CASE WHEN end > start THEN end ELSE from END > case',
    'CASE WHEN "end" > start THEN "end" ELSE "from" END > "case"',
  ],
  ['select + interval = 2020_sales', '"select" + interval = "2020_sales"'],
  [`${long}1 < ${long}2`, `${long}1 < ${long}2`],
  [
    'a not between 1 and 2 or b not in (1) and not c is not null',
    'a NOT BETWEEN 1 AND 2 OR (b NOT IN (1) AND NOT (c IS NOT NULL))',
  ],
  ['a - (b - c) * -d < - -1', 'a - (b - c) * -d < 1'],
  ["trim(trailing 'x' from a) = a::double precision", "RTRIM(a, 'x') = CAST(a AS NUMERIC)"],
  ['count(*) > count(distinct a)', 'COUNT(*) > COUNT(DISTINCT a)'],
  [Array(200).fill('a * f').join(' - '), Array(200).fill('a * f').join(' - ')],
])('%s', async (typed, printed) => {
  const expr = await parseExpression(typed);
  expect(printExpression(expr)).toBe(printed);
  expect(bare(await parseExpression(printed))).toEqual(bare(expr));
});

test.each([
  ["'é👍' ≤ a AND id IN (SELECT id FROM t)", 'SELECT', /subquery/],
  ['id > 0); SELECT (1', ';', /second statement/],
  ['id > 0) OR (1 = 1', ')', /never opened/],
  ['größe > 1 AND read_csv(a)', 'read_csv(a', /no function READ_CSV \(character 15\)/],
  ['Order Date > 1', 'Date', /double quotes/],
  ['a > 1 ORDER BY 1', 'ORDER', /cannot be read/],
  ['a >', '>', /ends too early/],
  ["a = 'x", "'x", /never closed/],
  ['SUBSTR(a)', 'SUBSTR(a', /SUBSTR\(text, start/],
  ["a > DATE '2023-02-29'", "'2023-02-29'", /not an ISO date/],
  ['a > 1 && b', '&', /Write AND/],
  ['a > 1, b', 'a > 1, b', /comma.*AND or OR/],
  ['a <= 1,5', 'a <= 1,5', /comma.*with a point/],
  ['CAST(a AS blob) > 1', 'blob', /no type BLOB/],
])('%s is refused at %s', async (typed, place, message) => {
  const error = await parseExpression(typed).catch((refusal) => refusal);
  expect(error.message).toMatch(message);
  expect(typed.slice(error.problem.span.start, error.problem.span.end)).toBe(place);
});

test.each([
  [`${'('.repeat(5000)}a${')'.repeat(5000)}`, /30 levels/],
  [`${'NOT '.repeat(500)}a`, /30 levels/],
  [`${'CASE WHEN a THEN '.repeat(100)}a${' END'.repeat(100)}`, /30 levels/],
  [Array(2000).fill('a').join(' OR '), /1,000/],
  [' '.repeat(100_001), /100,000/],
])('input %# is past a limit, and the parser lives on', async (typed, message) => {
  await expect(parseExpression(typed)).rejects.toThrow(message);
  expect(columnsIn(await parseExpression('a > B + A'))).toEqual(['a', 'B']);
});

test.each([
  [inRange('HEIGHT', undefined, 200), 'HEIGHT is at most 200', 'HEIGHT must be at most 200'],
  [inRange('a', -1e-7, '5.0'), 'a is between -0.0000001 and 5', 'a must be between -0.0000001 and 5'],
  [inRange('a b', '2020-01-01'), 'a b is not before 2020-01-01', 'a b must not be before 2020-01-01'],
  [matchesPattern('a', "x'+"), "a matches the pattern x'+", "a must match the pattern x'+"],
  [
    isOneOf('a', ['S', 'M'], true),
    'a is one of "S" or "M", in any letter case',
    'a must be one of "S" or "M", in any letter case',
  ],
  [isDateIn('end', 'YYYY'), 'end is a date in the format YYYY', 'end must be a date in the format YYYY'],
])('builder %# makes the tree of its SQL, and has words', async (expr, words, rule) => {
  expect(bare(await parseExpression(printExpression(expr)))).toEqual(expr);
  expect(
    inWords(expr)
      .map((part) => part.text)
      .join(''),
  ).toBe(words);
  expect(requirement(expr)).toBe(rule);
});

test.each([
  ['MOD(h, 1) = 0 AND MOD(h, 5) <> 0', 'h must be a whole number, and h must not be a multiple of 5'],
  ['MOD(h, 2) = 1', undefined],
  ["NOT (to_number(h) > 200 OR n = '')", 'h must be at most 200, and n must be filled in'],
  ["a + b = c OR d NOT LIKE 'x%'", 'a plus b must be equal to c, or d must not start with "x"'],
  ["REGEXP_LIKE(a, '^x|y$')", 'a must contain the pattern ^x|y$'],
  ['a > 1 AND (b > 1 OR c > 1)', undefined],
  ['a + b * c > 1', undefined],
  ['SUBSTR(a, 1) = b', undefined],
])('%s in words', async (typed, rule) => {
  expect(requirement(await parseExpression(typed))).toBe(rule);
});

test('columns and values are strong, and names are quoted only where needed', () => {
  expect(inWords(inRange('h', 1))).toEqual([
    { text: 'h', strong: true },
    { text: ' is at least ' },
    { text: '1', strong: true },
  ]);
  expect(['Größe', 'a b', 'null', 'x"'].map(quoteColumn)).toEqual(['Größe', '"a b"', '"null"', '"x"""']);
});
