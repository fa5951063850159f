import { describe, expect, test } from 'vitest';
import { testTable } from '../testing/expressions';
import { testHost } from '../testing/host';
import { compileCondition } from './compile';
import { parseExpression } from './parse';
import { inRange, isDateIn, isOneOf, matchesPattern } from './tree';

const { db } = await testHost();
const letters = async (data, condition, settings) =>
  (await (await testTable(db, data, settings)).answers(condition))
    .map((answer) => answer.replace(/^\? \S.*/s, '?'))
    .join('');

describe('conditions', () => {
  const days = { a: ['25/03/2022', '01/05/2022', '31/04/2022'], b: ['2022-04-02', '2022-04-26', '2022-05-01'] };
  test.each([
    ['h <= 200', { h: ['90', '200.4', ' 180 ', '+2e2', '1,234.5', '.5', '5.', null, '\u00a0'] }, 'TFTTFTTUU'],
    ['h <= 200', { h: ['1.5', 'tall', 'NaN', '-inf', '1_00', '0x1F', '+-5', '1e', '.', '1 2', '1,23'] }, 'T??????????'],
    ['h > 1000', { h: ['1 234.5', "1'234.5", '1,234', '1e400', '-1e400', '1e-400'] }, 'TTTTFF'],
    [
      'a < b',
      { a: ['100000000000000000001', '-1e30', '5', '1e21'], b: ['100000000000000000002', '-1e29', '1e20', '1000e18'] },
      'TTTF',
    ],
    ['a + b > 1e20 AND a * b > 0', { a: ['9e19', '1e30', '1'], b: ['9e19', '1', '1'] }, 'TTF'],
    ["h = 'n/a' OR h <= 200", { h: ['n/a', 'tall', '180'] }, 'T?T'],
    ["NOT (h <> 'n/a' AND h > 200)", { h: ['n/a', 'tall', '180'] }, 'T?T'],
    ['h <= 200 AND w > 0', { h: ['x', 'x'], w: ['1', '0'] }, '?F'],
    ['a + 0 < b', { a: ['x', null], b: [null, '1'] }, '?U'],
    ['a / b > 0', { a: [null, '1', '0'], b: ['0', null, '0.0'] }, '?U?'],
    ['b = 0 OR a / b > 1', { a: ['1', '4'], b: ['0', '2'] }, 'TT'],
    ['CASE WHEN b = 0 THEN 9 ELSE a / b END > 1', { a: ['x', '1', 'x'], b: ['0', '2', '1'] }, 'TF?'],
    ["CASE WHEN h > 5 THEN 'a' ELSE 'b' END IN ('a', 'b')", { h: ['x'] }, 'T'],
    ["CASE WHEN h > 5 THEN 'a' ELSE 'b' END = 'a'", { h: ['x', null] }, '?F'],
    ['CASE WHEN h > 5 THEN w > 0 ELSE TRUE END', { h: ['x', 'x', '1', '9'], w: ['1', '0', 'x', null] }, 'T?TU'],
    ['(h > 5) IS NOT FALSE', { h: ['x', null, '1'] }, '?TF'],
    ['TO_NUMBER(h) IS NULL', { h: ['x', null, '1'] }, '?TF'],
    ["h = '' OR NOT h <> ''", { h: ['x', null, ' '] }, 'FTT'],
    ["h = '7'", { h: ['7', '7.0', ' 7'] }, 'TFF'],
    ["h IN (7, 8, 9.5, 'n/a')", { h: ['7.0', '09.50', 'n/a', 'x', '1', null] }, 'TTT?FU'],
    ["h NOT IN ('a', e)", { h: ['a', 'b'], e: [null, null] }, 'FU'],
    ["h BETWEEN '9' AND '100'", { h: ['10', '900', '5', 'x'] }, 'TFF?'],
    ["h <= '200'", { h: ['0090', '1000', '0300'] }, 'TTT'],
    ['a IS DISTINCT FROM b', { a: ['1', null, '1', '2'], b: ['1.0', null, null, 'x'] }, 'FFT?'],
    ['a < b', { a: ['9', 'b', 'c'], b: ['10', 'c', 'a'] }, 'FTF'],
    ['a <= b', days, 'TF?'],
    ['b - a = 8 AND a + 8 = b', days, 'TF?'],
    ["a >= '2022-04-01'", days, 'FT?'],
    ["a >= '20220401'", days, 'FT?'],
    ["a = '25/03/2022'", days, 'TFF'],
    ["NVL(a, '2000-01-01') < b", { a: [null, '25/03/2022'], b: ['2001-01-01', '2001-01-01'] }, 'TF'],
    ['a + 30 <= SYSDATE AND b - a < 5', { a: [null], b: ['2022-01-01'] }, 'U'],
    ['d <= SYSDATE AND d > 20000000', { d: ['20191101', '29990101', '20191102'] }, 'TFT'],
    [String.raw`c LIKE 'a\_%' OR c ILIKE '10!%' ESCAPE '!'`, { c: [String.raw`a\b`, 'a_', '10%', '100'] }, 'TFTF'],
    ['active AND active = TRUE', { active: ['Yes', 'false', 'x', null] }, 'TF?U'],
  ])('%s on %j', async (condition, data, expected) => {
    expect(await letters(data, condition)).toBe(expected);
  });

  test('a null marker is NULL even where it spells a number', async () => {
    expect(await letters({ h: ['-999', 'NA', '-1'] }, 'h > 0', { nullMarkers: ['-999', 'NA'] })).toBe('UUF');
  });

  test("text keeps its column's decimal mark until the mark is replaced", async () => {
    const condition = "TRIM(a) = 199.5 AND TO_NUMBER(REPLACE(a, ',', '.')) = 199.5 AND a <= '199,5'";
    expect(await letters({ a: ['199,5'] }, condition, { delimiter: ';' })).toBe('T');
  });

  test('a number cut from text has the mark that the text shows', async () => {
    expect(await letters({ p: ['€199,5', '€1.234'] }, "REPLACE(p, '€') < 200", { delimiter: ';' })).toBe('TF');
  });

  test('the reason names the value that matters', async () => {
    const table = await testTable(db, { Height: ['n/a', 'tall'], a: ['1', '1'], b: ['0', '1'] });
    expect(await table.answers("(height = 'n/a' OR height <= 200) AND a / b > 0")).toEqual([
      '? b is 0, so a / b has no answer',
      '? Height "tall" is not a number',
    ]);
  });

  test.each([
    ['h + 1', /a condition is needed/],
    ['UPPER(h)', /true or false/],
    ['SYSDATE > 5', /a date is needed/],
    ["d > '31/12/2020'", /not an ISO date/],
    ['h = "DE"', /single quotes: 'DE'/],
    ['SUM(h) > 1', /table check/],
    ['REGEXP_LIKE(h, h)', /same for every row/],
    ["TO_DATE(h, 'yyyy-MM-dd HH:mm') > SYSDATE", /Minutes are MI/],
  ])('%s is refused', async (condition, message) => {
    await expect(letters({ h: ['1'], d: ['2020-01-01'] }, condition)).rejects.toThrow(message);
  });

  test.each([
    ['nested arithmetic', (n) => `${'ABS(a * '.repeat(n)}a${')'.repeat(n)} = 1`],
    ['nested choices', (n) => `${'CASE WHEN '.repeat(n)}a${' > 0 THEN a END'.repeat(n)} = 1`],
    ['nested text', (n) => `${'NVL(SUBSTR('.repeat(n)}a${', a), a)'.repeat(n)} = 1`],
    [
      'a long sum',
      (n) =>
        `${Array(n * 20)
          .fill('a')
          .join(' + ')} > 0`,
    ],
  ])('the SQL of %s grows in step with it', async (_, write) => {
    const table = await testTable(db, { a: ['1'] });
    const size = async (n) => (await compileCondition(await parseExpression(write(n)), table)).worst.text.length;
    expect(await size(14)).toBeLessThan(3.5 * (await size(7)));
    expect(await table.answers(write(14))).toEqual(['T']);
  });
});

