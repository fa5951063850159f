import { describe, expect, test } from 'vitest';
import { assertPortable } from '../../run/portable/refusals';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';

const { run, folder } = await flowHost();

const HEADER = 'id,name,street,town,phone';
const OTHERS = ['8,Brightwater Chemicals plc,88 Dock Road,Hull,', '9,Koch Elektro GmbH,Ringweg 3,Bremen,'];
const firms = (...lines: string[]): string => csv(HEADER, ...lines, ...OTHERS);
const match = (more = {}) => ({ name: 'DUP', kind: 'match', columns: ['name', 'street', 'town'], ...more });
const pair = (one: number, other: number) => [{ id: one }, { id: other }];

type Rows = Record<string, string>[] | undefined;
const ids = (rows: Rows): string => (rows ?? []).map(({ id }) => id).join(' ');

function groupsIn(rows: Rows): string[] {
  const labels = new Set(rows?.flatMap(({ MATCH_GROUP }) => MATCH_GROUP || []));
  return [...labels].map((label) => ids(rows?.filter(({ MATCH_GROUP }) => MATCH_GROUP === label)));
}

const tablesOf = async (more: object, ...lines: string[]) =>
  (await run(flowOf(IN, match(more), OUT), firms(...lines))).tables;

describe('two rows', () => {
  test.each([
    ['case, accents and punctuation', 'Müller & Söhne,Hafenstraße 12', 'MULLER SOHNE.,Hafenstrasse 12'],
    ['a slip and a short form', 'Oakridge Timber Limited,4 Mill Lane', 'Oakrigde Timber Ltd,4 Mill Ln'],
    ['a short form in a street', 'Oakridge Timber,4 Mill Street', 'Oakridge Timber,4 Mill St'],
    ['a sign between words', 'Müller+Söhne,#4 Mill Lane', 'Müller + Söhne,4 Mill Lane'],
    ['the order of words', 'Amara Okafor,4 Mill Lane', 'Okafor Amara,4 Mill Lane'],
    ['nothing, in another script', '山田商事株式会社,中央区銀座四丁目', '山田商事株式会社,中央区銀座四丁目'],
  ])('are merged where they differ in %s', async (_, one, other) => {
    expect(ids((await tablesOf({ action: 'merge' }, `1,${one},Leeds,`, `2,${other},Leeds,`)).OUT)).toBe('1 8 9');
  });

  test.each([
    ['an ending', 'Paul Okafor,4 Mill Lane', 'Paula Okafor,4 Mill Lane'],
    ['a longer ending', 'Paul Okafor,4 Mill Lane', 'Pauline Okafor,4 Mill Lane'],
    ['a sign that ends a word', 'Oakridge C++ Training,4 Mill Lane', 'Oakridge C# Training,4 Mill Lane'],
    ['a plus', 'Oakridge Timber Gold+,4 Mill Lane', 'Oakridge Timber Gold,4 Mill Lane'],
    ['a legal form', 'Oakridge Trading SA,4 Mill Lane', 'Oakridge Trading SARL,4 Mill Lane'],
    ['the first letter of a name', 'Hansen Bau GmbH,4 Mill Lane', 'Jansen Bau GmbH,4 Mill Lane'],
    ['a letter of a short name', 'Joan Okafor,4 Mill Lane', 'John Okafor,4 Mill Lane'],
    ['how a number is parted', 'Oakridge Timber Ltd,1/12 Mill Lane', 'Oakridge Timber Ltd,11/2 Mill Lane'],
    ['an initial', 'J Okafor,4 Mill Lane', 'Jane Okafor,4 Mill Lane'],
    ['a letter', 'Oakridge Holdings Block A,4 Mill Lane', 'Oakridge Holdings Block B,4 Mill Lane'],
    ['a house number', 'Oakridge Timber Ltd,14 Mill Lane', 'Oakridge Timber Ltd,16 Mill Lane'],
    ['a further word', 'Oakridge Timber,4 Mill Lane', 'Oakridge Timber Transport,4 Mill Lane'],
  ])('wait for review where they differ in %s', async (_, one, other) => {
    const { tables, summary } = await run(
      flowOf(IN, match({ action: 'merge' }), OUT),
      firms(`1,${one},Leeds,`, `2,${other},Leeds,`),
    );
    expect(ids(tables.OUT)).toBe('1 2 8 9');
    expect(summary.duplicates).toEqual({ DUP: { groups: 1, rows: 2, doubtful: 1 } });
  });

  test.each([
    ['two stores', 'Pantry Store 12,4 Mill Lane,Leeds', 'Pantry Store 13,4 Mill Lane,Leeds'],
    ['two funds', 'Oakridge Fund II,4 Mill Lane,Leeds', 'Oakridge Fund III,4 Mill Lane,Leeds'],
    ['two firms at one address', 'Oakridge Timber,4 Mill Lane,Leeds', 'Heron Dental,4 Mill Lane,Leeds'],
    ['two late funds', 'Oakridge Fund XVII,4 Mill Lane,Leeds', 'Oakridge Fund XVIII,4 Mill Lane,Leeds'],
    ['alike only in placeholders', 'Unknown,N/A,tbc', 'Unknown,N/A,tbc'],
    ['alike only in placeholders and their town', 'Unknown,N/A,Leeds', 'UNKNOWN,n.a.,Leeds'],
    ['empty', ',,', ' ,-,'],
    ['alike only in their town', ',,Leeds', ',,Leeds'],
  ])('are not grouped where they are %s', async (_, one, other) => {
    expect(groupsIn((await tablesOf({}, `1,${one},`, `2,${other},`)).OUT)).toEqual([]);
  });
});

