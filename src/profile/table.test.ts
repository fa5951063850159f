import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rowsLeaving } from '../run/inspection/analyse';
import { Listing } from '../run/inspection/browse';
import { csvOf, profileHost } from '../testing/profiles';
import { csv } from '../testing/runs';
import { profileColumns } from './columns';
import { percentage, rowsOf } from './figures';
import type { Picked, Tally } from './types';
import { viewOf } from './views';

const profiled = await profileHost();
const profileOf = (text: string, source?: object) => profiled(text, ({ profile }) => profile, source);
const columnOf = async (values: string[], source?: object) =>
  (await profileOf(csvOf({ x: values, n: values.map((_, i) => i) }), source)).columns[0]!;

const blank = fc.constantFrom('', ' ', '\u00A0');
const word = fc.string({ unit: fc.constantFrom('a', 'A', 'b', 'É', 'é', ' ', '7', '-', '😀'), maxLength: 4 });
const cents = fc.integer({ min: -300, max: 3000 }).map((value) => (value / 100).toFixed(2));
const day = fc.integer({ min: 0, max: 9000 }).map((days) => new Date(days * 864e5).toISOString().slice(0, 10));
const mostly = (usual: fc.Arbitrary<string>) =>
  fc.oneof({ arbitrary: usual, weight: 8 }, blank, fc.constantFrom('n/a', 'N/A'));
const tables = fc.array(fc.tuple(mostly(word), mostly(cents), mostly(day)), {
  minLength: 1,
  maxLength: 60,
  size: 'max',
});
const TYPES = { types: { text: 'text', amount: 'number', day: 'date:YYYY-MM-DD' } };

function textOf(rows: string[][]) {
  const [text = [], amount = [], days = []] = [0, 1, 2].map((i) => rows.map((row) => row[i]!));
  return csvOf({ text, amount, day: days, same: rows.map(() => 'x') });
}

const byCodePoint = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));
const byText = (a: string, b: string) => byCodePoint(a.toLowerCase(), b.toLowerCase()) || byCodePoint(a, b);

function reckoned(cells: string[], place?: (value: string) => number) {
  const values = cells.filter((cell) => cell.trim() !== '');
  const fits = (value: string) => !place || !Number.isNaN(place(value));
  const byValue = (a: string, b: string) => +fits(b) - +fits(a) || (place && place(a) - place(b)) || byText(a, b);
  const tallies = [...new Set(values)]
    .sort(byValue)
    .map((value): Tally => ({ value, rows: values.filter((other) => other === value).length }));
  const fitting = values.filter(fits).sort(byValue);
  const rowsWhere = (holds: (value: string) => boolean) => ({ rows: values.filter(holds).length });
  return {
    fitting,
    figures: {
      filled: values.length,
      empty: cells.length - values.length,
      distinct: tallies.length,
      ...(fitting.length > 0 && { min: fitting[0], max: fitting.at(-1) }),
      commonest: tallies.toSorted((a, b) => b.rows - a.rows).slice(0, 30),
      rarest: tallies.toSorted((a, b) => a.rows - b.rows).slice(0, 10),
      ...(values.length > 0 && { lengths: { total: Array.from(values.join('')).length } }),
      repeated: { rows: rowsOf(tallies.filter(({ rows }) => rows > 1)) },
      misfits: rowsWhere((value) => !fits(value)),
      straySpaces: rowsWhere((value) => value !== value.trim()),
      caseVariants: rowsWhere((value) =>
        values.some((other) => other !== value && other.toLowerCase() === value.toLowerCase()),
      ),
    },
  };
}

test('the figures agree with a plain reckoning', async () => {
  const agrees = async (rows: string[][]) => {
    const { columns, duplicates } = await profileOf(textOf(rows), TYPES);
    const expected = [undefined, Number, Date.parse].map((place, i) =>
      reckoned(
        rows.map((row) => row[i]!),
        place,
      ),
    );
    expect(columns.slice(0, 3)).toMatchObject(expected.map(({ figures }) => figures));
    const amounts = expected[1]!.fitting.map(Number);
    const sum = amounts.reduce((total, amount) => total + Math.round(amount * 100), 0) / 100;
    expect(columns[1]!.sum).toBe(amounts.length > 0 ? String(sum) : undefined);
    expect(columns[1]!.spread?.quantiles.median).toBe(amounts[Math.ceil(amounts.length / 2) - 1]?.toString());
    const lines = rows.map((row) => JSON.stringify(row));
    expect(duplicates.rows).toBe(lines.filter((line) => lines.indexOf(line) !== lines.lastIndexOf(line)).length);
  };
  await fc.assert(fc.asyncProperty(tables, agrees), { seed: 5, numRuns: 20 });
}, 60_000);

test('each figure leads to as many rows as it says', async () => {
  const [rows = []] = fc.sample(
    tables.filter(({ length }) => length > 40),
    { seed: 3, numRuns: 1 },
  );
  const text = textOf([...rows, rows[0]!, ['NA', '9000000', '1492-10-12']]);
  const source = { ...TYPES, read: { nullMarkers: ['NA'] } };
  await profiled(
    text,
    async ({ profile, flow, files, job }) => {
      const picks: [Picked, number][] = [[{ what: 'duplicates' }, profile.duplicates.rows]];
      for (const [column, own] of profile.columns.slice(0, 3).entries()) {
        picks.push(
          [{ what: 'empty', column }, own.empty],
          [{ what: 'value', column, ...own.commonest[0]! }, own.commonest[0]!.rows],
        );
        for (const what of ['repeated', 'misfits', 'straySpaces', 'caseVariants'] as const)
          picks.push([{ what, column }, own[what].rows]);
        for (const shape of own.shapes) picks.push([{ what: 'shape', column, ...shape }, shape.rows]);
        if (!own.spread) continue;
        const bars = [own.spread.below ?? [], own.spread.bars, own.spread.above ?? []].flat();
        expect(rowsOf(bars)).toBe(own.filled - own.misfits.rows);
        for (const bar of bars.filter((_, i) => i % 4 === 0 || i === bars.length - 1))
          picks.push([{ what: 'bar', column, bar }, bar.rows]);
      }
      expect([profile.columns[1]!.spread?.above?.rows, profile.columns[2]!.spread?.below?.rows]).toEqual([1, 1]);
      const table = await rowsLeaving(flow, 'IN', files, job);
      for (const [picked, count] of picks) {
        const listing = await Listing.of(table, viewOf(profile, picked, true), job);
        expect([picked, (await listing.shape()).rows]).toEqual([picked, count]);
      }
    },
    source,
  );
}, 60_000);

