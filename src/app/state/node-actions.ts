import { type Problem, SluiceError } from '../../errors/sluice-error';
import { type Added, duplicated, pasted } from '../../flow/copies';
import { addNode, freshName, removeNodes, renamed, setFields } from '../../flow/edits';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { nameFollowingColumn, nameProblem, newName } from '../../flow/naming';
import { expectedSlot, moveInto, rewiringProblem, type Slot, wired, wireProblem } from '../../flow/wiring';
import type { NodeKind } from '../../nodes/kind';
import type { SourceNode } from '../../nodes/source';
import { withTarget } from '../column-rules/placing';
import { tableOf } from '../engine/profile-table';
import { flowWithoutSecrets } from '../services/run/secrets';
import { notifyOf } from '../ui/notices';
import { editFlow, flowRef, useFlow } from './flow-store';
import { select, useView } from './view-store';
import { viewAfter } from './view-after';

export { possibleInputs } from '../../flow/wiring';

// Here and not in each action, because undo and redo rename and delete nodes too.
useFlow.subscribe((now, before) => {
  if (now.id === before.id && now.flow !== before.flow)
    useView.setState(viewAfter(useView.getState(), before.flow, now.flow));
});

const openFlow = (): Flow => useFlow.getState().flow;

export function renameNode(name: string, to: string): Problem | undefined {
  const node = new Graph(openFlow()).find(name);
  if (!node || to.trim() === name) return undefined;
  const problem = nameProblem(openFlow(), node, to.trim());
  if (!problem) editFlow((flow) => renamed(flow, name, to.trim()));
  return problem;
}

/** Sets a node's keys. A name that Sluice chose follows the node's column. */
export function setNodeFields(name: string, values: Record<string, unknown>, gesture?: string): void {
  editFlow((flow) => nameFollowingColumn(flow, setFields(flow, name, values), name), gesture);
}

export function deleteNodes(names: readonly string[]): void {
  if (names.length > 0) editFlow((flow) => removeNodes(flow, names));
}

/** Wires a node to its input, or takes its wire away. */
export function wireNode(name: string, from: string | undefined): Problem | undefined {
  const graph = new Graph(openFlow());
  const [input, node] = [graph.find(from), graph.find(name)];
  const problem = input && node && wireProblem(graph, input, node);
  if (!problem && node?.from !== from) editFlow((flow) => wired(flow, name, from));
  return problem;
}

/** Applies an edit that adds or moves nodes, and selects them. A finished rule brings a target if need be. */
export function placeNodes(edit: (flow: Flow) => Added): void {
  try {
    const { flow, names } = edit(openFlow());
    const problem = rewiringProblem(openFlow(), flow);
    if (problem) throw new SluiceError(problem);
    const [first] = names;
    if (first === undefined) return;
    const addsOne = flow.nodes.length === openFlow().nodes.length + 1;
    editFlow(() => (addsOne ? withTarget(flow, first) : flow));
    select(...names);
  } catch (error) {
    notifyOf(error);
  }
}

/** Adds a source for another sheet of a source's workbook, selects it, and gives its name. */
export function addSheet(source: string, sheet: string): string {
  const table = tableOf(flowRef(), { source, sheet });
  const reader = 'of' in table ? table.of.flow.nodes.find(({ name }) => name === source) : undefined;
  const name = freshName(openFlow(), sheet);
  editFlow((flow) => addNode(flow, { name, kind: 'source', file: reader?.file, read: reader?.read }));
  select(name);
  return name;
}

/** Sets some keys of a source's `read`, and keeps the others. */
export function setReading(source: string, read: object): void {
  const node: SourceNode | undefined = openFlow().nodes.find(({ name }) => name === source);
  setNodeFields(source, { read: { ...node?.read, ...read } });
}

export const duplicateNodes = (names: readonly string[]): void => placeNodes((flow) => duplicated(flow, names));

export const pasteNodes = (text: string): void =>
  placeNodes((before) => {
    const { flow, names } = pasted(before, text, useView.getState().selected.at(-1));
    return { flow: flowWithoutSecrets(flow), names };
  });

export function withNewNode(flow: Flow, kind: NodeKind, slot: Slot): Added {
  const name = newName(flow, kind, slot.from);
  return { flow: moveInto(addNode(flow, { name, kind: kind.kind }), [name], slot), names: [name] };
}

/** Adds a node after another, by default the selected one, or else where the path ends. */
export function createNode(kind: NodeKind, after = useView.getState().selected.at(-1)): void {
  const graph = new Graph(openFlow());
  placeNodes((flow) => withNewNode(flow, kind, expectedSlot(graph, kind.role, graph.find(after))));
}
