import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { kindOf } from '../../nodes/registry';
import { blocksOf, CHECKPOINT, pathTo } from './blocks';
import type { Rect } from './geometry';
import { layOut, type Placed } from './layout';

/** A box on the canvas. `name` is its node: for a checkpoint the first rule, for an error table the target. */
export interface Piece {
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
  start: Piece;
  end: Piece;
}

/** All that is drawn. Its nodes are right about names and wires only: read their settings from the flow. */
export interface Scene {
  graph: Graph;
  pieces: Piece[];
  wires: Wire[];
  /** The card or rule of each node, by name. */
  nodes: Map<string, Piece>;
}

/** React Flow puts ids into CSS selectors, so a name's other signs are spelled as numbers. */
const idOf = (type: string, name: string): string =>
  `${type}-${name.replaceAll(/\W/g, (sign) => `-${sign.charCodeAt(0)}-`)}`;

function piecesOf(block: Placed): Piece[] {
  const piece = (type: Piece['type'], { name }: FlowNode, rect: Rect): Piece => {
    return { id: idOf(type, name), type, name, rect, block };
  };
  const { rect, first, errors } = block;
  if (!block.isCheckpoint) return [piece('card', first, rect), ...(errors ? [piece('errors', first, errors)] : [])];
  const { head, padding, rulePitch, ruleHeight } = CHECKPOINT;
  const card = { x: rect.x + padding, width: rect.width - 2 * padding, height: ruleHeight };
  const rules = block.nodes.map((rule, i) => piece('rule', rule, { ...card, y: rect.y + head + i * rulePitch }));
  return [piece('checkpoint', first, rect), ...rules];
}

function drawn(flow: Flow): Scene {
  const graph = new Graph(flow);
  const pieces = layOut(blocksOf(graph)).flatMap(piecesOf);
  const named = (...types: Piece['type'][]): Map<string | undefined, Piece> =>
    new Map(pieces.filter(({ type }) => types.includes(type)).map((piece) => [piece.name, piece]));
  const [nodes, frames] = [named('card', 'rule'), named('card', 'checkpoint')];
  // Rows leave a checkpoint's last rule by the checkpoint's own outlet, and any other rule by its card.
  const exit = (name: string | undefined): Piece | undefined => {
    const piece = nodes.get(name);
    return piece && piece.block.last.name === name ? frames.get(piece.block.first.name) : piece;
  };
  const wire = (type: Wire['type'], from: string | undefined, start: Piece | undefined, end: Piece): Wire[] =>
    from !== undefined && start ? [{ id: `${type}:${start.id}:${end.id}`, type, from, to: end.name, start, end }] : [];

  const wires = pieces.flatMap((piece) => {
    if (piece.type === 'errors') {
      const earlier = pathTo(piece.block).slice(0, -1);
      return earlier.flatMap(({ first }, i) => {
        const next = earlier[i + 1] ?? piece.block;
        return wire('errors', next.first.from, frames.get(first.name), piece);
      });
    }
    const node = graph.find(piece.name);
    const reference = piece.type === 'checkpoint' ? undefined : node && graph.reference(node)?.name;
    return [
      ...(piece.type === 'rule' ? [] : wire('rows', node?.from, exit(node?.from), piece)),
      ...wire('reference', reference, exit(reference), piece),
    ];
  });
  return { graph, pieces, wires, nodes: nodes as Scene['nodes'] };
}

let last: { shape: string; scene: Scene } | undefined;
const scenes = new WeakMap<Flow, Scene>();

/** The same object for as long as only settings change, so that typing lays nothing out. */
export function sceneOf(flow: Flow): Scene {
  const known = scenes.get(flow);
  if (known) return known;
  const shape = JSON.stringify(
    flow.nodes.map((node) => [node.name, node.kind, node.from, node.position, kindOf(node).reference?.(node)]),
  );
  if (last?.shape !== shape) last = { shape, scene: drawn(flow) };
  scenes.set(flow, last.scene);
  return last.scene;
}
