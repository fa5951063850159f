import type { StoredFile } from '../../files/disk';
import { Graph } from '../../flow/graph';
import { shelfOf, tableOn } from '../../workspace/shelf.browser';
import { filesOf } from './host';
import type { FlowRef } from './protocol';

const CHUNK = 1 << 24;

const digests = new Map<string, string>();

/** A digest of digests, since the browser cannot hash a stream. */
async function digestOf(file: StoredFile): Promise<string> {
  let digest = digests.get(file.identity);
  if (digest) return digest;
  const sha = async (bytes: BufferSource): Promise<string> =>
    btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))));
  let parts = '';
  for (let offset = 0; offset < file.size; offset += CHUNK) parts += await sha(await file.read(offset, CHUNK));
  digest = await sha(new TextEncoder().encode(parts));
  digests.set(file.identity, digest);
  return digest;
}

interface Delivery {
  /** What the run would add. */
  digest: string;
  /** What is in the target already. */
  earlier: string[];
}

/** For each target, the file that a run would load into it. */
export async function deliveries({ id, flow }: FlowRef, onlyAppended = false): Promise<Map<string, Delivery>> {
  const [graph, shelf, found] = [new Graph(flow), await shelfOf(id), new Map<string, Delivery>()];
  for (const target of graph.targets) {
    if (onlyAppended && target.mode !== 'append') continue;
    const [source = target] = graph.path(target);
    const { sheet = '' } = (source.read ?? {}) as { sheet?: string };
    const digest = `${await digestOf(await filesOf(id).source(source))}${sheet}`;
    const earlier = (target.mode ?? 'replace') === 'replace' ? [] : (tableOn(shelf, target.name)?.appended ?? []);
    found.set(target.name, { digest, earlier });
  }
  return found;
}

export async function repeatedAppends(of: FlowRef): Promise<string[]> {
  return [...(await deliveries(of, true))]
    .filter(([, { digest, earlier }]) => earlier.includes(digest))
    .map(([name]) => name);
}