test.each([
  ['1.12.2020', '11.2.2020', '1 2'],
  ['1.5', '15', '1 2'],
  ['-250', '250', '1 2'],
  ['100234', '100235', '1 2'],
  ['0113 496 0000', '01134960000', '1'],
  ['0113 496 0000', '+44 113 496 0000', '1'],
])('of rows with %s and %s a merge keeps %s', async (one, other, kept) => {
  const more = { action: 'merge', columns: ['name', 'street', 'phone'] };
  const { OUT: loaded } = await tablesOf(
    more,
    ...[one, other].map((cell, i) => `${i + 1},Heron Dental,2 Quay Street,,${cell}`),
  );
  expect(ids(loaded)).toBe(`${kept} 8 9`);
});

test('a row that fits two others does not join them', async () => {
  const stores = ['1,Corner Pantry Store 12', '2,Corner Pantry Store', '3,Corner Pantry Store 13'].map(
    (row) => `${row},4 Mill Lane,Leeds,`,
  );
  expect(groupsIn((await tablesOf({}, ...stores)).OUT)).toEqual(['1 2']);
});

test('a file with no rows, or one, has no groups', async () => {
  for (const lines of [[], [OTHERS[0]!]]) {
    const { summary } = await run(flowOf(IN, match({ action: 'merge' }), OUT), csv(HEADER, ...lines));
    expect(summary.duplicates?.DUP?.groups).toBe(0);
  }
});

const OAK = 'Oakridge Timber Ltd,4 Mill Lane,Leeds';

test('thousands of copies of one row are merged', async () => {
  const copies = Array.from({ length: 20_000 }, (_, i) => `${i + 10},${OAK},`);
  expect(ids((await tablesOf({ action: 'merge' }, ...copies)).OUT)).toBe('10 8 9');
});

test('the first of the fullest rows survives, and the error names it', async () => {
  const { OUT: loaded, E$_OUT: errors } = await tablesOf(
    { action: 'reject' },
    `1,${OAK},`,
    `2,${OAK},111`,
    `3,${OAK},222`,
  );
  expect(ids(loaded)).toBe('2 8 9');
  expect(ids(errors)).toBe('1 3');
  expect(errors?.[0]?.ODI_ERR_MESS).toContain('duplicate of row 3, where name is "Oakridge Timber Ltd"');
});

test.each(Object.entries({ first: '30', last: '7', commonest: '9', longest: '100', highest: '100', lowest: '7' }))(
  'a merge can keep the %s value',
  async (phone, kept) => {
    const lines = ['', '30', '9', '100', '9', '7', ''].map((cell, i) => `${i + 1},${OAK},${cell}`);
    const { OUT: loaded } = await tablesOf({ action: 'merge', survive: { phone } }, ...lines);
    expect(loaded?.[0]).toMatchObject({ id: '2', phone: kept });
  },
);

