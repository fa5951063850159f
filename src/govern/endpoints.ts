import { isMatch } from '../errors/wording';
import { type CallParameter, type Method, pathParametersOf } from './call';

interface EndpointParameter {
  name: string;
  description?: string;
  isRequired?: boolean;
}

export interface Endpoint {
  method: Method;
  path: string;
  summary: string;
  /** Without the paging parameters. Those of the path are in `path`. */
  query: EndpointParameter[];
  /** For an endpoint that takes one: JSON to start from. */
  body?: string;
  /** The vendor's manual does not describe it, so an instance may differ. */
  isUnconfirmed?: boolean;
}

/** The Method, Path and Call Parameters that choosing an endpoint gives a node. */
export function callOf({ method, path, query, body }: Endpoint): {
  method: Method;
  path: string;
  parameters: CallParameter[];
} {
  const parameters: CallParameter[] = [
    ...pathParametersOf(path).map((name) => ({ in: 'path' as const, name, value: '' })),
    ...query.flatMap(({ name, isRequired }) => (isRequired ? { in: 'query' as const, name, value: '' } : [])),
    ...(body === undefined ? [] : [{ in: 'body' as const, name: 'body', value: body }]),
  ];
  return { method, path, parameters };
}

/** The endpoints that have every word of `search`. */
export function endpointsMatching(endpoints: readonly Endpoint[], search: string): Endpoint[] {
  return endpoints.filter(({ method, path, summary }) => isMatch(`${method} ${path} ${summary}`, search));
}
