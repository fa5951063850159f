import { readFile } from 'node:fs/promises';
import { SluiceError } from '../errors/sluice-error';
import type { Address } from './address';

/** Nothing for a connection in the clear. */
export async function tlsOf({
  tls,
  authority,
  connection,
}: Address): Promise<{ rejectUnauthorized: boolean; ca?: string } | undefined> {
  if (tls === 'disable') return undefined;
  const unreadable = (): never => {
    throw new SluiceError({
      cause: `The sslrootcert of ${connection}, ${authority}, cannot be read.`,
      remedy: 'Check its path.',
    });
  };
  return {
    rejectUnauthorized: tls === 'verify-full',
    ca: authority && (await readFile(authority, 'utf8').catch(unreadable)),
  };
}
