import { mapNodes, withFields } from '../../../flow/edits';
import type { Flow } from '../../../flow/flow';
import { isOneName, namesIn } from '../../../http/values';
import type { CallNode } from '../../../nodes/govern-call';
import type { FlowNode } from '../../../nodes/kind';
import type { ServiceDefinition } from '../../../services/definition';
import { keepSecret } from '../../environment/store';
import { withoutSignIn } from '../../environment/values';
import { isStandIn } from '../../govern/stand-in';
import { addressOf } from './service-needs';

export const propertyFor = (owner: string, key: string): string => `${owner.replaceAll(/\W/g, '_')}_${key}`;

/** A `${property}` in place of a secret that was written out. Its value is kept for this tab, and for that address. */
export function referenceTo(text: string | null | undefined, property: string, address: string): string | undefined {
  if (!text || isOneName(text)) return text || undefined;
  keepSecret(property, text, address);
  return `\${${property}}`;
}

export function withoutSecrets({ credentials: given, ...service }: ServiceDefinition): ServiceDefinition {
  const credentials: Record<string, string> = {};
  for (const [key, text] of Object.entries(given ?? {})) {
    const reference = referenceTo(text, propertyFor(service.name, key), addressOf(service));
    if (reference) credentials[key] = reference;
  }
  return Object.keys(credentials).length > 0 ? { ...service, credentials } : service;
}

function callWithoutSecrets(node: FlowNode): FlowNode {
  const { name, url: given, apiKey, apiSecret, proxy } = node as CallNode;
  if (!given && !apiKey && !apiSecret && !proxy) return node;
  const [url, proxyUrl] = [given, proxy?.url].map((address) => address && withoutSignIn(address));
  const password = referenceTo(proxy?.password, propertyFor(name, 'proxyPassword'), proxyUrl ?? '');
  return withFields(node, {
    url,
    apiKey:
      isStandIn(url) || namesIn(apiKey).length > 0
        ? apiKey
        : referenceTo(apiKey, propertyFor(name, 'apiKey'), url || 'Govern'),
    apiSecret: referenceTo(apiSecret, propertyFor(name, 'apiSecret'), url || 'Govern'),
    proxy: proxy && { ...proxy, ...(proxyUrl && { url: proxyUrl }), ...(password && { password }) },
  });
}

/** A flow that arrives is about to be stored. */
export const flowWithoutSecrets = (flow: Flow): Flow =>
  mapNodes(flow.services ? { ...flow, services: flow.services.map(withoutSecrets) } : flow, callWithoutSecrets);
