import { crc32, deflateRawSync } from 'node:zlib';
import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dataName, dataPath } from '../project/layout';
import { bundleIn } from './zip';

test('a file that unpacks to more than its zip states is refused', async () => {
  const [zip, bytes] = [new ZipWriter(new BlobWriter()), Buffer.alloc(5_000_000)];
  const stated = { passThrough: true, compressionMethod: 8, uncompressedSize: 10, crc32: crc32(bytes) };
  await zip.add('flows/a/in.csv', new BlobReader(new Blob([deflateRawSync(bytes)])), stated);
  await expect(bundleIn(new File([await zip.close()], 'a.sluice.zip'))).rejects.toThrow('a.sluice.zip is damaged');
});

test("any name of a source's file has a place in its flow's folder, and is known again by it", () => {
  const part = fc.constantFrom('..', '.', '/', '\\', 'a', 'é', ' ', ':', '*', '%2E', 'flow.json', '.sluice', 'files');
  fc.assert(
    fc.property(fc.string({ unit: part, minLength: 1, maxLength: 6 }), (name) => {
      const path = dataPath(name);
      expect(path).not.toMatch(/^flow\.json$|[\\:*]|(^|\/)\.{0,2}(\/|$)|^\.sluice\/(?!files\/)/);
      expect(dataPath(dataName(path))).toBe(path);
    }),
    { seed: 21, numRuns: 2000 },
  );
});
