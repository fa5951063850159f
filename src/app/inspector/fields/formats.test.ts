import { expect, test } from 'vitest';
import { dayAndMonthOrders } from '../../../expression/formats/date-reader';
import { dateExample } from './formats';

test('a format has an example only where every letter is understood', () => {
  const formats = ['yyyymmdd', 'DD-MON-YY', 'YYYY-MM-DD"T"HH24:MI', 'YYYY-Q', ''];
  expect(formats.map(dateExample)).toEqual(['20261231', '31-DEC-26', '2026-12-31T14:05', undefined, undefined]);
});

test('day and month change places, and the rest of the format stays', () => {
  expect(dayAndMonthOrders('MM.DD.YY HH24:MI')).toEqual({
    dayFirst: 'DD.MM.YY HH24:MI',
    monthFirst: 'MM.DD.YY HH24:MI',
  });
});
