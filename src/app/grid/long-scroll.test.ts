import fc from 'fast-check';
import { expect, test } from 'vitest';
import { placeOf, scrolledTo, slotsFor } from './long-scroll';

const sizes = fc.oneof(fc.integer({ min: 1, max: 210_000 }), fc.integer({ min: 200_000, max: 50_000_000 }));

test('every row has a slot', () => {
  fc.assert(
    fc.property(sizes, fc.nat(), (rows, pick) => {
      for (const row of [0, pick % rows, rows - 1]) {
        const { slot, shift } = placeOf(row, rows);
        expect(slot + shift).toBe(row);
        expect(Math.min(slot, shift, slotsFor(rows) - 1 - slot, rows - slotsFor(rows) - shift)).toBeGreaterThanOrEqual(
          0,
        );
      }
    }),
    { seed: 1 },
  );
});

test('the thumb reaches the middle and both ends', () => {
  const rowAt = (slot) => slot + scrolledTo(slot, placeOf(5_000_000, 20_000_000), 20_000_000).shift;
  expect([0, 100_000, 199_999].map(rowAt)).toEqual([0, 10_000_000, 19_999_999]);
});

test.each([
  [300_000, -50, 0],
  [19_699_999, 50, 19_999_999],
])('the wheel skips no row from %i to the end', (start, step, end) => {
  const rows = 20_000_000;
  let place = placeOf(start, rows);
  for (let row = start; row !== end; row += step) {
    place = scrolledTo(Math.max(0, Math.min(slotsFor(rows) - 1, place.slot + step)), place, rows);
    expect(place.slot + place.shift).toBe(row + step);
  }
});
