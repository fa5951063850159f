import { BlobReader, BlobWriter, ZipReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { SluiceError } from '../../errors/sluice-error';
import { assertBundleSize, type Bundle, notAnExport } from './bundle';

export async function zipOf(bundle: Bundle): Promise<Blob> {
  const bytes = [...bundle.values()].reduce((sum, { size }) => sum + size, 0);
  assertBundleSize('The export', bytes, bundle.size);
  const zip = new ZipWriter(new BlobWriter('application/zip'), { useWebWorkers: false });
  for (const [path, blob] of bundle) await zip.add(path, new BlobReader(blob));
  return zip.close();
}

/** The sizes that the zip states are checked before anything is unpacked, and no file may exceed its own. */
export async function bundleIn(file: File): Promise<Bundle> {
  assertBundleSize(file.name, file.size, 0);
  const zip = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true });
  try {
    const entries = [];
    let bytes = 0;
    for await (const entry of zip.getEntriesGenerator()) {
      bytes += entry.uncompressedSize;
      assertBundleSize(file.name, bytes, entries.push(entry));
    }
    const bundle: Bundle = new Map();
    for (const entry of entries)
      if (!entry.directory) bundle.set(entry.filename, await entry.getData(new BlobWriter()));
    return bundle;
  } catch (error) {
    throw error instanceof SluiceError ? error : notAnExport(file.name);
  }
}
