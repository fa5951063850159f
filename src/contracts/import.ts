import type { Omission } from '../errors/omission';
import { SluiceError } from '../errors/sluice-error';
import { formatCount } from '../errors/wording';
import { addNode, freshName, setFields, withFields, rewired } from '../flow/edits';
import type { Flow } from '../flow/flow';
import { checkedFlow, MOST_NODES } from '../flow/flow-file';
import { Graph } from '../flow/graph';
import { nameByColumn, nameFor, newName } from '../flow/naming';
import type { FlowNode } from '../nodes/kind';
import { gathers, hasRole, kindOf } from '../nodes/registry';
import { target } from '../nodes/target';
import { type Contract, headerOf, parseContract, type Table } from './contract';
import { keptFlow } from './kept-flow';
import type { ContractFinding, UnwiredRule } from './read/finding';
import { strayKey, unknownKeys } from './read/keys';
import { columnType } from './read/logical-type';
import { tableFindings } from './read/table';
import { reshapes } from './write/standing';

const fileOf = ({ name, physicalName, physicalType }: Table): string =>
  physicalName && (physicalType === 'file' || /\.(csv|tsv|txt|xlsx|json|parquet|gz)$/i.test(physicalName))
    ? physicalName
    : `${name}.csv`;

/** Adds a source and a target, and gives the target's name. */
function withTable(flow: Flow, table: Table): [Flow, string] {
  const types = (table.properties ?? [])
    .map((property) => [headerOf(property), columnType(property)])
    .filter(([, type]) => type);
  // As in ODI, a table in capitals stands beside its source in small letters.
  const from = freshName(flow, table.name === table.name.toUpperCase() ? table.name.toLowerCase() : table.name);
  const source = {
    name: from,
    kind: 'source',
    file: fileOf(table),
    ...(types.length > 0 && { types: Object.fromEntries(types) }),
  };
  const name = newName(addNode(flow, source), target, from);
  return [addNode(addNode(flow, source), { name, kind: 'target', from }), name];
}

/** Puts a rule as early on a path as it can go without reaching another table's rows. */
function withRule(flow: Flow, end: string, rule: FlowNode): [Flow, string] {
  const graph = new Graph(flow);
  const path = graph.path(graph.find(end) as FlowNode);
  const own = path.slice(
    Math.max(
      path.findLastIndex((node) => graph.fed(node).length > 1),
      0,
    ) + 1,
  );
  // Table checks come first, so that they see the table as it was delivered.
  const isPassed = (node: FlowNode): boolean =>
    node.kind === 'table-check' || (rule.kind !== 'table-check' && hasRole(node, 'constraint'));
  const next = own.find((node) => !isPassed(node));
  if (!next) {
    const combines = graph.fed(path.at(-1) as FlowNode).filter(gathers);
    const added = addNode(flow, { ...rule, from: end });
    return [combines.reduce((edited, { name }) => rewired(edited, name, end, rule.name), added), rule.name];
  }
  const nodes = flow.nodes.toSpliced(
    flow.nodes.indexOf(next),
    1,
    { ...rule, from: next.from },
    { ...next, from: rule.name },
  );
  return [{ ...flow, nodes }, end];
}

function nodeFor(
  { name, kind, ...rule }: UnwiredRule,
  table: Table,
  flow: Flow,
  sourceOf: (table: string) => string,
): FlowNode {
  const references = rule.references as { node: string } | undefined;
  const node = withFields(
    { name: '', kind, from: table.name, ...rule },
    references ? { references: { ...references, node: sourceOf(references.node) } } : {},
  );
  const fallback = kind === 'table-check' ? nameFor('TABLE_CHECK', table.name) : nameByColumn(node);
  return { ...node, name: freshName(flow, name || fallback) };
}

/** What keeps a rule that was added to a kept flow from checking the table as it is delivered. */
function hindrance(graph: Graph, name: string): string | undefined {
  const node = graph.find(name) as FlowNode;
  const [step, lax] = [graph.path(node).find(reshapes), graph.targetsOf(node).find((end) => end.flowControl === false)];
  if (lax) return `It is in the flow, but ${lax.name} skips flow control.`;
  return step && `It is in the flow, but sees the rows only after ${step.name}.`;
}

