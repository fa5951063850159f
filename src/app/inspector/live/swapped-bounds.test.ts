import { expect, test } from 'vitest';
import { swappedBounds } from './swapped-bounds';

test.each([
  ['h BETWEEN 200 AND -1.5', 'h BETWEEN -1.5 AND 200'],
  [
    '"Größe" IS NULL OR LENGTH("Größe") NOT BETWEEN (9) AND 2',
    '"Größe" IS NULL OR LENGTH("Größe") NOT BETWEEN (2) AND 9',
  ],
  ["d BETWEEN DATE '2026-02-01' AND DATE '2026-01-01'", "d BETWEEN DATE '2026-01-01' AND DATE '2026-02-01'"],
  ["p <= '5%' AND p > '50%'", "p <= '50%' AND p > '5%'"],
  ['h BETWEEN 9 AND 10', undefined],
  ['h >= 200 OR h <= 100', undefined],
  ['h >= 200 AND w <= 100', undefined],
  ['h BETWEEN 200 AND w', undefined],
])('%s is mended to %s', async (text, mended) => {
  expect((await swappedBounds(text))?.text).toBe(mended);
});