describe('simple constraints', () => {
  const many = Array.from({ length: 3000 }, (_, index) => `v${index}`);
  test.each([
    [inRange('x', 1e-7, 1e21), ['0.0000001', '0.00000009', '1e21', '1000000000000000000001', 'old', null], 'TFTF?U'],
    [inRange('x', '2020-01-01', '2020-12-31T12:00'), ['31/12/2020', '31/12/2019', '5', '31/12/2020 12:01'], 'TF?F'],
    [matchesPattern('x', 'red|blue'), ['red', 'redx', 'xblue', 'red\n', null], 'TFFFU'],
    [matchesPattern('x', String.raw`[\w-]{2,5}\W[^\W\d]`), ['Zoë-.é', '日本 語', 'ab.1', 'abéé'], 'TTFF'],
    [matchesPattern('x', '[[:upper:]][[:lower:]]+'), ['Émile', 'émile'], 'TF'],
    [matchesPattern('x', String.raw`.*\bcafé\b.*`), ['un café noir', 'café', 'cafés', 'écafé'], 'TTFF'],
    [matchesPattern('x', String.raw`\b\w+\b( \b\w+\b)*`), ['Émile Zoë', 'a  b'], 'TF'],
    [isOneOf('x', ['S', "it's"], false), ['S', 's', 'S ', "it's", null], 'TFFTU'],
    [isOneOf('x', ['straße', 'οδος'], true), ['STRAßE', 'ΟΔΟΣ', 'x'], 'TTF'],
    [isOneOf('x', many, true), ['V2999', 'v3000', null], 'TFU'],
    [
      isDateIn('x', 'YYYYMMDD'),
      ['20200229', '20190229', '2019111', 'epoch', ' 20200101', '00000101', '20000101', null],
      'TFFFFFTU',
    ],
    [
      isDateIn('x', 'DD-MON-YYYY HH24:MI'),
      ['01-Feb-2020 23:59', '1-Feb-2020 23:59', '01-02-2020 23:59', '01-FEB-2020 24:00'],
      'TFFF',
    ],
    [isDateIn('x', 'FMDy DD/MM/YYYY'), ['Fri 1/3/2024', 'Sat 1/3/2024'], 'TF'],
  ])('case %#', async (expr, x, expected) => {
    expect(await letters({ x }, expr)).toBe(expected);
  });

  test.each([
    [String.raw`(a)\1`, /back-reference/],
    ['a(?!b)', /look-around/],
    ['(?<=a)b', /look-around/],
    ['a)|(b', /not a valid regular expression/],
    ['[a', /not a valid regular expression/],
    ['a{2000}', /smaller counts/],
  ])('the pattern %s is refused', async (pattern, message) => {
    await expect(letters({ x: ['a'] }, matchesPattern('x', pattern))).rejects.toThrow(message);
  });
});