function tablesOf({ schema = [] }: Contract, fileName: string): Table[] {
  if (schema.length === 0)
    throw new SluiceError({ cause: `${fileName} describes no table.`, remedy: 'List its tables under "schema".' });
  const elements = schema.flatMap((table) => [table, ...(table.properties ?? [])]);
  const rules = elements.flatMap(({ quality = [], relationships = [] }) => [...quality, ...relationships]);
  assertRoom(schema.length * 2 + rules.length, fileName);
  const twice = schema.find(({ name }, i) => schema.findIndex((other) => other.name === name) < i);
  if (!twice) return schema;
  throw new SluiceError({ cause: `${fileName} has two tables called ${twice.name}.`, remedy: 'Rename one of them.' });
}

function assertRoom(nodes: number, fileName: string): void {
  if (nodes <= MOST_NODES) return;
  const cause = `${fileName} has more tables and rules than the ${formatCount(MOST_NODES)} nodes that a flow can hold.`;
  throw new SluiceError({ cause, remedy: 'Split it by table.' });
}

export interface ImportedContract {
  flow: Flow;
  /** The rules that the flow does not check. */
  omissions: Omission[];
  /** Set where edits of an exported contract took nodes out of the flow that it kept. Each `reason` is a node's summary. */
  edits?: { dropped: Omission[]; added: Omission[] };
}

const described = (node: FlowNode): Omission => ({ name: node.name, reason: kindOf(node).summary(node) });

export async function importContract(text: string, fileName: string): Promise<ImportedContract> {
  const contract = parseContract(text, fileName);
  const tables = tablesOf(contract, fileName);
  const found = new Map<string, ContractFinding[]>();
  for (const table of tables) found.set(table.name, await tableFindings(table, tables));
  const kept = await keptFlow(contract, found);
  const { ends, fresh } = kept;
  const findings = [...fresh.values()].flat();
  assertRoom(
    kept.flow.nodes.length + (tables.length - ends.size) * 2 + findings.filter(({ rule }) => rule).length,
    fileName,
  );

  const title = contract.name?.trim() || contract.dataProduct?.trim() || fileName.replace(/(\.odcs)?\.\w+$/i, '');
  let flow: Flow = { ...kept.flow, name: title };
  const sourceOf = (table: string): string => {
    const graph = new Graph(flow);
    return graph.path(graph.find(ends.get(table)) as FlowNode)[0]?.name ?? table;
  };
  const change = (table: Table, [changed, end]: [Flow, string]): void => {
    flow = changed;
    ends.set(table.name, end);
  };
  for (const table of tables) {
    if (!ends.has(table.name)) change(table, withTable(flow, table));
    else if (table.physicalName) flow = setFields(flow, sourceOf(table.name), { file: fileOf(table) });
  }
  const added: FlowNode[] = [];
  for (const table of tables) {
    for (const finding of fresh.get(table.name) ?? []) {
      if (!finding.rule) continue;
      const node = withFields(nodeFor(finding.rule, table, flow, sourceOf), { ...finding.about });
      change(table, withRule(flow, ends.get(table.name) ?? '', node));
      if (kept.flow.nodes.length > 0) finding.reason ??= hindrance(new Graph(flow), node.name);
      if (!finding.reason) added.push(node);
    }
  }

  const levels = new Set(contract.slaProperties?.map(({ property }) => property));
  const omissions = [...unknownKeys(contract, 'contract').map((key) => strayKey(title, key)), ...findings].flatMap(
    ({ label, reason }) => (reason ? { name: label, reason } : []),
  );
  if (levels.size > 0)
    omissions.push({
      name: `Service levels (${[...levels].join(', ')})`,
      reason: 'They are about the deliveries, not their rows.',
    });
  return {
    flow: checkedFlow(flow, fileName),
    omissions: [...kept.omissions, ...omissions],
    ...(kept.dropped.length > 0 && { edits: { dropped: kept.dropped.map(described), added: added.map(described) } }),
  };
}
