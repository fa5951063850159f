import { expect, test } from 'vitest';
import { columnOrder } from './column-order';

const orderWith = (address) =>
  columnOrder(
    ['id', 'address', 'state'],
    [{ cells: ['1', address, 'xl'], errors: [{ rule: 'R', columns: [2] }] }],
    'R',
  );

test('an offending column moves forward only where wide ones push it out of sight', () => {
  expect(orderWith('1 High Street')).toEqual([0, 1, 2]);
  expect(orderWith('1 High Street, '.repeat(6))).toEqual([0, 2, 1]);
});
