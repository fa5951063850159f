import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { testHost } from '../testing/host';
import { LocalDisk } from './disk.node';
import { MB, PREVIEW_ROWS } from './limits';
import { loadFile, previewFile } from './read';

const host = await testHost();

/** Counts what is written in place of keeping it, so that the test needs no 4 GB of disk. */
class CountingDisk extends LocalDisk {
  written = 0;

  override async create(name) {
    return { ...(await super.create(name)), write: (bytes) => void (this.written += bytes.length) };
  }
}

test('a gzip file is refused on reaching 4 GB, and leaves nothing behind', { timeout: 120_000 }, async () => {
  const member = gzipSync(Buffer.alloc(16 * MB, '1,2\n'));
  const file = await host.file('huge.csv.gz', Buffer.concat(Array(1000).fill(member)));
  const [disk, before] = [new CountingDisk(host.folder), readdirSync(host.folder)];
  await expect(loadFile(file, {}, { ...host, disk })).rejects.toThrow(/huge.csv.gz unpacks to more than 4,096 MB/);
  expect(disk.written).toBeGreaterThanOrEqual(4095 * MB);
  expect(disk.written).toBeLessThanOrEqual(4096 * MB);
  expect(readdirSync(host.folder)).toEqual(before);
});

test('the first rows of packed text need only its start', async () => {
  const packed = gzipSync(`a,b\n${'1,é\n'.repeat(3 * MB)}`);
  const file = await host.file('long.csv.gz', Buffer.concat([packed, packed.subarray(0, 999)]));
  const { headers, rows } = await previewFile(file, {}, host);
  expect([headers, rows[0], rows.length]).toEqual([['a', 'b'], { rowNumber: 2, cells: ['1', 'é'] }, PREVIEW_ROWS]);
  await expect(loadFile(file, {}, host)).rejects.toThrow(/cut short/);
});
