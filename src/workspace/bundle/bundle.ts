import { SluiceError } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';

/** Flows with their histories, as files by their paths in a project folder. */
export type Bundle = Map<string, Blob>;

export const BUNDLE_ENDING = '.sluice.zip';

const [MOST_BYTES, MOST_FILES] = [2e9, 100_000];

export function assertBundleSize(name: string, bytes: number, files: number): void {
  if (bytes <= MOST_BYTES && files <= MOST_FILES) return;
  throw new SluiceError({
    cause: `${name} is past the limit of ${MOST_BYTES / 1e9} GB and ${formatCount(MOST_FILES)} files.`,
    remedy: 'Export one flow at a time, or leave the data out.',
  });
}

export const notAnExport = (name: string): SluiceError =>
  new SluiceError({
    cause: `${name} is damaged, or was not exported by Sluice.`,
    remedy: `Export the flow again, and use that ${BUNDLE_ENDING} file as it is.`,
  });
