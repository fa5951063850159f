import { expect, test } from 'vitest';
import { PagedRows } from './paged-rows';

async function numbers(count) {
  const asked = [];
  const rows = await PagedRows.open({ columns: ['n'], rows: count, total: count }, async (offset, limit) => {
    asked.push(offset);
    return Array.from({ length: Math.min(limit, count - offset) }, (_, at) => ({
      cells: [`${offset + at}`],
      marks: [],
    }));
  });
  return { rows, asked };
}

test('pages that were scrolled past are not fetched', async () => {
  const { rows, asked } = await numbers(20_000_000);
  await Promise.all([1000, 50_000, 900_000, 19_999_990].map((first) => rows.want(first, first + 30)));
  expect(asked).toEqual([0, 1000, 19_999_800]);
  expect(rows.at(19_999_999).cells).toEqual(['19999999']);
});

test('old pages are let go, and come back when they are wanted', async () => {
  const { rows } = await numbers(10_000);
  for (let first = 0; first < 10_000; first += 150) await rows.want(first, first + 100);
  expect(rows.at(5)).toBeUndefined();
  await rows.want(-20, 210);
  expect([rows.at(5).cells, rows.at(210).cells]).toEqual([['5'], ['210']]);
});
