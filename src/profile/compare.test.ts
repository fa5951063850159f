import { describe, expect, test } from 'vitest';
import { delivery, seeded } from '../testing/deliveries';
import { csvOf, profileHost } from '../testing/profiles';
import { csv } from '../testing/runs';
import { compareProfiles } from './compare';
import { hasSpread, scaleOf } from './comparing/scale';
import type { ColumnComparison, TableProfile } from './types';

type Cell = string | number;

const profiled = await profileHost();
const profileOf = (text: string) => profiled(text, ({ profile }) => profile);
const cells = <T extends Cell>(rows: number, cell: (row: number) => T) =>
  Array.from({ length: rows }, (_, row) => cell(row));
const day = (from: string, days: number) => new Date(Date.parse(from) + days * 864e5).toISOString().slice(0, 10);
const columnOf = (name: string, values: Cell[]) => profileOf(csvOf({ [name]: values, other: values.map(() => 'x') }));

/** As version 0.1.0 stored it. */
const released = (profile: TableProfile): TableProfile => ({
  ...profile,
  columns: profile.columns.map((column) => ({ ...column, valueList: undefined })),
});

async function compared(name: string, before: Cell[], after: Cell[]) {
  return compareProfiles(await columnOf(name, before), await columnOf(name, after)).columns[0]!;
}

const alarms = ({ changes }: ColumnComparison) =>
  changes
    .filter(({ hasMoved }) => hasMoved)
    .map(({ label, value, before, after }) => `${label}${value ? ` ${value}` : ''}: ${before} > ${after}`);

test('a comparison of a few rows names what differs, and leaves open whether it is chance', async () => {
  const before = await profileOf(csv('id,land,old', '1,DE,a', '2,FR,b'));
  const { columns } = compareProfiles(before, await profileOf(csv('ID,land', '1,DE', '2,', '1,NL')));
  expect(columns[1]).toMatchObject({
    newValues: { values: ['NL'] },
    goneValues: { values: ['FR'] },
    changes: [{ label: 'Empty', after: '1 (33.3%)', hasMoved: false }],
  });
  expect(columns[2]).toMatchObject({ name: 'old', after: undefined, verdict: 'moved' });
  expect(compareProfiles(before, before).columns).toMatchObject(
    cells(3, () => 0).map(() => ({ changes: [], verdict: 'few' })),
  );
});

test('percentages are compared as percentages', async () => {
  const margins = (from: number) => cells(210, (row) => `${from + (row % 21)}%`);
  expect(alarms(await compared('margin', margins(10), margins(50)))).toContain('Median: 20% > 60%');
});

test('the same amounts in another currency have moved', async () => {
  const prices = (sign: string) => cells(100, (row) => `${sign}${row}.50`);
  expect(alarms(await compared('price', prices('€'), prices('$')))).toEqual(['Unit: € > $']);
});

test('amounts with decimals are no key, so their repeats are no news', async () => {
  const amounts = (step: number) => cells(1000, (row) => `${row - (row % step)}.25`);
  expect(await compared('amount', amounts(1), amounts(2))).toMatchObject({ changes: [], verdict: 'same' });
});

test('unreadable rows are compared where there are any', async () => {
  const rows = cells(100, (row) => `${row},x`);
  const [whole, broken] = [
    await profileOf(csv('id,a', ...rows)),
    await profileOf(csv('id,a', ...rows, ...cells(25, () => '1,x,y'))),
  ];
  expect(compareProfiles(whole, broken).changes.at(-1)).toMatchObject({
    label: 'Unreadable rows',
    after: '25 (20.0%)',
    hasMoved: true,
  });
  expect(compareProfiles(whole, whole).changes).toHaveLength(3);
});

describe('shares', () => {
  test.each([20, 2000])('nearly all paid becomes nearly all failed, in %i rows', async (rows) => {
    const status = (usual: string, rare: string) => cells(rows, (row) => (row % 20 ? usual : rare));
    expect(alarms(await compared('status', status('paid', 'failed'), status('failed', 'paid'))).sort()).toEqual([
      'Share of failed: 5.0% > 95.0%',
      'Share of paid: 95.0% > 5.0%',
    ]);
  });

  test('a rare value that triples counts in a long table, and a point among many does not', async () => {
    const status = (percent: number) => cells(10_000, (row) => (row % 100 < percent ? 'failed' : 'paid'));
    expect(alarms(await compared('status', status(1), status(3)))).toContain('Share of failed: 1.0% > 3.0%');
    expect((await compared('status', status(40), status(41))).verdict).toBe('same');
  });

  test('flaws count once they are more than chance', async () => {
    const names = (empty: number) => cells(5000, (row) => (row < empty ? '' : `n${row % 9}`));
    expect(await compared('name', names(0), names(1))).toMatchObject({
      verdict: 'chance',
      changes: [{ label: 'Empty' }],
    });
    expect(alarms(await compared('name', names(0), names(20)))).toEqual(['Empty: 0 (0.0%) > 20 (0.4%)']);
  });
});

