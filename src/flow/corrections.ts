import { sameName } from '../expression/column';
import { type CellChange, correction } from '../nodes/correction';
import type { FlowNode } from '../nodes/kind';
import { gathers } from '../nodes/registry';
import { addNode, freshName, mapNodes, removeNodes, setFields } from './edits';
import type { Flow } from './flow';
import { Graph } from './graph';
import { writtenBy } from './loading';

/** Changes for one column, which the node `at` must see. */
export interface PlacedChanges {
  at: string;
  column: string;
  changes: CellChange[];
}

/** Changes that a steward thinks of as one: the same value of a column into the same other, by one person on one day. */
export interface Fix extends Pick<CellChange, 'by' | 'at' | 'reason'> {
  node: string;
  column: string;
  was: string;
  to: string;
  isAlways: boolean;
  changes: CellChange[];
}

export const isCorrection = (node: FlowNode): boolean => node.kind === correction.kind;

export const changesOf = (node: FlowNode | undefined): CellChange[] =>
  (node?.changes as CellChange[] | undefined) ?? [];

/**
 * Where a column is mended so that `at` sees it: the last correction since the column was read, derived or combined, or else
 * the node that a new correction must go before.
 */
export function correctionPlace(graph: Graph, at: FlowNode, column: string): FlowNode {
  const before = graph.path(at).slice(0, -1);
  const makes = (node: FlowNode): boolean =>
    graph.inputs(node).length === 0 ||
    gathers(node) ||
    (!isCorrection(node) && writtenBy(node).some((name) => sameName(name, column)));
  const since = before.slice(before.findLastIndex(makes) + 1);
  return since.findLast(isCorrection) ?? since[0] ?? at;
}

function editChanges(flow: Flow, at: string, column: string, edit: (changes: CellChange[]) => CellChange[]): Flow {
  const graph = new Graph(flow);
  const node = graph.find(at);
  if (!node) return flow;
  const place = correctionPlace(graph, node, column);
  if (isCorrection(place)) return setFields(flow, place.name, { changes: edit(changesOf(place)) });
  const name = freshName(flow, correction.prefix);
  const made = { name, kind: correction.kind, from: place.from, changes: edit([]) };
  return setFields(addNode(flow, made), place.name, { from: name });
}

const cellOf = ({ column, was, row }: CellChange): string => JSON.stringify([column.toLowerCase(), String(was), row]);

/** Changes do not chain and the first wins, so new ones go first, in place of any for the very same cells. */
export const withChanges = (flow: Flow, placed: readonly PlacedChanges[]): Flow =>
  placed.reduce((edited, { at, column, changes }) => {
    const cells = new Set(changes.map(cellOf));
    return editChanges(edited, at, column, (old) => [...changes, ...old.filter((one) => !cells.has(cellOf(one)))]);
  }, flow);

/** What a column of a target's errors is called at the node that found one. */
export function columnAt(flow: Flow, at: string, target: string, column: string): string {
  const graph = new Graph(flow);
  const [node, end] = [graph.find(at), graph.find(target)];
  return node && end ? graph.nameBefore(end, node)(column) : column;
}

/** Replaces a value wherever `at` would see it, also where an earlier change made it. */
export const alwaysReplacing = (flow: Flow, at: string, change: CellChange): Flow =>
  editChanges(flow, at, change.column, (old) => {
    const { column, was, to } = change;
    const kept = old.map((one) => (sameName(one.column, column) && String(one.to) === was ? { ...one, to } : one));
    return kept.some((one) => cellOf(one) === cellOf(change)) ? kept : [change, ...kept];
  });

/** The newest first. */
export function fixesIn(nodes: readonly FlowNode[]): Fix[] {
  const fixes = new Map<string, Fix>();
  for (const node of nodes.filter(isCorrection)) {
    for (const change of changesOf(node)) {
      const { column, was, to, row = {}, by, at, reason } = change;
      const isAlways = Object.keys(row).length === 0;
      const about = { node: node.name, column, was: String(was), to: String(to), isAlways, by, at, reason };
      const key = JSON.stringify(about);
      const fix = fixes.get(key) ?? { ...about, changes: [] };
      fix.changes.push(change);
      fixes.set(key, fix);
    }
  }
  return [...fixes.values()];
}

/** `by` goes to the changes that nobody has signed. */
export function withReason(flow: Flow, fixes: readonly Fix[], reason?: string, by?: string): Flow {
  const meant = new Set(fixes.flatMap(({ changes }) => changes));
  const explained = (change: CellChange): CellChange =>
    meant.has(change) ? { ...change, by: change.by ?? by, reason } : change;
  return mapNodes(flow, (node) =>
    fixes.some((fix) => fix.node === node.name) ? { ...node, changes: changesOf(node).map(explained) } : node,
  );
}

const keeping = (flow: Flow, name: string, changes: CellChange[]): Flow =>
  changes.length > 0 ? setFields(flow, name, { changes }) : removeNodes(flow, [name]);

/** A correction that has no change left goes too. */
export function withoutFixes(flow: Flow, fixes: readonly Fix[]): Flow {
  const gone = new Set(fixes.flatMap(({ changes }) => changes));
  const touched = flow.nodes.filter((node) => fixes.some((fix) => fix.node === node.name));
  const left = (node: FlowNode): CellChange[] => changesOf(node).filter((change) => !gone.has(change));
  return touched.reduce((edited, node) => keeping(edited, node.name, left(node)), flow);
}

/** Puts the cells that `at` saw as `value` in the flow `earlier` back as they were there. */
export function asEarlier(flow: Flow, earlier: Flow, at: string, column: string, value: string): Flow {
  const graph = new Graph(flow);
  const node = graph.find(at);
  const place = node && correctionPlace(graph, node, column);
  if (!place || !isCorrection(place)) return flow;
  const old = changesOf(new Graph(earlier).find(place.name)).filter((one) => sameName(one.column, column));
  const origins = new Set([value, ...old.filter(({ to }) => String(to) === value).map(({ was }) => String(was))]);
  const isAbout = (one: CellChange): boolean => sameName(one.column, column) && origins.has(String(one.was));
  return keeping(flow, place.name, [...changesOf(place).filter((one) => !isAbout(one)), ...old.filter(isAbout)]);
}

export const withoutCorrections = (flow: Flow): Flow =>
  removeNodes(
    flow,
    flow.nodes.filter(isCorrection).map(({ name }) => name),
  );
