import { SluiceError } from '../../errors/sluice-error';
import { takeFiles } from '../state/intake';
import type { Sample } from './samples';

async function fetchFile(folder: string, name: string): Promise<File> {
  const response = await fetch(`samples/${folder}/${name}`).catch(() => undefined);
  if (response?.ok) return new File([await response.blob()], name);
  throw new SluiceError({
    cause: `The sample's ${name} could not be fetched.`,
    remedy: 'Check that Sluice is still being served, and try again.',
  });
}

export async function openSample({ folder, files, earlier }: Sample): Promise<void> {
  const fetched = await Promise.all(['flow.json', ...files].map((name) => fetchFile(folder, name)));
  const [, latest] = fetched;
  if (!earlier || !latest) return takeFiles(fetched);
  const deliveries = await Promise.all(
    earlier.map(async (one) => ({ ...one, file: await fetchFile(`${folder}/${one.folder}`, latest.name) })),
  );
  const { runDeliveries } = await import('./sample-history');
  await takeFiles(fetched);
  return runDeliveries([...deliveries, { file: latest, daysAgo: 0 }]);
}
