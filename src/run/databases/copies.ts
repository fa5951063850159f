import type { Connect, Csv } from '../../connectors/link';
import { locate } from '../../errors/sluice-error';
import { writeFile } from '../../files/chunks';
import type { FileHost, StoredFile } from '../../files/disk';
import type { Flow } from '../../flow/flow';
import { type InDatabase, isInDatabase } from '../../nodes/in-database';
import { hasRole } from '../../nodes/registry';
import { originNameOf, type SourceNode } from '../../nodes/source';
import type { Job } from '../jobs/job';
import type { SourceFiles } from '../sources/source-files';

export const fileOf = (csv: Csv, name: string, { disk, signal }: Omit<FileHost, 'db'>): Promise<StoredFile> =>
  writeFile(disk, name, async (writer) => {
    for await (const bytes of csv) {
      signal?.throwIfAborted();
      writer.write(bytes);
    }
  });

/** `connect`, whose links end when `signal` aborts, and when `work` is over. */
export async function withLinks<T>(
  connect: Connect,
  signal: AbortSignal,
  work: (connect: Connect) => Promise<T>,
): Promise<T> {
  const links: Awaited<ReturnType<Connect>>[] = [];
  const closeAll = (): Promise<unknown> => Promise.allSettled(links.splice(0).map((link) => link.close()));
  const cancel = (): void => void closeAll();
  signal.addEventListener('abort', cancel);
  try {
    return await work(async (...request) => {
      const link = await connect(...request);
      links.push(link);
      signal.throwIfAborted();
      return link;
    });
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    signal.removeEventListener('abort', cancel);
    await closeAll();
  }
}

/** `files`, with a fresh copy of each source that is in a database. Those of one connection are read as of one moment. */
export function withCopies(
  flow: Pick<Flow, 'nodes'>,
  files: SourceFiles,
  connect: Connect,
  job: Job,
): Promise<SourceFiles> {
  const sources = flow.nodes.filter((node) => hasRole(node, 'source')).filter(isInDatabase) as (SourceNode &
    InDatabase)[];
  return withLinks(connect, job.signal, async (open) => {
    const [copies, links] = [new Map<string, StoredFile>(), new Map<string, ReturnType<Connect>>()];
    for (const source of sources) {
      const { name, connection, table, query, read } = source;
      const copy = async (): Promise<StoredFile> => {
        const link = await (links.get(connection) ?? links.set(connection, open(connection, 'read')).get(connection));
        return fileOf(link!.read({ table, query, decimalMark: read?.decimalMark }), originNameOf(source), job.host);
      };
      const step = { label: `Fetch ${table ?? 'the rows'} from ${connection}`, node: name };
      copies.set(name, await job.trace.step(step, 0, () => locate({ node: name, field: 'table' }, copy)));
    }
    return { names: files.names, source: async (node) => copies.get(node.name) ?? files.source(node) };
  });
}
