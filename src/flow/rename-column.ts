import { SluiceError } from '../errors/sluice-error';
import { sameName } from '../expression/column';
import { parseExpression } from '../expression/parse';
import { quoteColumn } from '../expression/print';
import { columnUses } from '../expression/tree';
import { isSystemParameter } from '../govern/system-parameters';
import { templateParts } from '../http/values';
import type { Change } from '../nodes/correction';
import type { EditorKey } from '../nodes/field';
import type { FlowNode } from '../nodes/kind';
import { messageParts } from '../nodes/message';
import { hasRole, kindOf } from '../nodes/registry';
import type { SourceNode } from '../nodes/source';
import { keepsRows, type TargetNode } from '../nodes/target';
import type { Flow } from './flow';
import { Graph } from './graph';
import { writtenBy } from './loading';

interface Rename {
  isOld: (name: string) => boolean;
  to: string;
}

const renamedName = (name: string, { isOld, to }: Rename): string => (isOld(name) ? to : name);

/** Only the column's own places change, so layout and comments stay. Text that does not parse stays as it is. */
async function renamedSql(text: string, { isOld, to }: Rename): Promise<string> {
  const uses = await parseExpression(text).then(columnUses, (error: unknown) => {
    if (error instanceof SluiceError) return [];
    throw error;
  });
  const spans = new Map(
    uses.flatMap(({ name, table, span }) => {
      const isMeant = isOld(name) || (table !== undefined && isOld(`${table}.${name}`));
      return span && isMeant ? [[span.start, span.end] as const] : [];
    }),
  );
  return [...spans]
    .sort(([a], [b]) => b - a)
    .reduce((edited, [start, end]) => edited.slice(0, start) + quoteColumn(to) + edited.slice(end), text);
}

const mapValues = <Value>(record: Record<string, Value>, change: (value: Value) => Value): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

const renamedMapping = (columns: Record<string, string>, rename: Rename): Record<string, string> =>
  mapValues(columns, (name) => renamedName(name, rename));

/** A plain `${date}` is the system's parameter, so a column of such a name needs `field:`. */
function renamedPlaceholder(name: string, { isOld, to }: Rename): string {
  const isField = name.startsWith('field:');
  if (isSystemParameter(name) || !isOld(isField ? name.slice('field:'.length) : name)) return name;
  return isField || isSystemParameter(to) ? `field:${to}` : to;
}

function renamedTemplates(value: unknown, rename: Rename): unknown {
  if (Array.isArray(value))
    return value.map((item: Record<string, unknown>) => mapValues(item, (part) => renamedTemplates(part, rename)));
  if (typeof value !== 'string') return value;
  return templateParts(value)
    .map((part, index) => (index % 2 === 0 ? part : `\${${renamedPlaceholder(part, rename)}}`))
    .join('');
}

const renamedChange = ({ row, ...change }: Change, rename: Rename): Change => ({
  ...change,
  column: renamedName(change.column, rename),
  ...(row && {
    row: Object.fromEntries(Object.entries(row).map(([name, value]) => [renamedName(name, rename), value])),
  }),
});

/** How each sort of field holds the names of the columns that reach its node. */
const RENAMERS: Partial<Record<EditorKey | 'templates', (value: never, rename: Rename) => unknown>> = {
  column: renamedName,
  'new-column': renamedName,
  columns: (names: string[], rename) => names.map((name) => renamedName(name, rename)),
  condition: renamedSql,
  sql: renamedSql,
  'service-inputs': renamedMapping,
  'service-outputs': renamedMapping,
  templates: renamedTemplates,
  changes: (changes: Change[], rename) => changes.map((change) => renamedChange(change, rename)),
  message: (text: string, rename) =>
    messageParts(text)
      .map((part, index) => (index % 2 === 0 ? part : `\${${renamedName(part, rename)}}`))
      .join(''),
  // A type that the new name has already is the one that counts.
  'column-types': (types: Record<string, string>, rename) => {
    const isTaken = Object.keys(types).some((name) => sameName(name, rename.to));
    const kept = Object.entries(types).filter(([name]) => !(isTaken && rename.isOld(name)));
    return Object.fromEntries(kept.map(([name, type]) => [renamedName(name, rename), type]));
  },
  // The target keeps its own name for it, since whatever reads the target expects that.
  'target-columns': (columns: NonNullable<TargetNode['columns']>, { isOld, to }) =>
    columns.map((column) => (isOld(column.from ?? column.name) ? { name: column.name, from: to } : column)),
};

const fieldsOf = (node: FlowNode, ...editors: EditorKey[]): string[] =>
  Object.entries(kindOf(node).fields).flatMap(([key, { editor }]) => (editor && editors.includes(editor) ? [key] : []));

/** Whether it is a target that has given the old name to a column of its own. */
const keepsName = (node: FlowNode, { isOld }: Rename): boolean =>
  fieldsOf(node, 'target-columns').some((key) => (node[key] as TargetNode['columns'])?.some(({ name }) => isOld(name)));

