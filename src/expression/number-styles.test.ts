import fc from 'fast-check';
import { expect, test } from 'vitest';
import { testTable } from '../testing/expressions';
import { testHost } from '../testing/host';
import { plainNumber } from './literals';

const { db } = await testHost();

/** Each cell's number, or ? where it is none. */
async function numbersOf(x: string[], settings = {}) {
  const values = await (await testTable(db, { x }, settings)).values('TO_NUMBER(x)');
  return values.map((value) => value.replace(/^\?.*/, '?')).join(' ');
}

test.each([
  [['7.5%', '120%', '-.5%', ' +3 % ', '%50', '0.25'], '0.075 1.2 -0.005 0.03 0.5 0.25'],
  [['12,5 %', '1.000,0\u00a0%', '5%%'], '0.125 10 ?'],
  [['0', '0', '0', '5%'], '0 0 0 0.05'],
  [['€ 1.234,50', '1.234,50 €', '-€2', '€ -3,5'], '1234.5 1234.5 -2 -3.5'],
  [['$-5', '-$5', '$1,234', '-$-5', '$', '$5$'], '-5 -5 1234 ? ? ?'],
  [['£3', '£4.50', '7'], '3 4.5 7'],
  [['R$ 1.234,50', 'R$ 2,00', '$3'], '1234.5 2 ?'],
  [['$5', '$6', '€7'], '5 6 ?'],
  [['$5', '€7'], '? ?'],
  [['180', '12%', '170', '$90', '165', '17-', '150'], '180 ? 170 ? 165 ? 150'],
  [['1.50', '2.50', '3.50', '4.50-', '17-'], '1.5 2.5 3.5 -4.5 -17'],
  [['1.50', '-2.50', '4.50-'], '1.5 -2.5 ?'],
  [['5-', '17-', '3', '-'], '-5 -17 3 ?'],
  [['1,50- €', '€ 2,50-', '3,50 €-', '4,00 €'], '-1.5 -2.5 -3.5 4'],
  [['12,-', '13,50', '1,25-'], '? 13.5 -1.25'],
])('%j is read as %s', async (x, expected) => {
  expect(await numbersOf(x)).toBe(expected);
});

test('a number with signs has the value of its digits, at any size', async () => {
  const number = fc.tuple(fc.bigInt(0n, 10n ** 24n), fc.nat(6), fc.boolean());
  const samples = fc.sample(number, { seed: 14, numRuns: 200 });
  for (const [unit, power] of [
    ['%', 2],
    ['€', 0],
  ] as const) {
    const cells = samples.map(([digits, places, isNegative]) => {
      const text = plainNumber(`${digits}e-${places}`).replace('.', ',');
      return `${text}${isNegative ? '-' : ''} ${unit}`;
    });
    const wanted = samples.map(([digits, places, isNegative]) =>
      plainNumber(`${isNegative ? '-' : ''}${digits}e-${places + power}`),
    );
    expect(await numbersOf(cells, { decimalMark: ',' })).toBe(wanted.join(' '));
  }
});

test('signs do not settle a decimal mark that is in doubt', async () => {
  await expect(numbersOf(['€ 1.234'], { delimiter: ';' })).rejects.toThrow('decimalMark');
});

const data = { share: ['7,5%', '120%', '9 %'], price: ['$9.00', '$1,000.00', '$100.00'], dirt: ['x', 'y', '0.2'] };

test.each([
  ["share <= '50%'", 'TFT'],
  ["share BETWEEN '7,6 %' AND 1", 'FFT'],
  ["NVL(share, '0%') > 0.08", 'FTT'],
  ['share * 100 <= 50', 'TFT'],
  ["TO_NUMBER(REPLACE(share, '%', '')) <= 50", 'TFT'],
  ["share = '120%' OR share = '9%'", 'FTF'],
  ["price >= '$100'", 'FTT'],
  ["dirt <= '50%'", '??T'],
])('%s gives %s', async (condition, expected) => {
  const answers = await (await testTable(db, data)).answers(condition);
  expect(answers.map((answer) => answer[0]).join('')).toBe(expected);
});

test.each([
  ['share <= 50', `would mean 5000%. Write "50%", or "5000%" if that is meant. In SQL, that is '50%'.`],
  ["'-10' < ABS(share)", "that is '-10%'"],
  ['share IN (0, 1, 5)', "that is TO_NUMBER('5%')"],
  ['share <= 50% AND TRUE', "Write it as '50%'"],
  ["price <= '€5'", 'is not one'],
  ['dirt = NULL', 'Write dirt IS NULL'],
  ['NOT (NULL <> dirt)', 'dirt IS NOT NULL'],
  ["dirt NOT IN ('a', NULL)", 'Take NULL out of the list'],
  ['CASE dirt WHEN NULL THEN TRUE END', 'IS NULL'],
  ['price BETWEEN 0 AND NULL', 'IS NULL'],
])('%s is refused', async (condition, remedy) => {
  await expect((await testTable(db, data)).answers(condition)).rejects.toThrow(remedy);
});

test('a table check reads the signs, and only a total may pass 1 unremarked', async () => {
  const table = await testTable(db, data);
  expect(await table.check("SUM(share) = 1.365 AND MAX(share) > '100%' AND MIN(price) = 9")).toMatchObject({
    worst: true,
  });
  await expect(table.check('AVG(share) <= 50')).rejects.toThrow("'50%'");
});
