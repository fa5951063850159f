import type { Added } from '../../flow/copies';
import { addNode, freshName, renamed, setFields } from '../../flow/edits';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { moveInto } from '../../flow/wiring';
import { type Call, type CallParameter, pathParametersOf } from '../../govern/call';
import { callOf, type Endpoint } from '../../govern/endpoints';
import { ASSETS_OF_A_TYPE, type ReadyCall } from '../../govern/ready-calls';
import { SluiceError } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import type { FlowNode } from '../../nodes/kind';
import { stepKindOf } from '../../nodes/registry';

type Request = Pick<Call, 'method' | 'path' | 'parameters'>;

export const isCall = (node: FlowNode): boolean => stepKindOf(node)?.publisher !== undefined;

/** A call that publishes, or only fetches a list, has no row of a path to pass or reject. */
export const isAside = (graph: Graph, node: FlowNode): boolean =>
  graph.publishes(node) || (isCall(node) && node.from === undefined && graph.fed(node).length === 0);

/** Its value is a fixed asset type, which Govern can list. */
export const namesAssetType = ({ name = '', value }: CallParameter): boolean =>
  /assetTypeUid$/i.test(name) && !String(value).includes('${');

/** A new path, with a row for each of its `{name}`s. A row that has a value is never dropped. */
export function withPath({ parameters = [] }: Request, path: string): Request {
  const wanted = [...new Set(pathParametersOf(path))].filter(Boolean);
  const kept = parameters.filter(
    (one) => one.in !== 'path' || wanted.includes(one.name ?? '') || (one.value ?? '') !== '',
  );
  const added = wanted
    .filter((name) => !kept.some((one) => one.in === 'path' && one.name === name))
    .map((name): CallParameter => ({ in: 'path', name, value: '' }));
  const all = [...added, ...kept];
  return { path: path || undefined, parameters: all.length > 0 ? all : undefined };
}

/** The values that the endpoint can still use stay. */
export function withEndpoint(call: Request, endpoint: Endpoint): Request {
  const { method, path, parameters } = callOf(endpoint);
  const earlier = (call.parameters ?? []).filter(
    (one) => one.in !== 'body' || (call.path === path && call.method === method),
  );
  const twinIn = (list: CallParameter[], one: CallParameter): CallParameter | undefined =>
    list.find((other) => other.in === one.in && (one.in === 'body' || other.name === one.name));
  const optional = earlier.filter(
    (one) => one.in === 'query' && !twinIn(parameters, one) && endpoint.query.some(({ name }) => name === one.name),
  );
  const all = [...parameters.map((one) => twinIn(earlier, one) ?? one), ...optional];
  return { method, path, parameters: all.length > 0 ? all : undefined };
}

function targetFor(graph: Graph, node: FlowNode): string {
  const onPath = graph.targetsOf(node);
  const [target, ...others] = graph.publishes(node) ? [graph.input(node)] : onPath.length > 0 ? onPath : graph.targets;
  if (target && others.length === 0) return target.name;
  const names = listed(
    [target, ...others].flatMap((one) => one?.name ?? []),
    'or',
  );
  throw new SluiceError({
    cause: 'Results are published after one target.',
    remedy: target
      ? `Under More options, let this node take rows from ${names}. Then choose it again.`
      : 'Add a target first.',
  });
}

function lookingIn(flow: Flow, { name, columns }: FlowNode, list: string): Flow {
  const isComposite = Array.isArray(columns) && columns.length > 1;
  return setFields(flow, name, { references: { node: list, ...(!isComposite && { columns: ['Name'] }) } });
}

export function withNewList(flow: Flow, foreignKey: FlowNode): Added {
  const list = { ...ASSETS_OF_A_TYPE.node, name: freshName(flow, ASSETS_OF_A_TYPE.node.name) };
  return { flow: lookingIn(addNode(flow, list), foreignKey, list.name), names: [list.name] };
}

/** Makes a node into a ready call, and moves it to where that belongs. A list goes to the one foreign key that lacks one. */
export function withReadyCall(flow: Flow, node: FlowNode, { place, node: { name, ...keys } }: ReadyCall): Flow {
  const from = place === 'after-target' ? targetFor(new Graph(flow), node) : undefined;
  // A node that starts a path already keeps what it feeds.
  const moved = node.from === from ? flow : moveInto(flow, [node.name], { from, to: [] });
  const [key, ...others] = flow.nodes.filter(({ kind, references }) => kind === 'foreign-key' && !references);
  const used = place === 'start' && key && others.length === 0 ? lookingIn(moved, key, node.name) : moved;
  const set = setFields(used, node.name, keys);
  return /^GOVERN(_\d+)?$/.test(node.name) ? renamed(set, node.name, freshName(set, name)) : set;
}
