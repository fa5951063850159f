import { renamedBy, type Renames } from '../expression/column';
import { type FlowNode, inputNames } from '../nodes/kind';
import { callsOut, gathers, hasRole, kindOf, stepKindOf } from '../nodes/registry';
import type { Flow } from './flow';

/** Answers questions about a flow's wires. It copes with a draft: loose ends and loops. */
export class Graph {
  readonly #byName: Map<string, FlowNode>;
  readonly #inputs = new Map<FlowNode, readonly FlowNode[]>();
  readonly #sound = new Set<FlowNode>();
  readonly #fed = new Map<string, FlowNode[]>();

  constructor(readonly flow: Flow) {
    this.#byName = new Map(flow.nodes.map((node) => [node.name, node]));
    for (const node of flow.nodes) {
      for (const name of new Set(inputNames(node))) this.#fed.set(name, [...(this.#fed.get(name) ?? []), node]);
    }
  }

  find(name: string | undefined): FlowNode | undefined {
    return name === undefined ? undefined : this.#byName.get(name);
  }

  get targets(): FlowNode[] {
    return this.flow.nodes.filter((node) => hasRole(node, 'target'));
  }

  /** The nodes whose rows it takes. Only a node that gathers has several. */
  inputs(node: FlowNode): readonly FlowNode[] {
    const inputs = this.#inputs.get(node) ?? inputNames(node).flatMap((name) => this.find(name) ?? []);
    this.#inputs.set(node, inputs);
    return inputs;
  }

  input(node: FlowNode): FlowNode | undefined {
    return this.inputs(node)[0];
  }

  reference(node: FlowNode): FlowNode | undefined {
    return this.find(kindOf(node).reference?.(node));
  }

  /** The nodes that it feeds. */
  fed(node: FlowNode): FlowNode[] {
    return this.#fed.get(node.name) ?? [];
  }

  /** Every node whose rows reach it, each after its own inputs, and last the node itself. */
  path(node: FlowNode): FlowNode[] {
    const [path, seen] = [[] as FlowNode[], new Set([node])];
    for (const stack = [node]; stack.length > 0;) {
      const next = this.inputs(stack.at(-1) as FlowNode).find((input) => !seen.has(input));
      if (next) seen.add(stack[stack.push(next) - 1] as FlowNode);
      else path.push(stack.pop() as FlowNode);
    }
    return path;
  }

  /** Where its rows start, or its wires end. */
  starts(node: FlowNode): FlowNode[] {
    return this.path(node).filter((other) => this.inputs(other).length === 0);
  }

  /** The table that its rows are of: the last node of its path that puts several together, or else where they start. */
  tableOf(node: FlowNode): FlowNode {
    const path = this.path(node);
    return path.findLast(gathers) ?? path[0] ?? node;
  }

  /** The part of its path that all its rows go through. */
  spine(node: FlowNode): FlowNode[] {
    const path = this.path(node);
    const places = new Map(path.map((other, place) => [other, place]));
    // Walking back, a node is passed by if a wire that was already seen reaches beyond it, or rows have started since.
    let reach = path.length - 1;
    return path
      .toReversed()
      .filter((other) => {
        const isPassed = reach < (places.get(other) ?? 0);
        const inputs = this.inputs(other).map((input) => places.get(input) ?? 0);
        reach = Math.min(reach, ...(inputs.length > 0 ? inputs : [-1]));
        return !isPassed;
      })
      .toReversed();
  }

  /** A node of its path that takes rows which come from itself, if there is one. */
  loopOn(node: FlowNode): FlowNode | undefined {
    const seen = new Set<FlowNode>();
    return this.path(node).find((other) => {
      const isAhead = this.inputs(other).some((input) => !seen.has(input));
      seen.add(other);
      return isAhead;
    });
  }

  /** The renames that the rows of `node` meet on their way to `end`, node by node. */
  #renames(node: FlowNode, end: FlowNode): Renames[] {
    const path = this.path(end);
    const renames: Renames[] = [];
    let at = node;
    for (const next of path.some(gathers) && path.includes(node) ? path.slice(path.indexOf(node)) : []) {
      if (!inputNames(next).includes(at.name)) continue;
      renames.push(stepKindOf(next)?.gathers?.(next, at.name) ?? []);
      at = next;
    }
    return renames;
  }

  /** What a column that leaves `node` is called where it reaches `end`. */
  nameAt(node: FlowNode, end: FlowNode): (column: string) => string {
    const renames = this.#renames(node, end);
    return (column) => renames.reduce(renamedBy, column);
  }

  /** What a column that reaches `end` was called at `node`. */
  nameBefore(end: FlowNode, node: FlowNode): (column: string) => string {
    const undone = this.#renames(node, end).map((renames): Renames => renames.map(([column, to]) => [to, column]));
    return (column) => undone.reduceRight(renamedBy, column);
  }

  /** The constraints in a row that end with this one. */
  checkpoint(node: FlowNode): FlowNode[] {
    const rules = new Set<FlowNode>();
    for (let at: FlowNode | undefined = node; at && hasRole(at, 'constraint') && !rules.has(at); at = this.input(at))
      rules.add(at);
    return [...rules].reverse();
  }

  #direct(node: FlowNode): FlowNode[] {
    return [...this.inputs(node), this.reference(node)].filter((other) => other !== undefined);
  }

  /** Asked in the flow's order it seldom has to walk, since a node is in no loop if none that it needs directly is. */
  needsItself(node: FlowNode): boolean {
    const isSound = this.#direct(node).every((other) => this.#sound.has(other)) || !this.needs(node).has(node);
    if (isSound) this.#sound.add(node);
    return !isSound;
  }

  /** Every node that these nodes' rows depend on, by wire or by reference. They are in it only if they loop. */
  needs(...nodes: FlowNode[]): Set<FlowNode> {
    const needed = new Set(nodes.flatMap((node) => this.#direct(node)));
    for (const node of needed) for (const other of this.#direct(node)) needed.add(other);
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

  /** The nodes that its rows reach, itself included. */
  reached(node: FlowNode): Set<FlowNode> {
    const reached = new Set([node]);
    for (const at of reached) for (const next of this.fed(at)) reached.add(next);
    return reached;
  }

  targetsOf(node: FlowNode): FlowNode[] {
    return [...this.reached(node)].filter((other) => hasRole(other, 'target'));
  }
}
