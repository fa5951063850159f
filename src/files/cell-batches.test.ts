import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyRows, tableOf } from '../testing/files';
import { testHost } from '../testing/host';
import { cellBatches, textAt } from './cell-batches';

const host = await testHost();

test('every cell comes out as it went in, wherever a batch ends', async () => {
  const anyTable = fc.integer({ min: 1, max: 3 }).chain((width) => fc.tuple(fc.constant(width), anyRows(width)));
  await fc.assert(
    fc.asyncProperty(anyTable, fc.integer({ min: 1, max: 40 }), async ([width, rows], size) => {
      const cells = [];
      for await (const batch of cellBatches(tableOf(Array(width).fill('a,\n'), rows), 'T', size, host))
        for (let cell = 0; cell < batch.rows * width; cell++) cells.push(textAt(batch, cell));
      expect(cells).toEqual(rows.flat());
    }),
    { seed: 5, numRuns: 150 },
  );
});
