import { expect, test } from 'vitest';
import { kindsMatching } from './search';

test.each([
  ['KEY', ['unique-key', 'foreign-key']],
  ['fk ', ['foreign-key']],
  ['duplicate', ['unique-key']],
  ['zebra', []],
])('searching for %j', (query, kinds) => {
  expect(kindsMatching(query).map(({ kind }) => kind)).toEqual(kinds);
});
