import type { FlowNode } from '../nodes/kind';
import { callsOut, hasRole, kindOf, stepKindOf } from '../nodes/registry';
import type { Flow } from './flow';

/** Answers questions about a flow's wires. It copes with a draft: loose ends and loops. */
export class Graph {
  readonly #byName: Map<string, FlowNode>;
  readonly #fed = new Map<string, FlowNode[]>();

  constructor(readonly flow: Flow) {
    this.#byName = new Map(flow.nodes.map((node) => [node.name, node]));
    for (const node of flow.nodes) {
      for (const { name } of this.inputs(node)) this.#fed.set(name, [...(this.#fed.get(name) ?? []), node]);
    }
  }

  find(name: string | undefined): FlowNode | undefined {
    return name === undefined ? undefined : this.#byName.get(name);
  }

  get targets(): FlowNode[] {
    return this.flow.nodes.filter((node) => hasRole(node, 'target'));
  }

  input(node: FlowNode): FlowNode | undefined {
    return this.find(node.from);
  }

  /** All the nodes whose rows it takes. */
  inputs(node: FlowNode): FlowNode[] {
    return [node.from].flat().flatMap((name) => this.find(name) ?? []);
  }

  reference(node: FlowNode): FlowNode | undefined {
    return this.find(kindOf(node).reference?.(node));
  }

  /** The nodes that it feeds. */
  fed(node: FlowNode): FlowNode[] {
    return this.#fed.get(node.name) ?? [];
  }

  /** From its source, or as far back as the wires go, to the node itself. */
  path(node: FlowNode): FlowNode[] {
    const path = new Set<FlowNode>();
    for (let at: FlowNode | undefined = node; at && !path.has(at); at = this.input(at)) path.add(at);
    return [...path].reverse();
  }

  /** The constraints in a row that end with this one. */
  checkpoint(node: FlowNode): FlowNode[] {
    const path = this.path(node);
    return path.slice(path.findLastIndex((other) => !hasRole(other, 'constraint')) + 1);
  }

  /** Every node that these nodes' rows depend on, by wire or by reference. They are in it only if they loop. */
  needs(...nodes: FlowNode[]): Set<FlowNode> {
    const direct = (node: FlowNode): FlowNode[] =>
      [this.input(node), this.reference(node)].filter((other) => other !== undefined);
    const needed = new Set(nodes.flatMap(direct));
    for (const node of needed) for (const other of direct(node)) needed.add(other);
    return needed;
  }

  /** Whether it follows a target, to pass on its rules' results. */
  publishes(node: FlowNode): boolean {
    const input = this.input(node);
    return input !== undefined && hasRole(input, 'target') && stepKindOf(node)?.publisher !== undefined;
  }

  /** Whether its rows depend on a node that calls out, and so are known only in a run. */
  dependsOnCalls(node: FlowNode): boolean {
    return [node, ...this.needs(node)].some(callsOut);
  }

  /** The targets that its rows reach, itself included. */
  targetsOf(node: FlowNode): FlowNode[] {
    const reached = new Set([node]);
    for (const at of reached) for (const next of this.fed(at)) reached.add(next);
    return [...reached].filter((other) => hasRole(other, 'target'));
  }
}
