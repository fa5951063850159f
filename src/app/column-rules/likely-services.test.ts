import { expect, test } from 'vitest';
import { likelyServices } from './likely-services';

test.each([
  ['Account', ['DE89 3704 0044 0532 0130 00', 'GB82WEST12345698765432', 'unknown'], ['IBAN']],
  ['Tax registration', ['DE136695976', 'ATU13585627', 'DE000000001'], ['VAT number']],
  ['VAT ID', ['?'], ['VAT number']],
  ['Article', ['AB123456', 'DE123456', 'FR654321'], []],
  ['Note', [], []],
])('the column %s with %j is offered %j', async (column, values, labels) => {
  expect((await likelyServices(column, values)).map(({ label }) => label)).toEqual(labels);
});
