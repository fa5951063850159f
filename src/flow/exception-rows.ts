import { sameName } from '../expression/column';
import type { Exception } from '../nodes/exceptions';
import type { FlowNode } from '../nodes/kind';
import type { SourceNode } from '../nodes/source';
import type { Graph } from './graph';
import { recordKeyOf } from './keys';

/** An error's row, by the names that its columns have at the target. */
export interface FailedRow {
  cells: readonly { name: string; text: string; isBlamed: boolean }[];
}

const isIn = (names: readonly string[], name: string): boolean => names.some((other) => sameName(other, name));

/**
 * The `row` of an exception for one error: for its `record` alone, and for every row with its `value`. `seen` are the columns
 * that reach the rule.
 */
export function exceptionRows(
  { cells }: FailedRow,
  { graph, rule, target, seen }: { graph: Graph; rule: FlowNode; target: FlowNode; seen: readonly string[] },
): Record<'record' | 'value', Exception['row']> {
  const nameThere = graph.nameBefore(target, rule);
  const fileColumns = graph.starts(target).flatMap(({ fileColumn }: SourceNode) => fileColumn?.trim() ?? []);
  const known = cells.filter(({ name }) => isIn(seen, nameThere(name)));
  const key = recordKeyOf(graph, target).map(({ name }) => name);
  const blamed = known.filter(({ isBlamed }) => isBlamed);
  // A key that is empty or at fault may be another record's too.
  const sound = known.filter(({ name, text, isBlamed }) => isIn(key, name) && text.trim() !== '' && !isBlamed);
  // Next month's file has another name.
  const whole = known.filter(({ name, isBlamed }) => isBlamed || !isIn(fileColumns, name));
  const rowOf = (some: typeof known): Exception['row'] =>
    Object.fromEntries(some.map(({ name, text }) => [nameThere(name), text]));
  return {
    record: rowOf(key.length > 0 && sound.length === key.length ? [...sound, ...blamed] : whole),
    value: rowOf(blamed),
  };
}
