import fc from 'fast-check';
import { expect, test } from 'vitest';
import { freshFileName, meansFile, missingFiles, stemOf } from './file-names';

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
