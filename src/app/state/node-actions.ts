import { type Problem, SluiceError } from '../../errors/sluice-error';
import { type Added, copiedText, duplicated, pasted } from '../../flow/copies';
import { addNode, freshName, removeNodes, renamed, setFields, withFields } from '../../flow/edits';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { nameFollowingColumn, nameProblem, newName } from '../../flow/naming';
import { settingProblems } from '../../flow/problems';
import { expectedSlot, moveInto, rewiringProblem, type Slot } from '../../flow/wiring';
import type { NodeKind } from '../../nodes/kind';
import { placeOf } from '../../nodes/registry';
import type { SourceNode } from '../../nodes/source';
import type { Service } from '../../services/lookup';
import { withTarget } from '../column-rules/placing';
import { tableOf } from '../engine/profile-table';
import type { FlowRef } from '../engine/requests';
import { withService } from '../services/node/adding';
import { flowWithoutSecrets } from '../services/run/secrets';
import { notifyOf } from '../ui/notices';
import { useAnalysis } from './analysis-store';
import { editFlow, flowRef, useFlow } from './flow-store';
import { nodeAtHand, select, useView } from './view-store';
import { viewAfter } from './view-after';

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

function needsSettings(flow: Flow, name: string): boolean {
  const graph = new Graph(flow);
  const node = graph.find(name);
  return !!node && !settingProblems(graph, node).next().done;
}

/** Applies an edit that adds or moves nodes, and selects them. A rule brings a target if need be. */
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
    if (addsOne && needsSettings(flow, first)) useView.setState({ isInspectorFolded: false });
  } catch (error) {
    notifyOf(error);
  }
}

/** Adds a source for another sheet of a source's workbook, selects it, and gives its name. */
export function addSheet(source: string, sheet: string): string {
  const table = tableOf(flowRef(), { source, sheet });
  const reader = 'of' in table ? table.of.flow.nodes.find(({ name }) => name === source) : undefined;
  const name = freshName(openFlow(), sheet);
  const { file, files, read } = reader ?? { file: undefined, files: undefined, read: undefined };
  editFlow((flow) => addNode(flow, withFields({ name, kind: 'source' }, { file, files, read })));
  select(name);
  return name;
}

/** Sets some keys of a source's `read`, and keeps the others. */
export function setReading(source: string, read: object): void {
  const node: SourceNode | undefined = openFlow().nodes.find(({ name }) => name === source);
  setNodeFields(source, { read: { ...node?.read, ...read } });
}

export const duplicateNodes = (names: readonly string[]): void => placeNodes((flow) => duplicated(flow, names));

/** The clipboard holds only the nodes. This is the flow that they stood in. */
let lastCopy: (FlowRef & { text: string }) | undefined;

/** Gives the text for the clipboard. */
export function copyNodes(names: readonly string[]): string {
  const text = copiedText(openFlow(), names);
  lastCopy = { ...flowRef(), text };
  return text;
}

export const pasteNodes = (text: string): void =>
  placeNodes((before) => {
    // A clipboard may change the line ends.
    const isFromHere = lastCopy?.id === flowRef().id && lastCopy.text === text.replaceAll('\r', '');
    const { selected, branch } = useView.getState();
    const { flow, names } = pasted(before, text, { selected, branch, origin: isFromHere ? lastCopy?.flow : undefined });
    return { flow: flowWithoutSecrets(flow), names };
  });

export function withNewNode(flow: Flow, kind: NodeKind, slot: Slot, service?: Service): Added {
  if (service)
    return withService(flow, kind, service, slot, useAnalysis.getState().analysis.columns[slot.from ?? '']?.out ?? []);
  const name = newName(flow, kind, slot.from);
  return { flow: moveInto(addNode(flow, { name, kind: kind.kind }), [name], slot), names: [name] };
}

/** The place for a new node: after another, by default the one at hand, or else where the path ends. */
export function slotFor(kind: NodeKind, after = nodeAtHand()): Slot {
  const graph = new Graph(openFlow());
  return expectedSlot(graph, placeOf(kind), graph.find(after));
}

export function createNode(kind: NodeKind, after?: string): void {
  placeNodes((flow) => withNewNode(flow, kind, slotFor(kind, after)));
}
