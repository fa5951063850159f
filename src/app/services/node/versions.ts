import { mapNodes } from '../../../flow/edits';
import type { Flow } from '../../../flow/flow';
import type { NamedEntry, ServiceDefinition } from '../../../services/definition';
import { withCopy } from './edits';

const texts = (entries?: NamedEntry[] | null): string[][] =>
  (entries ?? []).map(({ name, description }) => [name, description ?? '']);

/** What a definition says, in the form's words, however its JSON spells that. */
const aspectsOf = (service: ServiceDefinition): Record<string, unknown> => ({
  name: service.name,
  description: service.description ?? '',
  location: service.location.replace(/^\//, ''),
  inputs: texts(service.inputColumns),
  outputs: texts(service.outputColumns),
  parameters: texts(service.parameters),
  tags: texts(service.tags),
  batches: [service.sendFullDataSet ?? false, service.batchSize],
  format: service.supportsJson ?? false,
  'sign-in': [service.credentials?.user ?? '', service.credentials?.password ?? ''],
});

/** The registry's version of a flow's copy, if they differ. One that was renamed is known by its id. */
export function otherVersionOf(
  copy: ServiceDefinition,
  registered: readonly ServiceDefinition[],
): { service: ServiceDefinition; differences: string[] } | undefined {
  const service =
    registered.find(({ name }) => name === copy.name) ?? registered.find(({ id }) => id && id === copy.id);
  if (!service) return undefined;
  const [ours, theirs] = [aspectsOf(copy), aspectsOf(service)];
  const differences = Object.keys(ours).filter((key) => JSON.stringify(ours[key]) !== JSON.stringify(theirs[key]));
  return differences.length > 0 ? { service, differences } : undefined;
}

/** Puts `service` in place of the flow's copy of that name. */
export const withVersion = (flow: Flow, name: string, service: ServiceDefinition): Flow =>
  withCopy(
    mapNodes(flow, (node) => (node.service === name ? { ...node, service: service.name } : node)),
    service,
  );
