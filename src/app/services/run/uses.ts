import { sameName } from '../../../expression/column';
import type { Flow } from '../../../flow/flow';
import { during } from '../../../govern/system-parameters';
import { templateParts } from '../../../http/values';
import type { CallNode } from '../../../nodes/govern-call';
import { callsOut } from '../../../nodes/registry';
import type { Analysis } from '../../../run/results';
import type { ServiceDefinition } from '../../../services/definition';
import type { PropertyUse } from './properties';

const namesIn = (...templates: (string | null | undefined)[]): string[] => [
  ...new Set(templates.flatMap((template) => templateParts(template ?? '').filter((_, i) => i % 2 === 1))),
];

export const usesOfService = ({ credentials, location }: ServiceDefinition): PropertyUse[] =>
  namesIn(credentials?.user, credentials?.password).map((name) => ({ name, addresses: [location] }));

function usesOfCall(
  { url, apiKey, apiSecret, proxy, path, parameters = [] }: CallNode,
  fields?: string[],
): PropertyUse[] {
  const system = during(
    { flow: '', session: 0, now: '2000-01-01 00:00:00' },
    { parameters: {}, properties: {} },
  ).parameters;
  // Until its columns are known, a name in the request may well be one of them.
  const request = fields ? [path, ...parameters.map(({ value }) => String(value))] : [];
  const named = namesIn(url, apiKey, apiSecret, proxy?.url, proxy?.user, proxy?.password, ...request).filter(
    (name) => !(name in system || name.startsWith('field:') || fields?.some((field) => sameName(field, name))),
  );
  const usual = url ? [] : ['governUrl', ...(apiKey ? [] : ['governApiKey', 'governApiSecret'])];
  return [...usual, ...named].map((name) => ({ name, addresses: [url || 'Govern'] }));
}

/** The properties that a run of this flow needs. */
export function usesOfFlow({ nodes, services = [] }: Flow, columns: Analysis['columns']): PropertyUse[] {
  const uses = nodes.filter(callsOut).flatMap((node) => {
    const service = services.find(({ name }) => name === node.service);
    return service ? usesOfService(service) : usesOfCall(node, columns[node.name]?.in);
  });
  return [...new Set(uses.map(({ name }) => name))].map((name) => ({
    name,
    addresses: [...new Set(uses.flatMap((use) => (use.name === name ? use.addresses : [])))],
  }));
}
