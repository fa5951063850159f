import * as z from 'zod';
import { SluiceError } from '../errors/sluice-error';
import { isRecord, jsonIn } from '../http/json';
import { isPagingParameter, METHODS } from './call';
import { ENDPOINTS } from './catalogue';
import type { Endpoint } from './endpoints';

/** Where an instance probably has its document. Its Administration > Integration > API page shows the address. */
export const OPEN_API_PATH = '/swagger/docs/v2';

const text = z.string().optional().catch(undefined);
const parameter = z.object({ name: z.string(), in: z.string(), description: text, required: z.boolean().catch(false) });
const operation = z.object({
  summary: text,
  operationId: text,
  parameters: z.array(z.unknown()).catch([]),
  requestBody: z.unknown().optional(),
});
const document = z.looseObject({
  basePath: text,
  servers: z.array(z.object({ url: z.string() })).catch([]),
  paths: z.record(z.string(), z.unknown()),
});

/** What a `$ref` within the document points to. Nothing else is fetched. */
function resolved(value: unknown, root: unknown): unknown {
  if (!isRecord(value) || typeof value.$ref !== 'string') return value;
  const keys = value.$ref
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  return keys.reduce((at, key) => (isRecord(at) ? at[key] : undefined), root);
}

function endpointsAt(path: string, item: Record<string, unknown>, root: unknown): Endpoint[] {
  return METHODS.flatMap((method) => {
    const { data } = operation.safeParse(item[method.toLowerCase()]);
    if (!data) return [];
    const given = [item.parameters, data.parameters]
      .flat()
      .flatMap((one) => parameter.safeParse(resolved(one, root)).data ?? []);
    const parameters = [...new Map(given.map((one) => [`${one.in} ${one.name}`, one])).values()];
    const query = parameters
      .filter((one) => one.in === 'query' && !isPagingParameter(one.name))
      .map(({ name, description, required }) => ({ name, description, isRequired: required }));
    const hasBody = method !== 'GET' && (data.requestBody !== undefined || parameters.some((one) => one.in === 'body'));
    const body = hasBody
      ? (ENDPOINTS.find((known) => known.method === method && known.path === path)?.body ?? '{}')
      : undefined;
    return { method, path, summary: data.summary ?? data.operationId ?? '', query, body };
  });
}

/** The endpoints of a Swagger 2 or OpenAPI 3 document in JSON. The host that it names is never used. */
export function endpointsIn(json: string): Endpoint[] {
  const { data } = document.safeParse(jsonIn(json));
  const base = (data?.basePath ?? data?.servers[0]?.url ?? '').replace(/^(\w+:)?\/\/[^/]*/, '').replace(/\/+$/, '');
  const endpoints = Object.entries(data?.paths ?? {}).flatMap(([path, item]) =>
    isRecord(item) ? endpointsAt(base + path, item, data) : [],
  );
  if (endpoints.length > 0) return endpoints;
  throw new SluiceError({
    cause: 'That is not an OpenAPI document in JSON, or it lists no endpoint.',
    remedy: "Take the document's address from Govern's Administration > Integration > API page.",
  });
}
