import { create } from 'zustand';
import { ENDPOINTS } from '../../govern/catalogue';
import type { Endpoint } from '../../govern/endpoints';
import type { Connection, Named } from '../../govern/reading';
import type { CallNode } from '../../nodes/govern-call';
import { engine } from '../engine/client';
import type { Supplied } from '../engine/protocol';
import { settingNamed } from '../environment/values';
import { suppliedForTrial } from '../services/run/question';
import { flowRef } from '../state/flow-store';

export const instanceOf = ({ url }: Connection): string | undefined => url?.trim() ?? settingNamed('governUrl')?.value;

/** What a read from a node's instance needs, whatever the node itself would send. */
async function accessOf({ name, kind, url, apiKey, apiSecret, proxy }: CallNode): Promise<[Connection, Supplied]> {
  const connection = { url, apiKey, apiSecret, proxy };
  return [connection, await suppliedForTrial(flowRef(), { name, kind, ...connection }, [])];
}

/** The assets of a type, or without one the types. */
export async function listOf(node: CallNode, typeUid?: string): Promise<Named[]> {
  const [connection, supplied] = await accessOf(node);
  return engine().governList(connection, typeUid, supplied);
}

/** By instance, for as long as the page lives. */
const useRefreshed = create<Record<string, Endpoint[]>>()(() => ({}));

export const useEndpoints = (node: CallNode): readonly Endpoint[] =>
  useRefreshed((refreshed) => refreshed[instanceOf(node) ?? '']) ?? ENDPOINTS;

export async function refreshEndpoints(node: CallNode, address: string): Promise<void> {
  const [connection, supplied] = await accessOf(node);
  // Govern shows the whole address, but the host is always the instance's.
  const path = address.trim().replace(/^\w+:\/\/[^/]*/, '');
  const endpoints = await engine().governEndpoints(connection, path, supplied);
  useRefreshed.setState({ [instanceOf(node) ?? '']: endpoints });
}
