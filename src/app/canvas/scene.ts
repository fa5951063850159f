import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { kindOf } from '../../nodes/registry';
import { idOf as idOfTarget } from '../../nodes/stewardship';
import { useView } from '../state/view-store';
import { blocksOf, CHECKPOINT, withUpstream } from './blocks';
import { hiddenBy } from './branches';
import { useCanvas } from './canvas-store';
import type { Rect } from './geometry';
import { layOut, type Placed } from './layout';

/** A box on the canvas. `name` is its node: for a checkpoint the first rule, for an error table the target. */
export interface Box {
  id: string;
  type: 'card' | 'rule' | 'checkpoint' | 'errors';
  name: string;
  rect: Rect;
  block: Placed;
}

/** A line on the canvas, between two nodes by name and the pieces that it touches. */
export interface Wire {
  id: string;
  type: 'rows' | 'errors' | 'reference';
  from: string;
  to: string;
  start: Box;
  end: Box;
}

/** All that is drawn. Its nodes are right about names and wires only: read their settings from the flow. */
export interface Scene {
  graph: Graph;
  pieces: Box[];
  wires: Wire[];
  /** What stands for each node that is shown, by name: its card, its rule, or its folded checkpoint. */
  nodes: Map<string, Box>;
  /** The block of each node, by name, also of those that the focus hides. */
  blocks: Map<string, Placed>;
  /** The id of the target in focus, which outlasts a change of its name. */
  focus?: string;
}

/** How much of a flow is shown. */
interface Lens {
  folded: ReadonlySet<string>;
  branch?: string;
}

/** React Flow puts ids into CSS selectors, so a name's other signs are spelled as numbers. */
const idOf = (type: string, name: string): string =>
  `${type}-${name.replaceAll(/\W/g, (sign) => `-${sign.charCodeAt(0)}-`)}`;

function piecesOf(block: Placed): Box[] {
  const piece = (type: Box['type'], { name }: FlowNode, rect: Rect): Box => {
    return { id: idOf(type, name), type, name, rect, block };
  };
  const { rect, first, errors } = block;
  if (!block.isCheckpoint) return [piece('card', first, rect), ...(errors ? [piece('errors', first, errors)] : [])];
  if (block.isFolded) return [piece('checkpoint', first, rect)];
  const { head, padding, rulePitch, ruleHeight } = CHECKPOINT;
  const card = { x: rect.x + padding, width: rect.width - 2 * padding, height: ruleHeight };
  const rules = block.nodes.map((rule, i) => piece('rule', rule, { ...card, y: rect.y + head + i * rulePitch }));
  return [piece('checkpoint', first, rect), ...rules];
}

function wiresOf(graph: Graph, pieces: Box[], nodes: Scene['nodes']): Wire[] {
  const frames = new Map(
    pieces.filter(({ type }) => type === 'card' || type === 'checkpoint').map((piece) => [piece.block, piece]),
  );
  const wire = (type: Wire['type'], from: FlowNode | undefined, to: FlowNode, end: Box): Wire[] => {
    const piece = from && nodes.get(from.name);
    // Errors, and the rows of a checkpoint's last rule, leave by the frame. Other rows leave by their rule's card.
    const start = piece && (type === 'errors' || piece.block.last === from) ? frames.get(piece.block) : piece;
    if (!from || !start) return [];
    return [
      {
        id: `${type}:${idOf('from', from.name)}:${idOf('to', to.name)}`,
        type,
        from: from.name,
        to: to.name,
        start,
        end,
      },
    ];
  };
  const into = (piece: Box): Wire[] => {
    const { first, nodes: members } = piece.block;
    if (piece.type === 'errors') {
      const leaving = new Set(withUpstream(piece.block).flatMap((block) => graph.inputs(block.first)));
      return [...leaving].toReversed().flatMap((from) => wire('errors', from, first, piece));
    }
    // Rules of a folded checkpoint that look in the same node share a wire.
    const lookers = new Map(
      members.filter(({ name }) => nodes.get(name) === piece).map((node) => [graph.reference(node), node]),
    );
    return [
      ...(piece.type === 'rule' ? [] : graph.inputs(first).flatMap((from) => wire('rows', from, first, piece))),
      ...[...lookers].flatMap(([from, node]) => wire('reference', from, node, piece)),
    ];
  };
  return pieces.flatMap(into);
}

function drawn(flow: Flow, { folded, branch }: Lens): Scene {
  const graph = new Graph(flow);
  const placed = layOut(blocksOf(graph, folded));
  const hidden = hiddenBy(graph, branch);
  const pieces = placed.filter(({ first }) => !hidden.has(first)).flatMap(piecesOf);
  const nodes: Scene['nodes'] = new Map();
  for (const piece of pieces) {
    if (piece.block.isFolded) for (const { name } of piece.block.nodes) nodes.set(name, piece);
    else if (piece.type === 'card' || piece.type === 'rule') nodes.set(piece.name, piece);
  }
  const blocks = new Map(placed.flatMap((block) => block.nodes.map(({ name }) => [name, block] as const)));
  const target = graph.find(branch);
  return { graph, pieces, wires: wiresOf(graph, pieces, nodes), nodes, blocks, focus: target && idOfTarget(target) };
}

const lensOnScreen = (): Lens => ({ folded: useCanvas.getState().folded, branch: useView.getState().branch });

let last: (Lens & { flow: Flow; shape: string; scene: Scene }) | undefined;

/** The same object for as long as only settings change, so that typing lays nothing out. */
export function sceneOf(flow: Flow, lens = lensOnScreen()): Scene {
  const known = last?.folded === lens.folded && last.branch === lens.branch ? last : undefined;
  if (known?.flow === flow) return known.scene;
  const shape = JSON.stringify(
    flow.nodes.map((node) => [node.name, node.kind, node.from, node.position, kindOf(node).reference?.(node)]),
  );
  last = { ...lens, flow, shape, scene: known?.shape === shape ? known.scene : drawn(flow, lens) };
  return last.scene;
}