test.each([
  [['1,5', '1.234,25', '-0,75'], { sum: '1235', average: '411.67', min: '-0,75', sqlType: 'DECIMAL(6,2)' }],
  [['1e3', '+.5', ' 2 '], { sum: '1002.5', min: '+.5', spread: { quantiles: { min: '0.5', max: '1000' } } }],
  [['9007199254740993', '9007199254740992'], { max: '9007199254740993', sqlType: 'BIGINT' }],
  [['90000000000000000000', '90000000000000000000', '0.5'], { sum: '180000000000000000000.5' }],
  [['1234567890123456789012345', '-5'], { sum: '1234567890123456789012340', misfits: { rows: 0 } }],
  [['1', '12e456', '2'], { sqlType: 'DOUBLE', max: '12e456', misfits: { rows: 0 } }],
  [['1.005', '1.005', '1.0050'], { average: '1.01' }],
  [['-0.001', '-0.0011'], { average: '0' }],
  [['100', '200', 'n/a'], { sqlType: 'INTEGER', sum: '300', average: '150', max: '200', misfits: { rows: 1 } }],
  [['01581', '98104'], { sqlType: 'VARCHAR(5)', min: '01581' }],
  [['31/01/2020', '01/02/2019'], { sqlType: 'DATE', min: '01/02/2019', spread: { quantiles: { max: '2020-01-31' } } }],
  [
    ['2020-01-31 10:30:00', '9999-12-31 00:00:00'],
    { sqlType: 'TIMESTAMP', spread: { quantiles: { min: '2020-01-31 10:30:00' } } },
  ],
  [
    ['McÉwan-07', 'McEwan-12', 'ACME Ltd'],
    {
      shapes: [
        { value: 'AaAa-99', rows: 2 },
        { value: 'AA Aa', rows: 1 },
      ],
    },
  ],
])('%j', async (values, figures) => {
  expect(await columnOf(values)).toMatchObject(figures);
});

test('a column whose decimal mark is in doubt is profiled, and says so', async () => {
  const { columns } = await profileOf(csv('a;b', '1.234;x', '2.500;y'));
  expect(columns[0]).toMatchObject({ type: { doubt: 'decimal-mark' }, filled: 2, misfits: { rows: 0 } });
});

test('an id with one slip is not paired up into a key', async () => {
  const lines = Array.from({ length: 200 }, (_, row) => `${row || 1},${row % 2 ? 'open' : 'paid'}`);
  expect((await profileOf(csv('id,status', ...lines))).keys).toEqual([]);
});

test('a pair of columns is a candidate key where no single one is', async () => {
  expect((await profileOf(csv('order,line,n', '1,1,5', '1,2,5', '2,1,5'))).keys).toEqual([['order', 'line']]);
  expect((await profileOf(csv('a,b', '1,x', '2,x'))).keys).toEqual([['a']]);
});

test('halves round up, and a share of nothing is 0.0', () => {
  expect([percentage(1, 16), percentage(23, 80), percentage(0, 0)]).toEqual(['6.3', '28.8', '0.0']);
});

test('quantiles are right for long columns that share their queries', async () => {
  const scattered = (factor) => Array.from({ length: 130_000 }, (_, i) => (((i * 7919) % 130_000) + 1) * factor);
  const { columns } = await profileOf(csvOf({ a: scattered(3), b: scattered(1), c: scattered(2) }));
  expect(columns.map(({ spread }) => spread?.quantiles)).toMatchObject(
    [3, 1, 2].map((factor) => ({ min: `${factor}`, p5: `${6500 * factor}`, median: `${65_000 * factor}` })),
  );
});

test.each(['1234567890123456', '-1234567890123456', '0.1234567890123456', '-1234567890123456789012', '9'.repeat(43)])(
  'numbers that differ only after %s have their own ranks',
  async (start) => {
    const [ranked, isNegative] = [(rank) => `${start}${10 + rank}`, start.startsWith('-')];
    const { columns } = await profileOf(
      csvOf({ a: Array.from({ length: 41 }, (_, i) => ranked(((i * 17) % 41) + 1)) }),
    );
    const [min, p25, median, max] = [1, 11, 21, 41].map((rank) => ranked(isNegative ? 42 - rank : rank));
    expect(columns[0]).toMatchObject({ min, max, spread: { quantiles: { min, p25, median, max } } });
  },
);

test('all but the last columns are handed over in their order while the profile is made', async () => {
  const columns = Object.fromEntries(Array.from({ length: 250 }, (_, i) => [`c${i}`, [i, i + 1]]));
  await profiled(csvOf(columns), async ({ rows, job, profile }) => {
    const batches = [];
    await profileColumns(rows, job, (batch) => batches.push(batch));
    expect(batches).toEqual([profile.columns.slice(0, 100), profile.columns.slice(100, 200)]);
  });
});
