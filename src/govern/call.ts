import * as z from 'zod';

export const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;
export type Method = (typeof METHODS)[number];

/** The node pages by itself, so a call may not set these. */
export const isPagingParameter = (name: string): boolean => /^_(pageSize|pageNum|includeTotals?)$/i.test(name.trim());

export const callParameter = z.strictObject({
  in: z.enum(['path', 'query', 'body']),
  /** A body needs none. */
  name: z.string().optional(),
  value: z.union([z.string(), z.number(), z.boolean()]).optional(),
});
export type CallParameter = z.infer<typeof callParameter>;

export const callProxy = z.strictObject({
  url: z.string().optional(),
  authentication: z.enum(['none', 'basic', 'digest']).optional(),
  user: z.string().optional(),
  password: z.string().optional(),
});

export const callTransform = z.strictObject({
  /** A JSONPath. Without it, the whole reply is one row. */
  rows: z.string().optional(),
  /** Column names, each with a JSONPath from its row's match. */
  fields: z.record(z.string(), z.string()).optional(),
});
export type Transform = z.infer<typeof callTransform>;

/** The keys of a Govern API Call node that say what it sends and what it makes of the reply. */
export interface Call {
  name: string;
  method?: Method;
  path?: string;
  parameters?: CallParameter[];
  url?: string;
  apiKey?: string;
  apiSecret?: string;
  proxy?: z.infer<typeof callProxy>;
  statusField?: string;
  bodyField?: string;
  contentTypeField?: string;
  transform?: Transform;
  onError?: 'reject' | 'keep';
}

export const isWrite = ({ method = 'GET' }: Pick<Call, 'method'>): boolean => method !== 'GET';

/** The columns that a call adds, in their order. */
export const addedColumns = ({ statusField, bodyField, contentTypeField, transform }: Call): string[] =>
  [
    ...[statusField, bodyField, contentTypeField].filter((name) => name?.trim()),
    ...Object.keys(transform?.fields ?? {}),
  ].map((name = '') => name.trim());

export const parametersIn = (
  { parameters = [] }: Call,
  place: CallParameter['in'],
): { name: string; value: string }[] =>
  parameters.flatMap(({ in: at, name = '', value = '' }) =>
    at === place ? { name: name.trim(), value: String(value) } : [],
  );

/** `{name}` in a path, unlike `${name}`. */
export const PATH_PARAMETER = /(?<!\$)\{([^{}]*)\}/;

/** The names of a path's `{name}` parameters. */
export const pathParametersOf = (path: string): string[] => path.split(PATH_PARAMETER).filter((_, i) => i % 2 === 1);

/** Each part of a JSON template's text ends inside a string or outside, and so says where the next value goes. */
export function endsInString(text: string, startsInString: boolean): boolean {
  return [...text.matchAll(/\\.|"/gs)].reduce((isInside, [sign]) => isInside !== (sign === '"'), startsInString);
}
