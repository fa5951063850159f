import { create } from 'zustand';
import { ENDPOINTS } from '../../govern/catalogue';
import type { Endpoint } from '../../govern/endpoints';
import type { GovernConnection, ListName, Named } from '../../govern/reading';
import type { CallNode } from '../../nodes/govern-call';
import { engine } from '../engine/client';
import type { Supplied } from '../engine/requests';
import { settingNamed } from '../environment/values';
import { withTrial } from '../services/run/question';
import { flowRef } from '../state/flow-store';

export const instanceOf = ({ url }: GovernConnection): string | undefined =>
  url?.trim() ?? settingNamed('governUrl')?.value;

/** Reads from a node's instance, whatever the node itself would send. */
function read<Result extends object>(
  { name, kind, url, apiKey, apiSecret, proxy }: CallNode,
  call: (connection: GovernConnection, supplied: Supplied) => Promise<Result>,
): Promise<Result> {
  const connection = { url, apiKey, apiSecret, proxy };
  return withTrial(flowRef(), { name, kind, ...connection }, [], (supplied) => call(connection, supplied));
}

export const listOf = (node: CallNode, list: ListName): Promise<Named[]> =>
  read(node, (connection, supplied) => engine().governList(connection, list, supplied));

/** By instance, for as long as the page lives. */
const useRefreshed = create<Record<string, Endpoint[]>>()(() => ({}));

export const useEndpoints = (node: CallNode): readonly Endpoint[] =>
  useRefreshed((refreshed) => refreshed[instanceOf(node) ?? '']) ?? ENDPOINTS;

export async function refreshEndpoints(node: CallNode, address: string): Promise<void> {
  // Govern shows the whole address, but the host is always the instance's.
  const path = address.trim().replace(/^\w+:\/\/[^/]*/, '');
  const endpoints = await read(node, (connection, supplied) => engine().governEndpoints(connection, path, supplied));
  useRefreshed.setState({ [instanceOf(node) ?? '']: endpoints });
}