describe('table checks', () => {
  const data = {
    h: ['90', '180', '180', '1000', null],
    bad: ['1', 'x', '2', '3', '4'],
    big: ['9e19', '9e19', '1e30', '-1', '0.5'],
    d: ['14/03/2024', '01/01/2020', null, null, null],
  };
  test.each([
    ['COUNT(*) >= 6 AND AVG(h) < 400', false, 'COUNT(*) is 5, AVG(h) is 362.5'],
    ['COUNT(h) - COUNT(DISTINCT h) = 1', true, 'COUNT(h) is 4, COUNT(DISTINCT h) is 3'],
    ['MAX(h) > MIN(h) AND MEDIAN(h) = 180', true, 'MAX(h) is 1000, MIN(h) is 90, MEDIAN(h) is 180'],
    ['STDDEV(CASE WHEN h < 500 THEN h END) < 60', true, 'STDDEV(CASE WHEN h < 500 THEN h END) is 51.96152422707'],
    ['MAX(d) >= SYSDATE - 2', true, 'MAX(d) is 2024-03-14'],
    ['SUM(big) > MAX(big)', true, `SUM(big) is 1000000000179999999999999999999.5, MAX(big) is 1${'0'.repeat(30)}`],
    ['SUM(bad) > 0', false, 'SUM(bad) has no answer (bad "x" is not a number)'],
    ['SUM(bad) > 0 OR COUNT(bad) = 5', true, 'SUM(bad) has no answer (bad "x" is not a number), COUNT(bad) is 5'],
  ])('%s', async (condition, worst, figures) => {
    expect(await (await testTable(db, data)).check(condition)).toEqual({ worst, figures });
  });

  test('an aggregate of no rows is empty', async () => {
    const result = await (await testTable(db, { h: [] })).check('COUNT(*) = 0 AND AVG(h) > 0 AND MEDIAN(h) > MIN(h)');
    expect(result).toEqual({
      worst: null,
      figures: 'COUNT(*) is 0, AVG(h) is empty, MEDIAN(h) is empty, MIN(h) is empty',
    });
  });

  test.each([
    ['h > 1', /one row's value/],
    ['MAX(SUM(h)) > 1', /another aggregate/],
    ['1 = 1', /measures nothing/],
  ])('%s is refused', async (condition, message) => {
    await expect((await testTable(db, data)).check(condition)).rejects.toThrow(message);
  });
});
