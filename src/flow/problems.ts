import type { Problem } from '../errors/sluice-error';
import { likelyMeant } from '../errors/wording';
import { isEmptyValue } from '../nodes/field';
import { type FlowNode, inputNames } from '../nodes/kind';
import { hasRole, isEnabled, kindOf, startsPath } from '../nodes/registry';
import { idOf } from '../nodes/stewardship';
import { definitionProblem } from '../services/settings';
import type { Flow } from './flow';
import { Graph } from './graph';
import { loadingProblems } from './loading';

export const CHECK_TABLE = 'SNP_CHECK_TAB';
const LONGEST_FILE_NAME = 200;

function unknownNode(graph: Graph, field: string, name: string): Problem {
  const meant = likelyMeant(
    name,
    graph.flow.nodes.map((node) => node.name),
  );
  return {
    field,
    cause: `There is no node "${name}".`,
    remedy: meant ? `Did you mean "${meant}"?` : 'Name a node of this flow.',
  };
}

function* wiringProblems(graph: Graph, node: FlowNode): Generator<Problem> {
  const unknown = inputNames(node).find((name) => !graph.find(name));
  if (unknown !== undefined) yield unknownNode(graph, 'from', unknown);
  else if (!graph.input(node) && !startsPath(node))
    yield { cause: 'No rows reach it.', remedy: 'Wire a source or a rule to it, or delete it.' };
  for (const input of graph.inputs(node)) {
    if (hasRole(input, 'target') ? graph.publishes(node) : !graph.publishes(input)) continue;
    const end = graph.publishes(input) ? input.name : `the target ${input.name}`;
    yield { cause: `It follows ${end}, where the flow ends.`, remedy: 'Wire it before the target.' };
  }
  if (!graph.needsItself(node)) return;
  const reference = graph.reference(node);
  if (reference && (reference === node || graph.needs(reference).has(node))) {
    const cause = `It looks its key up in ${reference.name}, whose rows depend on this very key.`;
    yield { field: 'references', cause, remedy: 'Reference a node before it, such as the source.' };
  } else if (graph.inputs(node).some((input) => graph.path(input).includes(node))) {
    yield { cause: 'It is part of a loop.', remedy: 'Wire the loop to a source instead.' };
  }
}

export function* settingProblems(graph: Graph, node: FlowNode): Generator<Problem> {
  const kind = kindOf(node);
  const empty = Object.entries(kind.fields).filter(([key, { required }]) => required && isEmptyValue(node[key]));
  for (const [field, { label }] of empty)
    yield { field, cause: `"${label}" is not set.`, remedy: 'Set it, or delete the node.' };
  if (empty.length === 0) yield* kind.problems?.(node, graph.flow.services ?? []) ?? [];
  const reference = kind.reference?.(node);
  if (reference && !graph.find(reference)) yield unknownNode(graph, 'references', reference);
  const parent = graph.reference(node);
  if (parent && graph.publishes(parent))
    yield {
      field: 'references',
      cause: `${parent.name} follows a target, so no rows leave it.`,
      remedy: 'Choose another node.',
    };
  if (kind.role === 'target') yield* loadingProblems(graph, node);
}

