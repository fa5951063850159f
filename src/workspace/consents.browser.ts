import type { Flow } from '../flow/flow';
import type { Values } from '../http/values';
import { contactsOf } from '../run/calls';
import type { ScriptRecord } from './records';
import { scriptSource } from './registry.browser';
import { storage } from './storage.browser';

interface Destination {
  node: string;
  host: string;
  /** What is agreed to: a service's whole location, or else the host. */
  address: string;
}

/** Where a run would send rows, and what it would run. */
export interface Reach {
  destinations: Destination[];
  scripts: ScriptRecord[];
}

export async function reachOf(flow: Flow, values: Values): Promise<Reach> {
  const destinations: Destination[] = [];
  for (const node of flow.nodes) {
    const { hosts } = await contactsOf({ ...flow, nodes: [node] }, values);
    const location = flow.services?.find(({ name }) => name === node.service)?.location;
    destinations.push(...hosts.map((host) => ({ node: node.name, host, address: location ?? host })));
  }
  const { scripts } = await contactsOf(flow, values);
  const read = async (module: string): Promise<ScriptRecord> => ({ module, source: await scriptSource(module) });
  return { destinations, scripts: await Promise.all(scripts.map(read)) };
}

export const isEmpty = ({ destinations, scripts }: Reach): boolean => destinations.length + scripts.length === 0;

/** The part of `reach` that the user has not agreed to for this flow. */
export async function unagreed(flowId: string, reach: Reach): Promise<Reach> {
  const { addresses = [], scripts = [] } = (await storage.consents.get(flowId)) ?? {};
  return {
    destinations: reach.destinations.filter(({ address }) => !addresses.includes(address)),
    scripts: reach.scripts.filter(({ source }) => !scripts.some((agreed) => agreed.source === source)),
  };
}

/** `reach` is all that the flow does now. What it did before is no longer agreed to. */
export async function agree(flowId: string, { destinations, scripts }: Reach): Promise<void> {
  await storage.consents.put({ flowId, addresses: destinations.map(({ address }) => address), scripts });
}
