import { sameName } from '../expression/column';
import type { CombineNode } from '../nodes/combine';
import type { FlowNode } from '../nodes/kind';
import { gathers, hasRole } from '../nodes/registry';
import type { SourceNode } from '../nodes/source';
import { keepsRows, type TargetNode } from '../nodes/target';
import type { Flow } from './flow';
import { Graph } from './graph';
import { writtenBy } from './loading';
import { fieldsOf, keepsName, type Rename, renamedFields, renamedReferences } from './renamed-fields';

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

/** A combine's other inputs have not changed, so the column goes on from there under the name that it had. */
function withNameKept(combine: FlowNode & CombineNode, input: string, from: string, { isOld, to }: Rename): FlowNode {
  const { renames = [] } = combine;
  const own = renames.find((one) => one.from === input && isOld(one.column));
  const kept = { from: input, column: to, to: own?.to ?? from };
  return { ...combine, renames: [...renames.filter((one) => one !== own), ...(sameName(kept.to, to) ? [] : [kept])] };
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
      if (!graph.publishes(next) && !gathers(next)) ((await makesItsOwn(next, rename)) ? last : reached).add(next);
  }

  const prepared = (node: FlowNode): FlowNode =>
    node.name === source && graph.targetsOf(node).some(keepsRows)
      ? withFormerName(node, from, rename)
      : withEarlierName(graph, node, known, rename);
  const renamedNode = async (node: FlowNode): Promise<FlowNode> => {
    const spared = last.has(node) ? fieldsOf(node, 'new-column', 'service-outputs') : [];
    let renamed = reached.has(node) || last.has(node) ? await renamedFields(prepared(node), rename, spared) : node;
    for (const input of gathers(node) ? graph.inputs(node) : [])
      if (reached.has(input)) renamed = withNameKept(renamed, input.name, from, rename);
    const parent = graph.reference(node);
    if (parent && reached.has(parent) && !keepsName(prepared(parent), rename))
      renamed = await renamedReferences(renamed, rename);
    return isSame(renamed, node) ? node : renamed;
  };
  return { ...flow, nodes: await Promise.all(flow.nodes.map(renamedNode)) };
}