/** `spared` are the keys to leave alone. */
async function renamedFields(node: FlowNode, rename: Rename, spared: string[] = []): Promise<FlowNode> {
  const renamed = { ...node };
  for (const [key, { editor, names, setBy }] of Object.entries(kindOf(node).fields)) {
    const sort = names ?? editor ?? kindOf(node).fields[setBy ?? '']?.editor;
    const renamer = sort && !spared.includes(key) && RENAMERS[sort];
    if (!renamer || node[key] === undefined || (sort === 'columns' && keepsName(node, rename))) continue;
    renamed[key] = await renamer(node[key] as never, rename);
  }
  return renamed;
}

/** Every name in a node's fields that may be that of a column which reaches it. */
export async function columnsNamedBy(node: FlowNode): Promise<string[]> {
  const names: string[] = [];
  const isOld = (name: string): boolean => {
    names.push(name);
    return false;
  };
  await renamedFields(node, { isOld, to: '' });
  return names;
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Whether it makes a column of the old name out of others. From there on, that name means the new column. */
async function makesItsOwn(node: FlowNode, rename: Rename): Promise<boolean> {
  if (!writtenBy(node).some(rename.isOld)) return false;
  const renamed = await renamedFields(node, rename);
  return fieldsOf(node, 'sql', 'service-inputs', 'changes').every((key) => isSame(renamed[key], node[key]));
}

/** The columns of the flow's sources, and of the tables that its targets have loaded, by node. */
export type KnownColumns = ReadonlyMap<string, readonly string[]>;

/** A target that adds to rows loaded under the old name gets a list of columns, with that name in the new one's place. */
function withEarlierName(graph: Graph, node: FlowNode, known: KnownColumns, { isOld, to }: Rename): FlowNode {
  const { columns } = node as TargetNode;
  const loaded = hasRole(node, 'target') && keepsRows(node) ? (known.get(node.name) ?? []) : [];
  const earlier = loaded.find(isOld);
  if (earlier === undefined || loaded.some((name) => sameName(name, to))) return node;
  const path = graph.path(node);
  const arriving = [...(known.get(path[0]?.name ?? '') ?? []), ...path.flatMap(writtenBy)]
    .map((name) => (isOld(name) ? to : name))
    .filter((name, index, all) => all.findIndex((other) => sameName(other, name)) === index);
  const listed = columns ?? arriving.map((name) => ({ name }));
  return { ...node, columns: listed.map((column) => (sameName(column.name, to) ? { name: earlier } : column)) };
}

/** Rows that wait under the old name must find their column again. */
function withFormerName(source: FlowNode & SourceNode, from: string, { isOld, to }: Rename): FlowNode {
  const entries = Object.entries(source.formerNames ?? {});
  const isMerged = ([name]: [string, string[]]): boolean => isOld(name) || sameName(name, to);
  const former = [from, ...entries.filter(isMerged).flatMap(([, names]) => names)].filter(
    (name) => !sameName(name, to),
  );
  const others = entries.filter((entry) => !isMerged(entry));
  return { ...source, formerNames: Object.fromEntries([...others, [to, [...new Set(former)]]]) };
}

/** Makes every node that gets a source's column `from` use `to` instead. Nodes that do not name it stay the same objects. */
export async function renameColumn(
  flow: Flow,
  source: string,
  from: string,
  to: string,
  known: KnownColumns = new Map(),
): Promise<Flow> {
  const rename: Rename = { isOld: (name) => sameName(name, from), to };
  const graph = new Graph(flow);
  const reached = new Set(flow.nodes.filter(({ name }) => name === source));
  /** These still get the column, but what they give under its name is their own. */
  const last = new Set<FlowNode>();
  for (const node of reached) {
    for (const next of graph.fed(node))
      if (!graph.publishes(next)) ((await makesItsOwn(next, rename)) ? last : reached).add(next);
  }

  const prepared = (node: FlowNode): FlowNode =>
    node.name === source && graph.targetsOf(node).some(keepsRows)
      ? withFormerName(node, from, rename)
      : withEarlierName(graph, node, known, rename);
  const renamedNode = async (node: FlowNode): Promise<FlowNode> => {
    const spared = last.has(node) ? fieldsOf(node, 'new-column', 'service-outputs') : [];
    const renamed =
      reached.has(node) || last.has(node) ? await renamedFields(prepared(node), rename, spared) : { ...node };
    const parent = graph.reference(node);
    if (parent && reached.has(parent) && !keepsName(prepared(parent), rename)) {
      for (const key of fieldsOf(node, 'reference')) {
        const reference = node[key] as { columns?: string[] };
        renamed[key] = { ...reference, columns: reference.columns?.map((name) => renamedName(name, rename)) };
      }
    }
    return isSame(renamed, node) ? node : renamed;
  };
  return { ...flow, nodes: await Promise.all(flow.nodes.map(renamedNode)) };
}
