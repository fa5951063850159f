import { type Connect, type Link, type ReadRequest, sameTable, type TableName } from '../../connectors/link';
import { SluiceError } from '../../errors/sluice-error';
import { chunksIn } from '../../files/chunks';
import { MB } from '../../files/limits';
import { previewOwnCsv } from '../../files/read';
import type { Preview } from '../../files/table';
import { copyNameOf } from '../../flow/source-files';
import { isInDatabase } from '../../nodes/in-database';
import { hasRole } from '../../nodes/registry';
import { withLinks } from '../../run/databases/copies';
import type { RunRecord } from '../../run/workspace/runs';
import { serverClient } from '../../server/client';
import { uncopiable } from '../../workspace/consents.browser';
import { tableUsesOf } from '../../workspace/table-uses';
import { NO_SERVER, tooLarge } from '../databases/refusals';
import { copySource, keepEarlierCopy, renewCopy, requestOf, type TableNode, withLink } from './copies';
import { gathered } from './gathering';
import { disk } from './host';
import { refuseUnagreed } from './gateway';
import type { FlowRef, Supplied } from './requests';

/** Each of these only reads, and a later call cancels an earlier one. */
export interface DatabaseApi {
  /** For a connection that the user has in view. */
  tablesIn(connection: string, supplied: Supplied): Promise<{ place: string; tables: TableName[] }>;
  /** Of a table that the user has just picked, or a query that they have just asked for. */
  firstRows(connection: string, request: ReadRequest, supplied: Supplied): Promise<Preview>;
  /** Stores a new copy of each node's table with the flow. The nodes need not be in it yet. */
  renewCopies(flowId: string, nodes: TableNode[], supplied: Supplied): Promise<void>;
  /** The same for targets that have just been loaded. */
  renewLoaded(flowId: string, targets: TableNode[], supplied: Supplied): Promise<void>;
  /** Without its schema where that finds the same table, so that the flow suits another environment's database too. */
  shortestName(connection: string, table: string, supplied: Supplied): Promise<string>;
  cancelDatabase(): Promise<void>;
}

function connectBy({ server, properties }: Supplied): Connect {
  return (...request) =>
    server
      ? serverClient(location.origin, server.token).connect(properties)(...request)
      : Promise.reject(new SluiceError(NO_SERVER));
}

export function databaseApi(nextSignal: (purpose: string) => AbortSignal): DatabaseApi {
  const reading = <T>(connection: string, supplied: Supplied, work: (link: Link) => Promise<T>): Promise<T> =>
    withLinks(connectBy(supplied), nextSignal('browse'), (connect) => withLink(connect, connection, work));
  const api: DatabaseApi = {
    tablesIn: (connection, supplied) =>
      reading(connection, supplied, async (link) => ({ place: link.place, tables: await link.tables() })),
    firstRows: (connection, request, supplied) =>
      reading(connection, supplied, async (link) => {
        const [{ blob }, own] = [await gathered(link.read(request), MB / 2), await disk];
        return previewOwnCsv(own.open(blob, request.table ?? 'The query', crypto.randomUUID()), { disk: own });
      }),
    renewCopies: (flowId, nodes, supplied) =>
      withLinks(connectBy(supplied), nextSignal('copy'), async (connect) => {
        if ((await uncopiable(flowId, tableUsesOf({ nodes }, supplied))).length > 0)
          refuseUnagreed('a copy of that table');
        for (const node of nodes) await renewCopy(flowId, node, connect);
      }),
    async renewLoaded(flowId, targets, supplied) {
      for (const target of targets) await keepEarlierCopy(flowId, target);
      await api.renewCopies(flowId, targets, supplied);
    },
    shortestName: (connection, table, supplied) =>
      reading(connection, supplied, async (link) => {
        const meant = await link.describe(table);
        const found = meant && (await link.describe(meant.name));
        return found && sameTable(found, meant) ? found.name : table;
      }),
    cancelDatabase: async () => ['browse', 'copy'].forEach(nextSignal),
  };
  return api;
}

/**
 * The way of a run whose consent has been checked. It opens only to the flow's connections, and for writing only to its
 * targets'. What it reads of a source becomes that source's copy, so that the screen has the very rows of the run, and
 * `stamps` is told.
 */
export function connectOfRun({ id, flow }: FlowRef, supplied: Supplied, stamps: RunRecord['files']): Connect {
  return async (connection, access) => {
    const nodes = flow.nodes.filter(isInDatabase).filter((node) => node.connection === connection);
    // Only a load that was cut off between its commits asks for another.
    if (!nodes.some((node) => access === 'read' || hasRole(node, 'target')))
      throw new SluiceError({
        cause: `A run was cut off while it loaded a table in ${connection}, and the flow no longer loads one there.`,
        remedy: 'Put that target back, and run again, which finds out what became of the load.',
      });
    const link = await connectBy(supplied)(connection, access);
    if (access === 'write') return link;
    return {
      ...link,
      async *read({ table, query, decimalMark }) {
        const asked = JSON.stringify({ table, query, decimalMark });
        const source =
          nodes.find((node) => hasRole(node, 'source') && JSON.stringify(requestOf(node)) === asked) ??
          refuseUnagreed(`reading ${table ?? 'that query'}`);
        const { blob, isPartial, stamp } = await copySource(id, source, link);
        if (isPartial) throw new SluiceError(tooLarge(source));
        stamps[copyNameOf(source)] = stamp;
        yield* chunksIn(blob.stream());
      },
    };
  };
}
