import type { Problem } from '../errors/sluice-error';
import { sameName } from '../expression/column';
import type { FlowNode } from '../nodes/kind';
import { kindOf, startsPath, stepKindOf } from '../nodes/registry';
import { type TargetNode, targetNameOf } from '../nodes/target';
import type { Graph } from './graph';
import { keysAgainstTarget, updateKeyOf } from './keys';

/** How a target changes what its path checks, if it does. */
function influenceOf(graph: Graph, target: FlowNode & TargetNode): string | undefined {
  if (target.recycleErrors) return 'recycles errors';
  if (target.flowControl === false) return 'skips flow control';
  return keysAgainstTarget(graph, target).length > 0 ? 'appends under a unique key' : undefined;
}

export function writtenBy(node: FlowNode): string[] {
  const kind = kindOf(node);
  return kind.role === 'step' ? (kind.writes?.(node) ?? []) : [];
}

/** The columns that the nodes on the way to `end` add or overwrite, as they are called there. */
export const writtenOn = (graph: Graph, end: FlowNode): { node: FlowNode; name: string }[] =>
  graph.path(end).flatMap((node) => writtenBy(node).map((name) => ({ node, name: graph.nameAt(node, end)(name) })));

/** The first node on the way to this one, itself included, that can make several rows of one. */
export const addsRowsOn = (graph: Graph, end: FlowNode): FlowNode | undefined =>
  graph.path(end).find((node) => stepKindOf(node)?.canAddRows?.(node, graph.flow.services ?? []));

function* recyclingProblems(graph: Graph, target: FlowNode): Generator<Problem> {
  const maker = addsRowsOn(graph, target) ?? graph.starts(target).find((start) => stepKindOf(start)?.needsNoInput);
  if (!maker) return;
  const cause = `It recycles errors, but ${maker.name} can add rows, which cannot come back in at a source.`;
  yield { field: 'recycleErrors', cause, remedy: 'Switch recycling off.' };
}

function* comparingProblems(graph: Graph, target: FlowNode & TargetNode): Generator<Problem> {
  const path = graph.path(target);
  for (const { node, key } of keysAgainstTarget(graph, target)) {
    for (const { name: column } of key) {
      const isIt = (name: string): boolean => sameName(name, column);
      const about = `It ${target.mode === 'append' ? 'appends' : 'recycles errors'}, so ${node.name} must compare ${column} with the rows already loaded`;
      const writer = path.slice(path.indexOf(node)).find((later) => writtenBy(later).some(isIt));
      if (writer)
        yield {
          cause: `${about}, but ${writer.name} changes it later.`,
          remedy: `Move ${node.name} after ${writer.name}.`,
        };
      if (targetNameOf(target, column) === undefined) {
        yield {
          field: 'columns',
          cause: `${about}, but that column is not loaded.`,
          remedy: "Add it to the target's columns.",
        };
      }
    }
  }
}

/** What keeps a target from loading as it is set, given the path that leads to it. */
export function* loadingProblems(graph: Graph, target: FlowNode & TargetNode): Generator<Problem> {
  if (target.recycleErrors) yield* recyclingProblems(graph, target);
  if ((target.mode === 'incremental' || target.recycleErrors) && updateKeyOf(graph, target).length === 0) {
    const cause = `${target.recycleErrors ? 'Recycling' : 'An incremental load'} needs a key to tell rows apart.`;
    yield { field: 'updateKey', cause, remedy: 'Set the update key (updateKey), or put a primary key on its path.' };
  }
  const unloaded = updateKeyOf(graph, target).find(({ name }) => targetNameOf(target, name) === undefined);
  if (target.mode === 'incremental' && unloaded) {
    const cause = `An incremental load finds its rows by ${unloaded.name}, but that column is not loaded.`;
    yield { field: 'columns', cause, remedy: "Add it to the target's columns." };
  }
  const influence = influenceOf(graph, target);
  const shared =
    influence && graph.path(target).findLast((node) => !startsPath(node) && graph.targetsOf(node).length > 1);
  if (shared) {
    const other = graph.targetsOf(shared).find((candidate) => candidate !== target);
    const cause = `It ${influence}, which changes what its path checks, but it shares ${shared.name} with ${other?.name}.`;
    yield { cause, remedy: 'Give it a path of its own from the source.' };
  }
  yield* comparingProblems(graph, target);
}
