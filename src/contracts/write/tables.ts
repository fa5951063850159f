import { reasonOf, unfit } from '../../errors/omission';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { settingProblems } from '../../flow/problems';
import type { FlowNode } from '../../nodes/kind';
import { gathers, hasRole, isEnabled } from '../../nodes/registry';
import type { SourceNode } from '../../nodes/source';
import { described } from './described';
import { type Statement, TableDraft } from './draft';
import { type RuleContext, statementsOf } from './rule';

export interface ContractTable {
  draft: TableDraft;
  /** Its target, or where it has none, the last node of its path. */
  end: FlowNode;
  /** What it says for each node that it carries. */
  statements: Map<FlowNode, Statement[]>;
}

const isTerminal = (node: FlowNode): boolean => hasRole(node, 'source') || hasRole(node, 'target');

/** A table for each target, and for each path that ends without one: at a combine, or as a list to look values up in. */
function emptyTables(graph: Graph): ContractTable[] {
  const ends = graph.flow.nodes.filter(
    (node) =>
      hasRole(node, 'target') ||
      graph.fed(node).some(gathers) ||
      (graph.fed(node).length === 0 && !graph.publishes(node)),
  );
  const tables: ContractTable[] = [];
  for (const end of ends) {
    const [start = end] = graph.path(end);
    if (!hasRole(start, 'source') || graph.path(end).some(gathers)) continue;
    const isTaken = tables.some(({ draft }) => draft.table.name === start.name);
    const name = hasRole(end, 'target') || isTaken ? end.name : start.name;
    const { files, file = files?.length === 1 ? files[0] : undefined } = start as SourceNode;
    const head = { name, ...(file?.trim() && { physicalType: 'file', physicalName: file }) };
    tables.push({ draft: new TableDraft(head, tables.length + 1), end, statements: new Map() });
  }
  return tables;
}

async function stated(node: FlowNode, end: FlowNode, setting: RuleContext): Promise<Statement[]> {
  if (!isEnabled(node)) unfit('It is switched off.');
  if (hasRole(node, 'step') && node.kind !== 'table-check')
    unfit('A contract has rules, but no steps that change rows.');
  if (hasRole(node, 'constraint') && (node.flow === false || end.flowControl === false))
    unfit('It does not check rows before they are loaded.');
  const [problem] = settingProblems(setting.graph, node);
  return problem ? unfit(problem.cause) : described(node, await statementsOf(node, setting));
}

/** A flow as a contract's tables, and why they leave out the nodes that they do. */
export async function writeTables(flow: Flow): Promise<{ tables: ContractTable[]; reasons: Map<FlowNode, string> }> {
  const graph = new Graph(flow);
  const tables = emptyTables(graph);
  const draftOf = (node: FlowNode): TableDraft | undefined =>
    tables.find(({ end }) => graph.path(end).includes(node))?.draft;
  const reasons = new Map<FlowNode, string>();
  for (const { draft, end, statements } of tables) {
    for (const node of graph.path(end).filter((one) => !isTerminal(one))) {
      try {
        const own = await stated(node, end, { graph, draft, draftOf });
        statements.set(
          node,
          own.map((statement) => draft.add(statement)),
        );
      } catch (error) {
        reasons.set(node, reasonOf(error));
      }
    }
  }
  for (const node of flow.nodes) {
    const isPlaced =
      reasons.has(node) ||
      hasRole(node, 'source') ||
      tables.some(({ end, statements }) => end === node || statements.has(node));
    const combine = graph.path(node).find(gathers);
    if (!isPlaced)
      reasons.set(
        node,
        combine
          ? `A contract describes tables as they are delivered, before ${combine.name} combines them.`
          : 'No file leads to it.',
      );
  }
  return { tables, reasons };
}
