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