/** Why a node cannot have this name as the name of its files, if it cannot. */
export function fileNameProblem(node: FlowNode): Problem | undefined {
  if (!kindOf(node).outputs) return undefined;
  const sign = /[\\/:*?"<>|\p{Cc}]/u.exec(node.name)?.[0];
  const isTooLong = new TextEncoder().encode(node.name).length > LONGEST_FILE_NAME;
  if (sign === undefined && !isTooLong) return undefined;
  const flaw =
    sign === undefined
      ? `be longer than ${LONGEST_FILE_NAME} bytes`
      : `hold ${'/\\'.includes(sign) ? 'the path separator ' : ''}${JSON.stringify(sign)}`;
  return { field: 'name', cause: `Its name is a file's name too, so it cannot ${flaw}.`, remedy: 'Rename it.' };
}

/** Windows and macOS take two file names that differ only in case for one. */
function* clashingOutputs(flow: Flow): Generator<Problem> {
  const taken = new Set([CHECK_TABLE.toLowerCase()]);
  for (const node of flow.nodes) {
    const names = kindOf(node).outputs?.(node) ?? [];
    const clash = names.find((name) => taken.has(name.toLowerCase()));
    if (clash)
      yield {
        node: node.name,
        field: 'name',
        cause: `Its file, ${clash}, has the name of another.`,
        remedy: 'Rename it.',
      };
    for (const name of names) taken.add(name.toLowerCase());
  }
}

function* clashingIds({ targets }: Graph): Generator<Problem> {
  for (const target of targets) {
    const first = targets.find((other) => idOf(other) === idOf(target));
    if (first === target) continue;
    const cause = `It and ${first?.name} are both known as "${idOf(target)}", so they would share their rows.`;
    yield { node: target.name, cause, remedy: 'Give the newer one an "id" of its own.' };
  }
}

function* clashingUids(graph: Graph): Generator<Problem> {
  const owners = new Map<string, FlowNode>();
  for (const call of graph.flow.nodes.filter((node) => graph.publishes(node) && isEnabled(node))) {
    for (const rule of graph.path(call).filter(isEnabled)) {
      const uid = typeof rule.governUid === 'string' ? rule.governUid.trim() : '';
      const key = JSON.stringify([call.url, uid.toLowerCase()]);
      const first = owners.get(key) ?? rule;
      owners.set(key, first);
      if (!uid || first === rule) continue;
      const cause = `It and ${first.name} are both the Govern rule ${uid}, which would get two results.`;
      yield { node: rule.name, cause, remedy: 'Give one of them another Govern rule (governUid), or none.' };
    }
  }
}

/** A definition's fault is shown at a node that uses it, where there is one. */
function* serviceProblems({ nodes, services = [] }: Flow): Generator<Problem> {
  for (const service of services) {
    const problem = definitionProblem(service, services);
    const users = nodes.filter((node) => node.service === service.name);
    if (problem)
      yield* users.length > 0 ? users.map(({ name }) => ({ ...problem, node: name, field: 'service' })) : [problem];
  }
}

/** What keeps nodes from working, as far as that shows without any data. */
export function nodeProblems(graph: Graph): Problem[] {
  const own = graph.flow.nodes.flatMap((node) =>
    [...wiringProblems(graph, node), fileNameProblem(node), ...(isEnabled(node) ? settingProblems(graph, node) : [])]
      .filter((problem) => problem !== undefined)
      .map((problem) => ({ ...problem, node: node.name })),
  );
  return [
    ...own,
    ...serviceProblems(graph.flow),
    ...clashingOutputs(graph.flow),
    ...clashingIds(graph),
    ...clashingUids(graph),
  ];
}

/** What keeps a flow of working nodes from being run: rows that end nowhere. */
export function looseEnds(graph: Graph): Problem[] {
  const { targets, flow } = graph;
  if (targets.length === 0)
    return [{ cause: 'The flow has no target.', remedy: 'Add one, and wire the last rule to it.' }];
  const needed = graph.needs(...targets);
  return flow.nodes
    .filter(
      (node) => !needed.has(node) && !hasRole(node, 'target') && !graph.publishes(node) && graph.fed(node).length === 0,
    )
    .map(({ name, from, kind }) => ({
      node: name,
      cause: 'It leads to no target.',
      remedy:
        from === undefined && kind === 'govern-call'
          ? 'Have a foreign key look in it, wire it to a target, or delete it.'
          : 'Wire it to one, or delete it.',
    }));
}

export function flowProblems(flow: Flow): Problem[] {
  const graph = new Graph(flow);
  return [...nodeProblems(graph), ...looseEnds(graph)];
}
