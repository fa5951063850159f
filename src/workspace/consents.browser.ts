import type { Flow } from '../flow/flow';
import { isWrite } from '../govern/call';
import { STAND_IN_PROPERTIES } from '../govern/stand-in';
import { namesIn, type TemplateValues } from '../http/values';
import type { CallNode } from '../nodes/govern-call';
import { contactsOf } from '../run/evaluation/calls';
import { hostAndRest } from '../services/definition';
import { project } from './active.browser';
import { consentTo, digestOf, type SavedFlow } from './consented-flow.browser';
import type { ScriptRecord } from './records';
import { scriptSource } from './registry.browser';
import { storage } from './storage.browser';
import { asAgreed, asCopied, type TableUse, tableUsesOf } from './table-uses';

/** The app answers calls to it by itself, so they need no consent. */
export const STAND_IN_HOST = new URL(STAND_IN_PROPERTIES.governUrl).host;

/** Set where `sluice serve` makes the calls. */
export interface ServerAccess {
  token: string;
  hasPython: boolean;
  /** By a stand-in: where the database's address that it holds leads. */
  places?: Record<string, string>;
}

export interface Destination {
  node: string;
  host: string;
  /** What is agreed to: a service's whole location, a write's method and endpoint, or else the host. */
  address: string;
  isWrite?: boolean;
  isProxy?: boolean;
}

/** Where a run would send rows, and what it would run. */
export interface Reach {
  destinations: Destination[];
  scripts: ScriptRecord[];
  tables?: TableUse[];
  /** The scripts would run on the machine's python3, and not in the browser's sandbox. */
  isOnMachine?: boolean;
}

function destinationOf(node: CallNode, host: string, isProxy: boolean, location?: string): Destination {
  if (isProxy || !isWrite(node)) return { node: node.name, host, address: location ?? host, isProxy };
  return { node: node.name, host, address: `${node.method} ${host}${node.path}`, isWrite: true };
}

/** What is agreed to is stored, so it has no property's value but the host. */
const agreedAs = (location: string, host: string): string =>
  namesIn(hostAndRest(location)[0]).length > 0 ? `${location} at ${host}` : location;

export async function reachOf(flow: Flow, values: TemplateValues & { server?: ServerAccess }): Promise<Reach> {
  const destinations: Destination[] = [];
  for (const node of flow.nodes) {
    const { hosts } = await contactsOf({ ...flow, nodes: [node] }, values);
    const location = flow.services?.find(({ name }) => name === node.service)?.location;
    destinations.push(
      ...hosts.map((host, i) => destinationOf(node, host, i > 0, location && agreedAs(location, host))),
    );
  }
  const { scripts } = await contactsOf(flow, values);
  const read = async (module: string): Promise<ScriptRecord> => ({ module, source: await scriptSource(module) });
  return {
    destinations,
    scripts: await Promise.all(scripts.map(read)),
    tables: tableUsesOf(flow, values),
    isOnMachine: values.server?.hasPython,
  };
}

export const isEmpty = ({ destinations, scripts, tables = [] }: Reach): boolean =>
  destinations.length + scripts.length + tables.length === 0;

/** The part of `reach` that the user has not agreed to for this flow. */
export async function unagreed(of: SavedFlow, reach: Reach): Promise<Reach> {
  const { addresses = [], scripts = [], isOnMachine } = (await consentTo(of)) ?? {};
  const allowed = reach.isOnMachine && !isOnMachine ? [] : scripts;
  return {
    ...reach,
    destinations: reach.destinations.filter(
      ({ host, address }) => host !== STAND_IN_HOST && !addresses.includes(address),
    ),
    scripts: reach.scripts.filter(({ source }) => !allowed.some((agreed) => agreed.source === source)),
    tables: reach.tables?.filter((use) => !addresses.includes(asAgreed(use))),
  };
}

/** `reach` is all that the flow does now. What it did before is no longer agreed to. */
export async function agree(
  { id, flow }: SavedFlow,
  { destinations, scripts, tables = [], isOnMachine }: Reach,
): Promise<void> {
  const addresses = [...destinations.map(({ address }) => address), ...tables.map(asAgreed)];
  const flows = project && [await digestOf(flow)];
  await storage.consents.put({ flowId: id, addresses, scripts, isOnMachine, flows, copies: tables.map(asCopied) });
}

/** Those of `tables` that the user has not agreed to have copied for this flow. */
export async function uncopiable(flowId: string, tables: readonly TableUse[]): Promise<TableUse[]> {
  const { copies = [] } = (await storage.consents.get(flowId)) ?? {};
  return tables.filter((use) => !copies.includes(asCopied(use)));
}

export async function agreeToCopies(flowId: string, tables: readonly TableUse[]): Promise<void> {
  const before = (await storage.consents.get(flowId)) ?? { flowId, addresses: [], scripts: [] };
  await storage.consents.put({ ...before, copies: [...new Set([...(before.copies ?? []), ...tables.map(asCopied)])] });
}
