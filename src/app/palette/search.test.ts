import { expect, test } from 'vitest';
import { BUILT_INS } from '../../services/built-in';
import { nodesMatching } from './search';

const found = (query) =>
  nodesMatching(query, BUILT_INS).map(({ kind, service }) => [kind.kind, service?.name ?? []].flat().join(' '));

test.each([
  ['KEY', ['unique-key', 'foreign-key']],
  ['fk ', ['foreign-key']],
  ['duplicate', ['match']],
  ['two rows same key', ['unique-key']],
  ['vat', ['verify cleanse_vat_number', 'dq-service cleanse_vat_number']],
  ['IBAN', ['verify cleanse_iban', 'dq-service cleanse_iban']],
  ['zebra', []],
])('searching for %j', (query, names) => {
  expect(found(query)).toEqual(names);
});

test('services are listed only in a search', () => {
  expect(nodesMatching(' ', BUILT_INS).filter(({ service }) => service)).toEqual([]);
});
