import { expect, test } from 'vitest';
import { columnMatches } from './column-matches';

const columns = (table) => Object.entries(table).map(([name, values]) => ({ name, values }));

test('columns are matched by name, by shared values and by their look', () => {
  const ours = { post_code: [], country: ['DE', 'FR'], mail: ['a@b.c'], phone: [] };
  const theirs = { SMTP: ['x.y@z.org'], LAND1: ['fr', 'de', 'at'], PostCode: [], 'Phone number': [] };
  expect(columnMatches(columns(ours), columns(theirs))).toEqual([
    { wanted: 'post_code', offered: 'PostCode', reason: 'Nearly the same name' },
    { wanted: 'country', offered: 'LAND1', reason: '2 values in common' },
    { wanted: 'phone', offered: 'Phone number', reason: 'A similar name' },
    { wanted: 'mail', offered: 'SMTP', reason: 'Its values look alike' },
  ]);
});

test('nothing is proposed where two columns fit as well', () => {
  const dates = ['2026-01-02', '2026-03-04'];
  expect(columnMatches(columns({ since: ['2020-05-06'] }), columns({ ERDAT: dates, AEDAT: dates }))).toEqual([]);
});

test('codes look alike whatever the length of their numbers', () => {
  expect(columnMatches(columns({ id: ['C1', 'C2', 'C10'] }), columns({ KUNNR: ['C120', 'C121'] }))).toEqual([
    { wanted: 'id', offered: 'KUNNR', reason: 'Its values look alike' },
  ]);
});
