import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { testHost } from '../testing/host';
import { LocalDisk } from './disk.node';
import { MB } from './limits';
import { loadFile } from './read';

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
