import type { ConstraintNode } from '../nodes/constraint';
import { type Key, keyOver } from '../nodes/keys';
import type { FlowNode } from '../nodes/kind';
import { isEnabled, kindOf } from '../nodes/registry';
import { flowNameOf, type TargetNode } from '../nodes/target';
import type { Graph } from './graph';

export interface UniqueKey {
  node: FlowNode & ConstraintNode;
  key: Key;
  primary: boolean;
  /** One of the rows that share a key passes. */
  keepsOne: boolean;
}

function uniqueKeysAmong(nodes: FlowNode[]): UniqueKey[] {
  return nodes.flatMap((node) => {
    const kind = kindOf(node);
    const found = kind.role === 'constraint' && isEnabled(node) ? kind.key?.(node) : undefined;
    return found?.key.length ? { node, ...found } : [];
  });
}

/** The unique keys that all the rows of a node go through, and that are switched on. */
export const uniqueKeysOn = (graph: Graph, end: FlowNode): UniqueKey[] => uniqueKeysAmong(graph.spine(end));

const primaryFirst = (keys: UniqueKey[]): Key[] =>
  keys.toSorted((a, b) => Number(b.primary) - Number(a.primary)).map(({ key }) => key);

/** Those that the rows of `node` meet before and after it, up to `end`, by the names that their columns have at `node`. */
function uniqueKeysOnWay(graph: Graph, node: FlowNode, end: FlowNode): UniqueKey[] {
  const [before, after] = [new Set(graph.spine(node)), graph.reached(node)];
  const way = graph.path(end).filter((other) => before.has(other) || after.has(other));
  return uniqueKeysAmong(way).map((found) => {
    const nameThere = graph.nameBefore(found.node, node);
    return { ...found, key: found.key.map((part) => ({ ...part, name: nameThere(part.name) })) };
  });
}

export const keysOnWay = (graph: Graph, node: FlowNode, end: FlowNode): Key[] =>
  primaryFirst(uniqueKeysOnWay(graph, node, end));

/** The keys of the paths that lead through a node, the primary ones first. */
export const keysThrough = (graph: Graph, node: FlowNode): Key[] =>
  primaryFirst(graph.targetsOf(node).flatMap((target) => uniqueKeysOnWay(graph, node, target)));

/** The update key, by the flow's column names. It compares as the path's unique key on its columns does. */
export function updateKeyOf(graph: Graph, target: FlowNode & TargetNode): Key {
  if (!target.updateKey?.length) return uniqueKeysOn(graph, target).findLast(({ primary }) => primary)?.key ?? [];
  const names = target.updateKey.map((name) => flowNameOf(target, name));
  return keyOver(names, keysThrough(graph, target));
}

/** What a record is known by from run to run, if anything but its cells. */
export function recordKeyOf(graph: Graph, target: FlowNode & TargetNode): Key {
  const key = updateKeyOf(graph, target);
  return key.length > 0 ? key : (uniqueKeysOn(graph, target)[0]?.key ?? []);
}

/**
 * The unique keys that compare rows with those already in the target: all of them under `append`, and for recycled rows
 * those that keep a copy, since the copy that was kept is there by then.
 */
export function keysAgainstTarget(graph: Graph, target: FlowNode & TargetNode): UniqueKey[] {
  if (target.flowControl === false) return [];
  return uniqueKeysOn(graph, target).filter(
    ({ node, keepsOne }) => node.flow !== false && (target.mode === 'append' || (target.recycleErrors && keepsOne)),
  );
}
