import { sameTable, type TableLayout } from '../../connectors/link';
import { unlessRefused } from '../../errors/sluice-error';
import type { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { isTableTarget, type Tables, type TableTarget } from './tables';

/** For each target, those whose tables its foreign keys refer to. Where that would make a ring, the flow's own order stands. */
async function parentsIn(graph: Graph, tables: Tables): Promise<Map<FlowNode, TableTarget[]>> {
  const layouts = new Map<TableTarget, TableLayout | undefined>();
  for (const target of graph.targets.filter(isTableTarget))
    layouts.set(target, await tables.layout(target).catch(unlessRefused));
  const parents = new Map<FlowNode, TableTarget[]>();
  function waitsFor(start: FlowNode, awaited: FlowNode): boolean {
    const found = new Set([start]);
    for (const node of found) for (const next of [...graph.needs(node), ...(parents.get(node) ?? [])]) found.add(next);
    return found.has(awaited);
  }
  for (const [child, own] of layouts) {
    const referred = own?.rules.flatMap((rule) => (rule.type === 'FK' ? rule.parent : [])) ?? [];
    for (const [parent, layout] of layouts) {
      const isReferred =
        layout && parent.connection === child.connection && referred.some((table) => sameTable(table, layout));
      if (isReferred && !waitsFor(parent, child)) parents.set(child, [...(parents.get(child) ?? []), parent]);
    }
  }
  return parents;
}

export const parentsOf = async (target: TableTarget, tables: Tables, graph: Graph): Promise<TableTarget[]> =>
  (await parentsIn(graph, tables)).get(target) ?? [];

export async function parentsFirst(graph: Graph, tables: Tables): Promise<TableTarget[]> {
  const [ordered, parents] = [new Set<TableTarget>(), await parentsIn(graph, tables)];
  const add = (target: TableTarget): void => {
    if (ordered.has(target)) return;
    parents.get(target)?.forEach(add);
    ordered.add(target);
  };
  graph.targets.filter(isTableTarget).forEach(add);
  return [...ordered];
}
