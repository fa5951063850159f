import { expect, test } from 'vitest';
import { kindOf } from '../nodes/registry';
import { draftEvaluation, nodeNamed } from '../run/inspection/analyse';
import { csvOf, profileHost } from '../testing/profiles';
import { rulesFor } from './suggest';

const profiled = await profileHost();

/** A clean table of many kinds of column, the same for the same seed. */
function cleanColumns(rows: number, seed: number) {
  let state = seed * 7919;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const between = (low: number, high: number) => low + Math.floor(random() * (high - low + 1));
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const pick = (...values: string[]) => values[Math.floor(random() ** 2 * values.length)]!;
  const makers: Record<string, (row: number) => string | number> = {
    id: (row) => row + 1,
    customer_id: () => between(1, rows * 15),
    zip: () => between(10_000, 99_999),
    sku: (row) => `C-${row + 1}`,
    email: (row) => `${pick('ann', 'bo.li', 'Cy')}${row}@example.com`,
    status: () => pick('active', 'inactive', 'pending', 'closed'),
    grade: () => (random() < 0.9 ? 'Grade A' : pick('Grade B', 'Grade C')),
    country: () => pick('DE', 'FR', 'AT', 'IT', 'NL', 'BE'),
    age: () => between(18, 90),
    pay: () => Math.round(45_000 * Math.exp(0.4 * normal())),
    claim: () => (100 * Math.exp(2 * normal())).toFixed(2),
    visits: () => Math.floor(1 / random()),
    refund: () => (random() < 0.93 ? 0 : between(1, 500)),
    margin: () => (20 + 10 * normal()).toFixed(1),
    born: () => new Date(between(-9000, 12_000) * 864e5).toISOString().slice(0, 10),
    note: () => (random() < 0.8 ? '' : `call ${between(1, 999)}`),
  };
  return Object.fromEntries(
    Object.entries(makers).map(([name, make]) => [name, Array.from({ length: rows }, (_, row) => make(row))]),
  );
}

const rejecting = (text: string) =>
  profiled(text, async ({ suggest }) =>
    Object.fromEntries(
      (await suggest()).filter(({ rejects }) => rejects > 0).map(({ node, rejects }) => [node.name, rejects]),
    ),
  );

test.each([3, 12, 25, 60, 300, 2000])(
  'a clean table of %i rows loses next to nothing',
  async (rows) => {
    for (const seed of [1, 2]) {
      const found = await rejecting(csvOf(cleanColumns(rows, seed)));
      expect(
        Object.values(found).reduce((a, b) => a + b, 0),
        JSON.stringify(found),
      ).toBeLessThanOrEqual(rows / 200);
    }
  },
  60_000,
);

test.each([100, 1000])(
  'dirt in a table of %i rows is found, and not written into the rules',
  async (rows) => {
    const { id = [], zip = [], status = [], country = [], age = [], email = [], born = [] } = cleanColumns(rows, 3);
    id.splice(5, 2, 1, '');
    zip.splice(10, 3, '1234', '1x345', '123456');
    status.splice(20, 3, 'actve', 'Active', 'pendign');
    country.splice(30, 1, 'Germany');
    age.splice(40, 3, 999, -4, 'old');
    email.splice(50, 2, 'eva@example', 'none');
    born.splice(60, 2, '2001-02-30', '31/01/1999');
    expect(await rejecting(csvOf({ id, zip, status, country, age, email, born }))).toEqual({
      NN_ID: 1,
      UK_ID: 2,
      PATTERN_ZIP: 3,
      LIST_STATUS: 3,
      LIST_COUNTRY: 1,
      RANGE_AGE: 3,
      PATTERN_EMAIL: 2,
      PLACEHOLDER_EMAIL: 1,
      DATE_BORN: 2,
    });
  },
  60_000,
);

test('a range ends soon after a tail does', async () => {
  const quantity = Array.from({ length: 800 }, (_, row) => [1, 1, 1, 2, 2, 3, 5, 10][row % 8]!).with(9, 100);
  expect(await rejecting(csvOf({ quantity, n: quantity.map(() => 1) }))).toEqual({ RANGE_QUANTITY: 1 });
});

test('what is no date is found among dates of no one format', async () => {
  const days = [...Array.from({ length: 24 }, (_, i) => `${(i % 12) + 1}/${i + 1}/2020`), 'soon'];
  expect(await rejecting(csvOf({ days, n: days.map(() => 1) }))).toEqual({ RANGE_DAYS: 1 });
});