describe('values that came and went', () => {
  test.each([60, 120, 6000])('all 60 codes are new, in %i rows', async (rows) => {
    const codes = (first: number) => cells(rows, (row) => `P-${first + 2 * (row % 60)}`);
    const all = { count: 60, precision: 'exact', hasMoved: true };
    const column = await compared('product', codes(100), codes(101));
    expect(column).toMatchObject({ verdict: 'moved', newValues: all, goneValues: all });
    expect(column.newValues?.values).toEqual(codes(101).slice(0, 60));
  });

  test.each(['product_code', 'product'])('also where the codes in %s are numbers', async (name) => {
    const codes = (first: number) => cells(600, (row) => first + 2 * (row % 60));
    expect(await compared(name, codes(1000), codes(1001))).toMatchObject({
      verdict: 'moved',
      newValues: { count: 60 },
    });
  });

  test('a few among 15,000 are named exactly, whatever they hold', async () => {
    const usual = cells(15_000, (row) => `C${row}`);
    const odd = ['100%25 a', 'two\nlines %0A', 'é 😀'];
    expect(await compared('customer', [...usual, 'C5x'], [...odd, ...usual])).toMatchObject({
      newValues: { values: odd, count: 3, precision: 'exact' },
      goneValues: { values: ['C5x'], count: 1 },
    });
  });

  test('among more, a sample of bounded size names only true ones, and gives their number', async () => {
    const keys = (first: number) => cells(100_000, (row) => `K${first + row}`);
    const [before, after] = [await columnOf('key', keys(100_000)), await columnOf('key', keys(120_000))];
    expect(before.columns[0]!.valueList!.lines.length).toBeLessThan(450_000);
    const { newValues, goneValues } = compareProfiles(before, after).columns[0]!;
    expect(newValues).toMatchObject({ precision: 'about', values: { length: 200 } });
    expect(Math.abs(newValues!.count - 20_000)).toBeLessThanOrEqual(1000);
    expect(newValues!.values.filter((key) => key < 'K200000')).toEqual([]);
    expect(goneValues!.values.filter((key) => key >= 'K120000')).toEqual([]);
    expect(compareProfiles(before, before).columns[0]!.verdict).toBe('sample');

    // Lots that another hash drew say nothing of what the other side lacks.
    const redrawn = structuredClone(before);
    const list = redrawn.columns[0]!.valueList!;
    Object.assign(list, { hashing: 'another', lines: list.lines.slice(0, list.lines.indexOf('\n', 1000)) });
    expect(compareProfiles(before, redrawn).columns[0]).toMatchObject({ goneValues: undefined, verdict: 'commonest' });
  });
});

describe('numbers', () => {
  test.each([12, 60, 5000])('every margin rises by 40 points, in %i rows', async (rows) => {
    const margins = (rise: number) => cells(rows, (row) => 10 + rise + ((row * 7) % 21));
    expect(alarms(await compared('margin', margins(0), margins(40)))[0]).toMatch(/^Median: (17|20) > (57|60)$/);
  });

  test.each<[string, (amount: number, row: number) => number]>([
    ['a rise of a fifth', (amount) => amount * 1.2],
    ['a narrower spread about the same median', (amount) => Math.sqrt(amount * 100)],
    ['a few in cents', (amount, row) => (row % 33 ? amount : amount * 100)],
    ['a few below zero', (amount, row) => (row % 100 ? amount : -amount)],
    ['a tenth set to zero', (amount, row) => (row % 10 ? amount : 0)],
  ])('%s', async (_, changed) => {
    const random = seeded(1);
    const amounts = () => cells(5000, () => 100 * Math.exp(2 * (random() + random() + random() - 1.5)));
    const inCents = (all: number[]) => all.map((amount) => amount.toFixed(2));
    expect((await compared('amount', inCents(amounts()), inCents(amounts().map(changed)))).verdict).toBe('moved');
  });

  test('one far-out value is shown, without alarm', async () => {
    const heights = cells(500, (row) => 150 + (row % 50));
    expect(await compared('height', heights, [...heights, 1800])).toMatchObject({
      verdict: 'chance',
      changes: [{ label: 'Highest', before: '199', after: '1800' }],
    });
  });

  test('the bounds on the rows below a place always hold', async () => {
    const columns = delivery(300, 1, 1, 7);
    const profile = await profileOf(csvOf(columns));
    for (const name of ['id', 'quantity', 'amount', 'balance', 'margin']) {
      const numbers = columns[name]!.map(Number);
      const scale = scaleOf(profile.columns.filter(hasSpread).find((column) => column.name === name)!);
      const broken = [...scale.places, ...numbers].flatMap((place) =>
        [false, true].filter((orAt) => {
          const rows = numbers.filter((number) => number < place || (orAt && number === place)).length;
          const { least, most } = scale.below(place, orAt);
          return rows < least || rows > most;
        }),
      );
      expect(broken).toEqual([]);
    }
  });
});

