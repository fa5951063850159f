import { addressIn } from '../connectors/address';
import type { Flow } from '../flow/flow';
import { valueIn } from '../http/values';
import { type InDatabase, isInDatabase } from '../nodes/in-database';
import { hasRole } from '../nodes/registry';
import type { TargetNode } from '../nodes/target';

/** What one node does in a database. */
export interface TableUse extends InDatabase {
  node: string;
  /** The server and the database. */
  place: string;
  /** Set for a target. */
  load?: { mode: TargetNode['mode']; hasErrorTables: boolean };
}

interface Addresses {
  properties: Readonly<Record<string, string>>;
  /** By a stand-in: where the address that the server holds for it leads. */
  server?: { places?: Record<string, string> };
}

function placeOf(connection: string, { properties, server }: Addresses): string {
  const address = valueIn(properties, connection) ?? '';
  return valueIn(server?.places ?? {}, address) ?? addressIn(connection, address).place;
}

export const tableUsesOf = ({ nodes }: Pick<Flow, 'nodes'>, addresses?: Addresses): TableUse[] =>
  nodes.filter(isInDatabase).map((node) => ({
    node: node.name,
    connection: node.connection,
    place: addresses ? placeOf(node.connection, addresses) : '',
    table: node.table || undefined,
    query: node.query || undefined,
    ...(hasRole(node, 'target') && {
      load: { mode: (node as TargetNode).mode, hasErrorTables: node.errorTable !== false },
    }),
  }));

/** What is agreed to for a run. It is stored, so it has no credential. */
export const asAgreed = ({ place, table, query, load }: TableUse): string =>
  JSON.stringify([place, table, query, load]);

/** The same for a copy, which is alike for any kind of load. */
export const asCopied = ({ place, table, query, load }: TableUse): string =>
  JSON.stringify([place, table, query, load !== undefined]);