test('a short code that a fiftieth of the rows have stays in the list, and its rarer look-alike does not', async () => {
  const state = [...Array(194).fill('al'), ...Array(4).fill('ak'), 'xl', 'xl'];
  expect(await rejecting(csvOf({ state, n: state.map(() => 1) }))).toEqual({ LIST_STATE: 2 });
});

test('no rule guesses whether the day or the month comes first', async () => {
  const days = Array.from({ length: 9 }, (_, i) => `0${i + 1}/02/2020`);
  const kinds = await profiled(csvOf({ n: days.map(() => 'x'), days }), async ({ suggest }) =>
    (await suggest()).filter(({ column }) => column === 'days').map(({ node }) => node.kind),
  );
  expect(kinds).toEqual(['not-null', 'pattern']);
});

test('a placeholder among values that all differ is not offered as their list', async () => {
  const email = Array.from({ length: 2000 }, (_, i) => (i % 25 === 0 ? 'bad' : `u${i}@example.com`));
  const rules = await profiled(csvOf({ email, n: email.map(() => 1) }), ({ flow, files, job }) =>
    rulesFor('email', nodeNamed(flow, 'IN'), draftEvaluation(flow, files, job)),
  );
  expect(rules.map(({ node }) => node.kind).toSorted()).toEqual(['not-null', 'pattern', 'unique-key']);
});

test("a column's rules include the plain ones, after the well-founded", async () => {
  const text = csvOf({ name: ['a', 'b', 'c', 'd'], size: [1, 1, 2, ''] });
  const rules = await profiled(text, ({ flow, files, job }) =>
    rulesFor('SIZE', nodeNamed(flow, 'IN'), draftEvaluation(flow, files, job)),
  );
  expect(rules.map(({ words, rejects }) => [words, rejects])).toEqual([
    ['size is filled in', 1],
    ['size is unique', 2],
    ['size is from 1 to 2', 0],
    ['size is 1 or 2', 0],
  ]);
  expect(rules.some(({ isFounded }) => isFounded)).toBe(false);
});

test('names, places, ages and monthly figures are taken for what they are', async () => {
  const column = (make) => Array.from({ length: 100 }, (_, row) => make(row));
  const text = csvOf({
    first_name: column((row) => `A${'bcdefghijk'[row % 10]}${'bcdefghijk'[Math.floor(row / 10)]}`),
    longitude: column((row) => (row === 0 ? 145.6 : -70.5 - row / 2)),
    age: column((row) => (row === 0 ? 300 : 15 + Math.floor(row ** 3 / 15_000))),
    construction: column((row) => 7000 + ((row * 37) % 50) * 55),
  });
  const nodes = await profiled(text, async ({ suggest }) => (await suggest()).map(({ node }) => node));
  expect(nodes.filter(({ kind }) => kind !== 'not-null')).toMatchObject([
    { kind: 'range', column: 'longitude', min: -180, max: 180 },
    { kind: 'range', column: 'age', min: 0, max: 125 },
    { kind: 'range', column: 'construction' },
  ]);
});

test('columns that get the same rule are each counted by themselves', async () => {
  const days = Array.from({ length: 40 }, (_, row) => `2020-01-${13 + (row % 15)}`);
  const text = csvOf({ a: days, b: days.with(3, '2020-02-30'), c: days.with(5, '') });
  expect(await rejecting(text)).toEqual({ DATE_B: 1, NN_C: 1 });
});

test('percentages are profiled as numbers, and get bounds that are percentages', async () => {
  const discount = [...Array.from({ length: 99 }, (_, row) => `${10 + (row % 20)}.5%`), '950%'];
  await profiled(csvOf({ discount }), async ({ profile, suggest }) => {
    expect(profile.columns[0]).toMatchObject({ min: '10.5%', max: '950%', sum: '29.205' });
    const { node } = (await suggest()).find((suggestion) => suggestion.node.kind === 'range');
    expect(node).toMatchObject({ min: '0%', max: '60%' });
  });
});

test('a suggested condition is titled by its sentence, and not by its SQL', async () => {
  const titles = await profiled('town\nKÃ¶ln\nBonn\nUlm\n', async ({ suggest }) =>
    (await suggest()).map(({ node }) => kindOf(node).summary(node)),
  );
  expect(titles).toContain('town has no broken characters');
});
