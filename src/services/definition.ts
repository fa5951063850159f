import * as z from 'zod';
import { isSecretName } from '../http/secrets';
import { namesIn } from '../http/values';

export const CATEGORIES = ['VALID', 'CLEANSED', 'INVALID', 'MISSING'] as const;
export type Category = (typeof CATEGORIES)[number];

export const TAG = 'tag_value';
export const CATEGORY = 'tag_category';
/** An output of every service: the number of the source row that an answer belongs to. */
export const RECORD_ID = 'dq_recid';

/** ibi's manual prints locations both with and without the first slash. */
const HOSTED = /^\/?idq\/custom\/(\w+)\/(idq_\w+)$/;

export interface Hosted {
  module: string;
  function: string;
}

/** The script that a location names, unless it is a URL. */
export function hostedAt(location: string): Hosted | undefined {
  const [, module, name] = HOSTED.exec(location) ?? [];
  return module && name ? { module, function: name } : undefined;
}

/** A location up to the end of its host, and the rest. */
export function hostAndRest(location: string): [host: string, rest: string] {
  const [host = ''] = /^([^/?#]*\/\/)?[^/?#]*/.exec(location) ?? [];
  return [host, location.slice(host.length)];
}

/** Questions and messages name the host. */
const hasPlainHost = (location: string): boolean => !namesIn(hostAndRest(location)[0]).some(isSecretName);

export function isWebAddress(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password } = new URL(text);
  return /^https?:$/.test(protocol) && !username && !password;
}

/** A `${name}` at the start stands for an address, and any other for a port or a word of one. */
function isLocation(location: string): boolean {
  const sample = location
    .replace(/^\$\{[^}]+\}/, 'https://host')
    .replaceAll(/:\$\{[^}]+\}/g, ':1')
    .replaceAll(/\$\{[^}]+\}/g, 'word');
  return HOSTED.test(location) || isWebAddress(sample);
}

const entry = z.strictObject({ name: z.string().regex(/\S/, 'a name'), description: z.string().nullish() });
export type NamedEntry = z.infer<typeof entry>;

export const namesOf = (entries?: readonly NamedEntry[] | null): string[] => (entries ?? []).map(({ name }) => name);

const entries = z
  .array(entry)
  .refine((all) => new Set(all.map(({ name }) => name.toLowerCase())).size === all.length, 'each name only once');

/** A service in ibi Data Quality's JSON. Each message completes "Sluice expects ...". */
export const serviceDefinition = z
  .strictObject({
    name: z.string().regex(/\S/, 'a name'),
    description: z.string().nullish(),
    location: z
      .string()
      .refine(isLocation, 'an http(s) URL with no password in it, or /idq/custom/MODULE/idq_FUNCTION')
      .refine(hasPlainHost, 'a secret ${property} only after the host, since hosts are shown'),
    inputColumns: entries.refine(
      (all) => all.length > 0 && all.every(({ name }) => name.startsWith('in_')),
      'one input or more, each starting with in_',
    ),
    outputColumns: entries.refine(
      (all) => [TAG, CATEGORY].every((name) => namesOf(all).includes(name)),
      `${TAG} and ${CATEGORY} among the outputs`,
    ),
    parameters: entries.nullish(),
    tags: entries.nullish(),
    sendFullDataSet: z.boolean().nullish(),
    /** 1: a request for each row, which may answer with several. Otherwise one row out for each row in. */
    batchSize: z.int().min(1).nullish(),
    supportsJson: z.boolean().nullish(),
    /** In a flow, each is a `${property}`. */
    credentials: z.strictObject({ user: z.string().nullish(), password: z.string().nullish() }).nullish(),
    // A registry adds these, and a definition that was exported from one still has them.
    id: z.union([z.string(), z.number()]).nullish(),
    workspace: z.string().nullish(),
    version: z.union([z.string(), z.number()]).nullish(),
  })
  .refine(({ sendFullDataSet, batchSize }) => !(sendFullDataSet && batchSize), {
    path: ['batchSize'],
    error: 'null where sendFullDataSet is true',
  });

export type ServiceDefinition = z.infer<typeof serviceDefinition>;

/** What a node can map to columns. */
export const outputsOf = ({ outputColumns }: Pick<ServiceDefinition, 'outputColumns'>): string[] => [
  ...new Set([...namesOf(outputColumns), RECORD_ID]),
];
