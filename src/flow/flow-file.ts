import * as z from 'zod';
import { type Problem, SluiceError } from '../errors/sluice-error';
import { formatCount, likelyMeant, listed } from '../errors/wording';
import type { FlowNode, NodeKind } from '../nodes/kind';
import { gathers, KINDS } from '../nodes/registry';
import { type ServiceDefinition, serviceDefinition } from '../services/definition';
import { type Flow, FLOW_VERSION } from './flow';

export const LARGEST_FLOW_FILE = 50_000_000;
export const MOST_NODES = 2000;

function nodeSchema(kind: NodeKind): z.ZodObject {
  const fields = Object.entries(kind.fields).map(
    ([key, { schema, help }]) => [key, schema.optional().describe(help)] as const,
  );
  return z.strictObject({
    name: z.string().regex(/\S/, 'a name that is not empty'),
    kind: z.literal(kind.kind).describe(kind.help),
    ...(kind.role !== 'source' && { from: (gathers(kind) ? z.array(z.string()) : z.string()).optional() }),
    position: z.strictObject({ x: z.number(), y: z.number() }).optional(),
    ...Object.fromEntries(fields),
  });
}

const flowSchema = <Node extends z.ZodType>(node: Node): z.ZodObject =>
  z.strictObject({
    $schema: z.string().optional(),
    version: z.literal(FLOW_VERSION),
    name: z.string().default('Untitled'),
    nodes: z.array(node).max(MOST_NODES, `at most ${formatCount(MOST_NODES)} nodes`),
    services: z.array(z.unknown()).optional(),
  });

/** The flow file's JSON Schema, for editors. */
export function flowJsonSchema(): object {
  const nodes = KINDS.map(nodeSchema) as [z.ZodObject, ...z.ZodObject[]];
  const schema = flowSchema(z.discriminatedUnion('kind', nodes)).extend({
    services: z.array(serviceDefinition).optional(),
  });
  return z.toJSONSchema(schema.meta({ title: 'Sluice flow' }), { target: 'draft-7', io: 'input' });
}

function refuse(problem: Problem): never {
  throw new SluiceError(problem);
}

function suggestion(name: string, known: readonly string[]): string {
  const meant = likelyMeant(name, known);
  return meant === undefined ? `Use one of ${listed(known, 'or', 20)}.` : `Did you mean "${meant}"?`;
}

function explain(issue: z.core.$ZodIssue, knownKeys: string[]): Problem {
  const place = issue.path.join('.');
  const field = issue.path[0]?.toString();
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    if (place)
      return { field, cause: `"${place}" has an unknown key, "${key}".`, remedy: 'Check its spelling, or remove it.' };
    return { cause: `The key "${key}" is unknown.`, remedy: suggestion(key, knownKeys) };
  }
  const wanted =
    issue.message.replace(/^(Invalid \w+|Too \w+): expected |^Invalid input$/, '') || 'another kind of value';
  return { field, cause: `"${place}" is missing or wrong.`, remedy: `Sluice expects ${wanted}.` };
}

function checked(schema: z.ZodObject, value: unknown, node?: string): Record<string, unknown> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  // A slip in a key's spelling explains the missing key that it causes.
  const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0];
  return refuse({ node, ...explain(issue as z.core.$ZodIssue, Object.keys(schema.shape)) });
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const schemas = new Map<NodeKind, z.ZodObject>();

function checkedNode(value: unknown, place = 'A node'): FlowNode {
  if (!isObject(value)) refuse({ cause: `${place} is not an object.`, remedy: 'Give it a "name" and a "kind".' });
  const name = typeof value.name === 'string' && value.name.trim() ? value.name : place;
  const kind = KINDS.find((candidate) => candidate.kind === value.kind);
  if (!kind) {
    const given = typeof value.kind === 'string' ? value.kind : undefined;
    const cause = given ? `There is no kind of node called "${given}".` : 'It has no "kind".';
    refuse({
      node: name,
      cause,
      remedy: suggestion(
        given ?? '?',
        KINDS.map((known) => known.kind),
      ),
    });
  }
  const schema = schemas.get(kind) ?? nodeSchema(kind);
  schemas.set(kind, schema);
  // A null is how many programs write "not set".
  const set = Object.entries(value).filter(([key, item]) => item !== null || !(key in schema.shape));
  return checked(schema, Object.fromEntries(set), name) as FlowNode;
}

/** Checks a service's definition, from a flow or pasted. A problem's `field` is the key at fault. */
export function checkedService(value: unknown, place = 'The service'): ServiceDefinition {
  if (!isObject(value)) refuse({ cause: `${place} is not an object.`, remedy: "Give a service's JSON definition." });
  const name = typeof value.name === 'string' && value.name.trim() ? `The service ${value.name}` : place;
  return checked(serviceDefinition, value, name) as ServiceDefinition;
}

/** Checks a flow's shape. A draft passes; `flowProblems` says whether it can run. */
export function checkedFlow(value: unknown, fileName: string): Flow {
  if (!isObject(value) || !('nodes' in value || 'version' in value)) {
    refuse({ cause: `${fileName} is not a Sluice flow.`, remedy: 'Choose a file that was saved as a flow.' });
  }
  if (typeof value.version === 'number' && value.version > FLOW_VERSION) {
    const cause = `${fileName} is a flow of version ${value.version}, and this Sluice reads version ${FLOW_VERSION}.`;
    refuse({ cause, remedy: 'Open it with a later Sluice. The file has not been changed.' });
  }
  const flow = checked(flowSchema(z.unknown()), value, fileName);
  const nodes = (flow.nodes as unknown[]).map((node, i) => checkedNode(node, `Node ${i + 1}`));
  const names = new Set<string>();
  for (const { name } of nodes) {
    if (names.has(name)) refuse({ node: name, cause: 'Two nodes have this name.', remedy: 'Rename one of them.' });
    names.add(name);
  }
  const services = (flow.services as unknown[] | undefined)?.map((one, i) => checkedService(one, `Service ${i + 1}`));
  return { ...flow, nodes, ...(services && { services }) } as Flow;
}

export function assertFlowSize(size: number, fileName: string): void {
  if (size <= LARGEST_FLOW_FILE) return;
  const cause = `${fileName} is too large for a flow: the limit is ${LARGEST_FLOW_FILE / 1e6} MB.`;
  refuse({ cause, remedy: 'Choose a flow file, not a data file.' });
}

export function parseFlow(text: string, fileName: string): Flow {
  assertFlowSize(text.length, fileName);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    refuse({
      cause: `${fileName} is not valid JSON: ${(error as Error).message}.`,
      remedy: 'Mend it there, or choose a flow file.',
    });
  }
  return checkedFlow(json, fileName);
}

/** JSON that is the same whatever the order of an object's keys. */
export const unordered = (value: unknown): string =>
  JSON.stringify(value, (_, part: unknown) =>
    isObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );

/** Keeps the order of the keys, so that the flow still equals that of its runs, and a save changes only what was edited. */
export function parseAsWritten(text: string, fileName: string): Flow {
  const [flow, written] = [parseFlow(text, fileName), JSON.parse(text) as Flow];
  return unordered(written) === unordered(flow) ? written : flow;
}

export const printFlow = (flow: Flow): string => `${JSON.stringify(flow, null, 2)}\n`;
