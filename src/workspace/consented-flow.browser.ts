import { type Flow, meaningOf } from '../flow/flow';
import { project } from './active.browser';
import type { ConsentRecord, FlowRecord } from './records';
import { storage } from './storage.browser';

export type SavedFlow = Pick<FlowRecord, 'id' | 'flow'>;

export async function digestOf(flow: Flow): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(meaningOf(flow)))).join();
}

/** Others can change a project's flow, and with it what goes to an address that was agreed to. */
export async function consentTo({ id, flow }: SavedFlow): Promise<ConsentRecord | undefined> {
  const consent = await storage.consents.get(id);
  return project && consent && !consent.flows?.includes(await digestOf(flow)) ? undefined : consent;
}

/** The user's own edit of a flow keeps their consent. */
export async function carryConsent(before: SavedFlow, after: Flow): Promise<void> {
  if (!project || !(await consentTo(before))) return;
  await storage.consents.update(before.id, { flows: await Promise.all([before.flow, after].map(digestOf)) });
}
