import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  entriesFor,
  namesakes,
  placeFor,
  sharedSubject,
  freshFileName,
  meansFile,
  missingFiles,
  pairedFiles,
  stemOf,
  subjectOf,
} from './file-names';

test.each([
  ['people.csv', 'people', 'people (2).csv'],
  ['people.2024.csv.gz', 'people.2024', 'people.2024 (2).csv.gz'],
  ['people', 'people', 'people (2)'],
  ['.csv', '.csv', '.csv (2)'],
])('%s keeps its ending', (name, stem, second) => {
  expect(stemOf(name)).toBe(stem);
  expect(freshFileName(name, [name])).toBe(second);
});

test('a name that is added again and again is never taken', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), (name) => {
      const taken = [];
      for (let i = 0; i < 4; i++) taken.push(freshFileName(name, taken));
      expect(taken[0]).toBe(name);
      expect(new Set(taken).size).toBe(4);
    }),
    { seed: 1 },
  );
});

test('a chosen file matches a source whatever its folder, case and way of writing accents', () => {
  expect(meansFile('data/May/People.CSV', 'people.csv')).toBe(true);
  expect(meansFile('data\\caf\u00e9.csv', 'cafe\u0301.csv')).toBe(true);
  expect(meansFile('old-people.csv', 'people.csv')).toBe(false);
});

test('a file that two sources read is asked for once', () => {
  const nodes = ['a.csv', 'b.csv', 'b.csv', undefined].map((file, i) => ({ name: `S${i}`, kind: 'source', file }));
  expect(missingFiles({ version: 1, name: 'F', nodes }, { 'a.csv': 'stamp' })).toEqual(['b.csv']);
});

test.each([
  ['suppliers_2026_11.xlsx', 'suppliers'],
  ['in/2026-11-30 Orders v2 (1).csv', 'Orders'],
  ['sales 30.11.2026 final.csv', 'sales'],
  ['LFB1.csv', 'LFB1'],
  ['2026_11.csv', '2026_11'],
])('%s is about %s', (name, subject) => {
  expect(subjectOf(name)).toBe(subject);
});

test.each([
  [['a.csv'], ['export.csv'], { 'export.csv': 'a.csv' }],
  [['a.csv', 'b.csv'], ['x.csv', 'B_2026_11.xlsx'], { 'B_2026_11.xlsx': 'b.csv', 'x.csv': 'a.csv' }],
  [['a.csv', 'b.csv'], ['x.csv'], {}],
  [['a.csv'], ['x.csv', 'y.csv'], {}],
])('where %j are missing, %j stand for %j', (missing, names, pairs) => {
  expect(Object.fromEntries(pairedFiles(missing, names))).toEqual(pairs);
});

test('a file replaces only the one that it clearly is', () => {
  const held = { 'jan/orders.csv': 's', 'feb/orders.csv': 's', 'in/march.csv': 's', 'april.csv': 's' };
  const paths = [...Object.keys(held), 'data/may.csv'];
  const names = ['orders.csv', 'feb/orders.csv', 'March.csv', 'march.csv', '2027/april.csv', 'job/data/may.csv'];
  expect(namesakes(paths, names, held)).toEqual([
    undefined,
    'feb/orders.csv',
    'in/march.csv',
    undefined,
    undefined,
    'data/may.csv',
  ]);
});

test('several files get a name, and a pattern only where it finds no other', () => {
  expect(sharedSubject(['orders_jan.csv', 'orders_feb.csv'])).toBe('orders');
  expect(sharedSubject(['sales/2026-01.csv', 'sales/2026-02.csv'])).toBe('sales');
  expect(entriesFor(['in/a.csv', 'in/b.csv'], ['in/notes.txt'])).toEqual(['in/*.csv']);
  expect(entriesFor(['in/10.csv', 'in/2.csv'], ['in/codes.csv'])).toEqual(['in/2.csv', 'in/10.csv']);
  expect(placeFor('in/orders_*.csv', 'orders_03.csv')).toBe('in/orders_03.csv');
});