describe('dates', () => {
  const month = (from: string, days = 28) => cells(560, (row) => day(from, row % days));
  const births = (from: string) => cells(2000, (row) => day(from, row * 11));

  test.each([
    ['the next month', month('2025-02-01'), 'later'],
    ['the year so far', [...month('2025-01-01'), ...month('2025-02-01')], 'later'],
    ['the month before', month('2024-12-01'), 'moved'],
    ['a week of the next month', month('2025-02-01', 7), 'moved'],
    ['another century', month('2125-02-01'), 'moved'],
    ['the next month with stand-ins', [...month('2025-02-01'), ...cells(15, () => '1900-01-01')], 'moved'],
    ['the same month', month('2025-01-01'), 'same'],
  ])('January against %s', async (_, dates, verdict) => {
    expect((await compared('ordered', month('2025-01-01'), dates)).verdict).toBe(verdict);
  });

  test('birth dates that jump ten years have moved', async () => {
    expect((await compared('born', births('1940-01-01'), births('1950-01-01'))).verdict).toBe('moved');
  });
});

describe('ids', () => {
  test.each<[string, (row: number) => Cell]>([
    ['id', (row) => row],
    ['Beleg', (row) => 7 * row],
    ['Beleg', (row) => Math.floor(row / 3)],
    ['ref', (row) => `R-${row}`],
    ['order_no', (row) => `A${Math.floor(row / 30)}`],
  ])('new ones in %s are expected (%#)', async (name, id) => {
    const column = await compared(
      name,
      cells(990, id),
      cells(990, (row) => id(990 + row)),
    );
    expect(column).toMatchObject({ verdict: 'ids', newValues: { count: column.after?.distinct, hasMoved: false } });
  });

  test('another shape, lost zeros and repeats are not', async () => {
    const refs = cells(200, (row) => `R-${100 + row}`);
    expect(
      alarms(
        await compared(
          'ref',
          refs,
          cells(200, (row) => `R_${500 + row}`),
        ),
      ),
    ).toContain('Shape A_9: 0% > 100.0%');
    expect(
      alarms(
        await compared(
          'ref',
          refs,
          cells(200, (row) => `R-${500 + (row % 150)}`),
        ),
      ),
    ).toEqual(['Repeats: 0 (0.0%) > 50 (25.0%)']);
    const zips = cells(200, (row) => String(5000 + 97 * row).padStart(5, '0'));
    expect(alarms(await compared('zip', zips, zips.map(Number)))).toContain('Type: text > number');
  });
});

test('two months of one shop raise no alarm, whatever their sizes, and whichever version stored them', async () => {
  const sizes = [4, 15, 60, 400, 3000];
  const months: TableProfile[][] = [[], []];
  for (const rows of sizes) {
    months[0]!.push(await profileOf(csvOf(delivery(rows, 1, 10_000 - rows, rows))));
    months[1]!.push(await profileOf(csvOf(delivery(rows, 2, 10_000, rows + 1))));
  }
  const [januaries = [], februaries = []] = months;
  const all = [...januaries, ...januaries.map(released)].flatMap((january) =>
    februaries.flatMap((february) => compareProfiles(january, february).columns),
  );
  expect(all.filter(({ verdict }) => verdict === 'moved').map((column) => [column.name, alarms(column)])).toEqual([]);
  const verdicts = compareProfiles(januaries[4]!, februaries[4]!).columns.map(({ name, verdict }) => [name, verdict]);
  expect(Object.fromEntries(verdicts)).toMatchObject({
    id: 'ids',
    invoice_no: 'ids',
    period: 'period',
    ordered: 'later',
    status: 'same',
  });
}, 60_000);

test('a profile without lists of values compares as far as its figures allow', async () => {
  const month = (isNext: number) =>
    profileOf(
      csvOf({
        status: cells(600, (row) => ((row % 20 === 0) === !isNext ? 'failed' : 'paid')),
        margin: cells(600, (row) => 40 * isNext + (row % 35)),
        product: cells(600, (row) => `P-${100 + isNext + 2 * (row % 60)}`),
        code: cells(600, (row) => `${'AB'[isNext]}${100 + (row % 60)}`),
        steady: cells(600, (row) => `S${100 + (row % 60)}`),
      }),
    );
  const [before, after] = [released(await month(0)), await month(1)];
  expect(compareProfiles(before, after).columns).toMatchObject([
    { verdict: 'moved' },
    { verdict: 'moved' },
    { verdict: 'moved', goneValues: { precision: 'at least', count: 30 } },
    { verdict: 'moved', newValues: { precision: 'exact', count: 60 } },
    { verdict: 'commonest', newValues: undefined, goneValues: undefined },
  ]);
  const verdicts = compareProfiles(before, released(after)).columns.map(({ verdict }) => verdict);
  expect([verdicts[0], verdicts[1], verdicts[3]]).toEqual(['moved', 'moved', 'moved']);
});
