import type { Flow } from '../../../flow/flow';
import { isOneName } from '../../../http/values';
import type { ServiceDefinition } from '../../../services/definition';
import { keepProperties } from './properties';

/** Puts a `${property}` in place of a user or a password that was written out, and keeps its value for this tab. */
export function withoutSecrets({ credentials: given, ...service }: ServiceDefinition): ServiceDefinition {
  const credentials: Record<string, string> = {};
  for (const [key, text] of Object.entries(given ?? {})) {
    if (!text) continue;
    const property = `${service.name.replaceAll(/\W/g, '_')}_${key}`;
    credentials[key] = isOneName(text) ? text : `\${${property}}`;
    if (!isOneName(text)) keepProperties([service.location], { [property]: text });
  }
  return Object.keys(credentials).length > 0 ? { ...service, credentials } : service;
}

/** A flow that arrives is about to be stored. */
export const flowWithoutSecrets = (flow: Flow): Flow =>
  flow.services ? { ...flow, services: flow.services.map(withoutSecrets) } : flow;