describe('decisions', () => {
  const copies = [1, 2, 3].map((id) => `${id},${OAK},`);

  test('part rows that are alike in every compared column, and leave the rest together', async () => {
    expect(groupsIn((await tablesOf({ different: [pair(1, 2), pair(1, 3)] }, ...copies)).OUT)).toEqual(['2 3']);
  });

  test('are not got round through a third row', async () => {
    const { OUT: loaded } = await tablesOf({ same: [pair(1, 8), pair(8, 2)], different: [pair(1, 2)] }, ...copies);
    expect(groupsIn(loaded)).toEqual(['1 8', '2 3']);
  });

  test('do nothing where one of the rows, or a column, is not there', async () => {
    const same = [
      [{ phone: '' }, { id: 77 }],
      [{ gone: 'x' }, { id: 8 }],
    ];
    expect(groupsIn((await tablesOf({ same })).OUT)).toEqual([]);
  });
});

describe('against the target', () => {
  const deliver = (target: object, more: object) => {
    const [out, flow] = [folder(), flowOf(IN, match(more), { ...OUT, ...target })];
    return (...lines: string[]) => out.run(flow, { 'in.csv': csv(HEADER, ...lines) });
  };
  const KOCH = 'Koch Elektro GmbH,Ringweg 3,Bremen';

  test('an append rejects a new row that the target has, however much fuller it is', async () => {
    const next = deliver({ mode: 'append' }, { action: 'reject' });
    await next(`1,${OAK},`);
    const { tables } = await next(`2,${OAK.toUpperCase()},111`, `3,${KOCH},`);
    expect(ids(tables.OUT)).toBe('1 3');
    expect(tables.E$_OUT?.[0]?.ODI_ERR_MESS).toContain('row 2 of OUT');
    expect(tables.MATCHES_DUP?.map((row) => [row.ODI_SOURCE, row.id, row.SURVIVOR_id].join())).toEqual([
      'OUT,1,1',
      'in.csv,2,1',
    ]);
  });

  test('a group keeps its number from run to run, and a new one gets another', async () => {
    const next = deliver({ mode: 'append' }, {});
    await next(`1,${OAK},`, `2,${OAK},`);
    await next(`3,${KOCH},`, `4,${KOCH},`);
    const { tables } = await next(`5,${OAK},`);
    expect(groupsIn(tables.OUT)).toEqual(['1 2 5', '3 4']);
    expect(ids(tables.MATCHES_DUP)).toBe('1 2 5');
  });

  test('an update is no duplicate of the row that it replaces, and is never dropped', async () => {
    const next = deliver({ mode: 'incremental', updateKey: ['id'] }, { action: 'merge' });
    await next(`1,${OAK},`, `2,${KOCH},`);
    expect((await next(`3,${OAK},333`, `1,${OAK},`)).loaded).toEqual([`1,${OAK},333,1`, `2,${KOCH},,`]);
    expect((await next(`2,${OAK},222`)).loaded).toEqual([`1,${OAK},333,1`, `2,${OAK},222,1`]);
  });

  test('a key that is made only later is refused', async () => {
    const flow = flowOf(
      IN,
      match(),
      { name: 'KEY', kind: 'derive', column: 'id', value: "'C' || id" },
      { ...OUT, mode: 'incremental', updateKey: ['id'] },
    );
    await expect(run(flow, firms())).rejects.toThrow('cannot tell an update of OUT from a duplicate');
  });
});

test('a lookup in the matches repoints orders to the survivor, but not those of a doubtful row', async () => {
  const references = { node: 'DUP', table: 'matches', columns: ['id'] };
  const flow = flowOf(
    IN,
    match({ action: 'merge' }),
    OUT,
    { name: 'ORDERS', kind: 'source', file: 'orders.csv' },
    {
      name: 'REPOINT',
      kind: 'lookup',
      columns: ['firm'],
      references,
      bring: [{ name: 'firm', from: 'SURVIVOR_id' }],
      missing: 'empty',
    },
    { name: 'SOLD', kind: 'target' },
  );
  const { tables } = await run(flow, firms(`1,${OAK},`, `2,${OAK},111`, `3,${OAK.replace('4', '6')},`), {
    'orders.csv': csv('firm', '1', '2', '3', '9'),
  });
  expect(tables.SOLD?.map(({ firm }) => firm)).toEqual(['2', '2', '3', '9']);
});

test('scripts and Spark refuse it', () => {
  expect(() => assertPortable(flowOf(IN, match(), OUT), 'on Spark')).toThrow('"Find duplicates" cannot run on Spark');
});
