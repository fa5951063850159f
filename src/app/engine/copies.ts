// The dated copies of tables, on which a flow is designed.
import { type Connect, fullName, type Link, type ReadRequest, type TableLayout } from '../../connectors/link';
import { locate, unlessRefused } from '../../errors/sluice-error';
import { MB } from '../../files/limits';
import { digestOf } from '../../files/signature';
import { copyNameOf, earlierCopyNameOf, parentCopyNameOf } from '../../flow/source-files';
import type { InDatabase } from '../../nodes/in-database';
import type { FlowNode } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import type { SourceNode } from '../../nodes/source';
import { store } from '../../workspace/active.browser';
import { refuseForStorage } from '../state/storage-problem';
import { type Gathered, gathered } from './gathering';
import { disk } from './host';

export type TableNode = FlowNode & InDatabase;

const [LARGEST_SOURCE, SAMPLE] = [200 * MB, 10 * MB];
/** A target's rows serve only to count broken keys, and are fetched anew after each run. */
const LARGEST_TARGET = 20 * MB;

const UNKNOWN: Gathered = { blob: new Blob(), isPartial: true };

/** Gives its stamp, which stays while the content does, so that a refresh that finds nothing new outdates nothing. */
async function keep(
  flowId: string,
  name: string,
  { blob, isPartial }: Gathered,
  place: string,
  layout?: TableLayout,
): Promise<string> {
  const content = new Blob([JSON.stringify([place, layout, isPartial]), blob]);
  const stamp = await digestOf((await disk).open(content, name, crypto.randomUUID()));
  await store
    .saveFiles([{ flowId, name, stamp, blob, copy: { at: Date.now(), place, isPartial, layout } }])
    .catch(refuseForStorage);
  return stamp;
}

export const requestOf = ({ table, query, read }: SourceNode): ReadRequest => ({
  table,
  query,
  decimalMark: read?.decimalMark,
});

export async function copySource(flowId: string, source: TableNode, link: Link): Promise<Gathered & { stamp: string }> {
  const layout = source.table ? await link.describe(source.table) : undefined;
  const rows = await gathered(link.read(requestOf(source)), LARGEST_SOURCE, SAMPLE);
  return { ...rows, stamp: await keep(flowId, copyNameOf(source), rows, link.place, layout) };
}

/** A read that is broken off or refused leaves its link of no use, so each has its own. */
export async function withLink<T>(connect: Connect, connection: string, work: (link: Link) => Promise<T>): Promise<T> {
  const link = await connect(connection, 'read');
  return work(link).finally(() => link.close());
}

async function copyTarget(flowId: string, target: TableNode, connect: Connect): Promise<void> {
  const { connection, table = '' } = target;
  const [place, layout] = await withLink(
    connect,
    connection,
    async (link) => [link.place, await link.describe(table)] as const,
  );
  // One may have the right to load a table, and none to read it or its parents.
  const rowsOf = (request: ReadRequest): Promise<Gathered> =>
    withLink(
      connect,
      connection,
      async (link) => (await gathered(link.read(request), LARGEST_TARGET, 0).catch(unlessRefused)) ?? UNKNOWN,
    );
  const keys = layout?.rules.filter((rule) => rule.type === 'FK') ?? [];
  for (const parent of new Set(keys.map((key) => fullName(key.parent)))) {
    const columns = [...new Set(keys.flatMap((key) => (fullName(key.parent) === parent ? key.parentColumns : [])))];
    await keep(flowId, parentCopyNameOf(target, parent), await rowsOf({ table: parent, columns }), place);
  }
  const own = layout ? await rowsOf({ table, columns: layout.columns.map(({ name }) => name) }) : UNKNOWN;
  await keep(flowId, copyNameOf(target), own, place, layout);
}

/** Beside the renewed copy, the rows that a load has just added would all look like repeated keys. */
export async function keepEarlierCopy(flowId: string, target: TableNode): Promise<void> {
  const record = await store.readFile(flowId, copyNameOf(target));
  if (record) await store.saveFiles([{ ...record, name: earlierCopyNameOf(target) }]).catch(refuseForStorage);
}

export const renewCopy = (flowId: string, node: TableNode, connect: Connect): Promise<unknown> =>
  locate({ node: node.name, field: 'table' }, (): Promise<unknown> =>
    hasRole(node, 'target')
      ? copyTarget(flowId, node, connect)
      : withLink(connect, node.connection, (link) => copySource(flowId, node, link)),
  );
