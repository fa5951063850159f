import { sql } from '../../database/sql';
import { nameKey } from '../../expression/column';
import { digestOf } from '../../files/signature';
import { rowText } from '../../nodes/keys';
import type { SourceNode } from '../../nodes/source';
import type { ReadFile, RunFiles } from '../evaluation/run-files';
import type { Job } from '../jobs/job';
import type { Delivery } from './state';

type Signed = [source: SourceNode, file: ReadFile, open: RunFiles['source'], job: Job];
type Signer = (...signed: Signed) => Promise<string>;

const byBytes: Signer = async (source, { name }, open, job) => {
  const file = await open({ ...source, file: name });
  const digest = await job.cached(`digest ${file.identity}`, async () => ({ value: await digestOf(file) }));
  return `${digest}${source.read?.sheet ?? ''}`;
};

/** The same for the same rows, however they were saved or sorted. */
const byRows: Signer = async (_source, { rows: { query, columns } }, _open, job) => {
  const cells = columns.toSorted((a, b) => (nameKey(a.name) < nameKey(b.name) ? -1 : 1)).map(({ cell }) => cell);
  const signed = sql`SELECT concat(count(*), ' ', sum(md5_number_lower(${rowText(cells)}))) AS signature FROM (${query})`;
  return (await job.row<{ signature: string }>(signed)).signature;
};

/** A signature starts with its kind. Only an append pays for `rows`. */
const SIGNERS = { rows: byRows, bytes: byBytes };

type Kind = keyof typeof SIGNERS;

export const signatureOf = async (kind: Kind, ...signed: Signed): Promise<string> =>
  `${kind}:${await SIGNERS[kind](...signed)}`;

/** The latest of `deliveries` that had the rows of this file. */
export async function deliveryOf(deliveries: readonly Delivery[], ...signed: Signed): Promise<Delivery | undefined> {
  const signatures: string[] = [];
  for (const kind of new Set(deliveries.map(({ signature }) => signature.split(':')[0] as Kind)))
    signatures.push(await signatureOf(kind, ...signed));
  return deliveries.findLast(({ signature }) => signatures.includes(signature));
}

/** The names of the files whose rows are among `deliveries`, or in an earlier one of the files. */
export async function repeatedFiles(
  deliveries: readonly Delivery[],
  source: SourceNode,
  files: readonly ReadFile[],
  open: RunFiles['source'],
  job: Job,
): Promise<string[]> {
  const [names, seen] = [[] as string[], new Set<string>()];
  for (const file of files.filter(({ rows }) => rows.count > 0)) {
    const signature = await signatureOf('rows', source, file, open, job);
    if (seen.has(signature) || (await deliveryOf(deliveries, source, file, open, job))) names.push(file.name);
    seen.add(signature);
  }
  return names;
}
