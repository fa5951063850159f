import type { Problem } from '../errors/sluice-error';
import type { FlowNode, NodeKind } from '../nodes/kind';
import { hasRole, kindOf } from '../nodes/registry';
import { freshName, namedAnew } from './edits';
import type { Flow } from './flow';
import { Graph } from './graph';
import { fileNameProblem } from './problems';

const LONGEST_PART = 30;

const asNamePart = (text: string): string =>
  (text.toUpperCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('_').slice(0, LONGEST_PART);

/** A target is named after its source, any other node after its kind. */
export function newName(flow: Flow, kind: NodeKind, from?: string): string {
  const graph = new Graph(flow);
  const input = graph.find(from);
  const start = kind.role === 'target' && input ? graph.path(input)[0] : undefined;
  const part =
    start && hasRole(start, 'source') && (start.file ?? start.files ?? start.connection) ? asNamePart(start.name) : '';
  if (!part) return freshName(flow, kind.prefix);
  // As in ODI, a table in capitals stands beside its source in small letters. A source in capitals has taken that name.
  const others = { ...flow, nodes: flow.nodes.filter((node) => node !== start) };
  return freshName(others, start?.name === part ? `${part}_CLEAN` : part);
}

/** Why a node cannot have this name, if it cannot. */
export function nameProblem(flow: Flow, node: FlowNode, name: string): Problem | undefined {
  const field = 'name';
  if (name === '') return { field, cause: 'A node needs a name.', remedy: 'Type one.' };
  const filesOf = (other: FlowNode): string[] =>
    (kindOf(other).outputs?.(other) ?? []).map((file) => file.toLowerCase());
  const files = filesOf({ ...node, name });
  const rival = flow.nodes.find(
    (other) => other !== node && (other.name === name || filesOf(other).some((file) => files.includes(file))),
  );
  if (rival) return { field, cause: `There is already a node called ${rival.name}.`, remedy: 'Choose another name.' };
  const problem = fileNameProblem({ ...node, name });
  return problem && { ...problem, remedy: 'Choose another name.' };
}

/** Such as NN_ID, or the prefix alone where the subject has no letter or digit. */
export const nameFor = (prefix: string, subject: string): string =>
  [asNamePart(prefix), asNamePart(subject)].filter(Boolean).join('_');

/** What a node would be called after its first column, such as NN_ID, or a service after its first input's. */
export function nameByColumn(node: FlowNode): string {
  const { prefix, fields, label } = kindOf(node);
  const key = Object.keys(fields).find((at) => fields[at]?.required && /^columns?$/.test(fields[at].editor ?? ''));
  const [column] = key === undefined ? Object.values(node.inputs ?? {}) : [node[key]].flat();
  const part = typeof column === 'string' ? asNamePart(column) : '';
  if (part === prefix) return asNamePart(label);
  return nameFor(prefix, part);
}

export const withoutCount = (name: string): string => name.replace(/_\d+$/, '') || name;

/** After an edit of one node: if Sluice chose its name, the name follows its column. */
export function nameFollowingColumn(before: Flow, after: Flow, name: string): Flow {
  const [was, is] = [before, after].map((flow) => flow.nodes.find((node) => node.name === name));
  if (!was || !is || nameByColumn(was) === nameByColumn(is)) return after;
  const isOurs = [name, withoutCount(name)].includes(nameByColumn(was));
  return isOurs ? namedAnew(after, name, freshName(after, nameByColumn(is))) : after;
}
