import { expect, test } from 'vitest';
import { isNumeric } from './columns';

test.each([
  ...['12', '-1.234,50', '12%', '7,5 %', '€1581.92', '-$5.00', '12,50 €', '40.00-'].map((cell) => [cell, true]),
  ...['007', '20260131', '2026-01-31', '%', '$', '5% off', '49 30 1234'].map((cell) => [cell, false]),
])('a column of cells like %s is set to the right: %s', (cell, expected) => {
  expect(isNumeric({ index: 0, label: 'A' }, [{ cells: [cell], marks: [] }])).toBe(expected);
});
