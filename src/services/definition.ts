import * as z from 'zod';

export const CATEGORIES = ['VALID', 'CLEANSED', 'INVALID', 'MISSING'] as const;
export type Category = (typeof CATEGORIES)[number];

export const TAG = 'tag_value';
export const CATEGORY = 'tag_category';
/** An output of every service: the number of the source row that an answer belongs to. */
export const RECORD_ID = 'dq_recid';

const HOSTED = /^\/idq\/custom\/(\w+)\/(idq_\w+)$/;

/** The script that a location names, unless it is a URL. */
export function hostedAt(location: string): { module: string; function: string } | undefined {
  const [, module, name] = HOSTED.exec(location) ?? [];
  return module && name ? { module, function: name } : undefined;
}

function isLocation(location: string): boolean {
  if (!URL.canParse(location)) return HOSTED.test(location);
  const { protocol, username, password } = new URL(location);
  return /^https?:$/.test(protocol) && !username && !password;
}

const entry = z.strictObject({ name: z.string().regex(/\S/, 'a name'), description: z.string().nullish() });
export type Entry = z.infer<typeof entry>;

export const namesOf = (entries?: readonly Entry[] | null): string[] => (entries ?? []).map(({ name }) => name);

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
      .refine(isLocation, 'an http(s) URL with no password in it, or /idq/custom/MODULE/idq_FUNCTION'),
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
