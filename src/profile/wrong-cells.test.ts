import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvOf, profileHost } from '../testing/profiles';
import { ranked } from './ranking';

const profiled = await profileHost();

const CITIES = 'Aachen Bremen Cottbus Dresden Erfurt Flensburg Görlitz Hamburg Ingolstadt Jena Kassel Lübeck'.split(
  ' ',
);
const day = (offset: number) => new Date(Date.UTC(2025, 0, 1 + offset)).toISOString().slice(0, 10);
const draws = (count: number, max: number, seed: number) =>
  fc.sample(fc.noBias(fc.integer({ min: 0, max })), { seed, numRuns: count });

function orders(rows: number, seed = 1) {
  const [shops, counts, cents, days, waits] = [23, 19, 9000, 364, 9].map((max, i) => draws(rows, max, 10 * seed + i));
  return {
    shop: shops.map((shop) => `S${10 + shop}`),
    city: shops.map((shop) => CITIES[shop % CITIES.length]),
    quantity: counts.map((count) => String(count + 1)),
    price: cents.map((price) => (1 + price / 100).toFixed(2)),
    total: cents.map((price, i) => ((1 + price / 100) * (counts[i] + 1)).toFixed(2)),
    ordered: days.map(day),
    shipped: days.map((start, i) => day(start + waits[i])),
  };
}

const suggested = (columns) => profiled(csvOf(columns), async ({ suggest }) => ranked(await suggest()));
const found = async (columns) =>
  Object.fromEntries(
    (await suggested(columns)).flatMap(({ node, rejects }) => (rejects > 0 ? [[node.name, rejects]] : [])),
  );
const each = <T>(rows: number, make: (row: number) => T) => Array.from({ length: rows }, (_, row) => make(row));

test.each([1, 2])('clean orders (seed %i) get their rules, which find nothing', { timeout: 60_000 }, async (seed) => {
  const rules = await suggested(orders(300, seed));
  expect(rules.filter(({ rejects }) => rejects > 0)).toEqual([]);
  expect(
    rules
      .filter(({ node }) => /consistent|condition/.test(node.kind))
      .map(({ words }) => words)
      .toSorted(),
  ).toEqual([
    'Rows with the same shop have the same city',
    'shipped is not before ordered',
    'total is quantity times price',
  ]);
});

test(
  'each fault is found in its own column, and rules that find most surely come first',
  { timeout: 60_000 },
  async () => {
    const table = orders(400);
    table.city.splice(5, 3, 'Hambrug', 'LÃ¼beck', '');
    table.total.splice(20, 2, '77.77', '88.88');
    table.quantity.splice(30, 2, 'N/A', '3 pcs');
    table.shipped.splice(40, 2, day(-40), day(-90));
    expect(await found(table)).toMatchObject({
      SAME_CITY: 3,
      ENCODING_CITY: 1,
      PRODUCT_TOTAL: 2,
      PLACEHOLDER_QUANTITY: 1,
      NUMBER_QUANTITY: 2,
      ORDER_SHIPPED: 2,
    });
    const [first, second] = await suggested(table);
    expect([first.reason, second.node.name]).toEqual([
      expect.stringContaining('Holds in 397 of 400 rows'),
      'PRODUCT_TOTAL',
    ]);
  },
);

test('in a long table, what a sample suggests is counted in all the rows', { timeout: 120_000 }, async () => {
  const city = each(30_000, (row) => `${CITIES[row % 12]} ${CITIES[row % 5]}`);
  city.splice(0, 3, 'Aachen Aachn', 'Bremen Bermen', 'Dresden Dresden');
  expect(await found({ zip: each(30_000, (row) => `Z${100 + (row % 600)}`), city })).toEqual({
    SAME_CITY: 3,
    SPELLING_CITY: 2,
  });
});

test('two towns of one name are no error', async () => {
  const town = each(240, (row) => CITIES[row % 12]);
  const region = town.map((name, row) => (name === 'Jena' && row < 80 ? 'Louisiana' : `Near ${name}`));
  expect(await found({ town, region })).toEqual({});
});

test('a wrong key does not put the blame on the cells that it decides', { timeout: 60_000 }, async () => {
  const table = {
    code: each(240, (row) => `K${10 + (row % 12)}`),
    city: each(240, (row) => CITIES[row % 12]),
    head: each(240, (row) => `${CITIES[(row + 5) % 12]}er`),
  };
  table.code.splice(0, 3, 'K15', 'K16', 'K17');
  table.city.splice(50, 3, 'Ulm', 'Ulm', 'Ulm');
  table.head.splice(60, 3, 'Roth', 'Roth', 'Roth');
  expect(await found(table)).toMatchObject({ SAME_CODE: 3, SAME_CITY: 3, SAME_HEAD: 3 });
});

test('deliveries that come a little early or late have no order', async () => {
  const lags = draws(400, 9, 1).map((lag, i) => lag + draws(1, 9, i)[0] - 2);
  expect(await found({ due: lags.map((_, i) => day(i)), came: lags.map((lag, i) => day(i + lag)) })).toEqual({});
});

test('a frequent word among numbers is meant, and one wording around a number is a pattern', async () => {
  const score = each(200, (row) => (row % 8 === 0 ? 'pending' : String(40 + (row % 50)))).with(1, '4o');
  const size = each(200, (row) => `${row + 1} guests`).with(2, '3 gusets');
  expect(await found({ score, size })).toEqual({ RANGE_SCORE: 1, PATTERN_SIZE: 1 });
});

test('a unit with several spellings is a warning, and different units are none', async () => {
  const volume = each(120, (row) => `${row + 1} ${['ml', 'ml.', 'ML'][row % 3]}`);
  const weight = each(120, (row) => `${row + 1} ${['g', 'kg'][row % 2]}`);
  const rules = (await suggested({ volume, weight })).filter(({ rejects }) => rejects > 0);
  expect(rules.map(({ node }) => [node.name, node.severity])).toEqual([['NUMBER_VOLUME', 'warn']]);
});

test('codes of which many are numbers get no rule for numbers', async () => {
  const ticket = each(200, (row) => `${['', '', 'PC ', '', 'A/5 ', '', 'SOC ', ''][row % 8]}${(row + 3) * 173}`);
  expect(await found({ n: each(200, String), ticket })).toEqual({});
});

test('gaps that several columns share are no errors', async () => {
  const measure = (start: number) => each(200, (row) => (row % 100 === 0 ? '' : String(start + (row % 37))));
  expect(
    await found({
      length: measure(10),
      depth: measure(50).map((cell, row) => cell && `${50 + (row % 11)}`),
      n: each(200, String),
    }),
  ).toEqual({});
});
