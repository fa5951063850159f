import type { FlowNode } from '../nodes/kind';
import { lookup } from '../nodes/lookup';
import { typedTable } from '../nodes/typed-table';
import type { Added } from './copies';
import { addNode, freshName, setFields } from './edits';
import type { Flow } from './flow';
import { nameByColumn } from './naming';
import { moveInto, type Slot } from './wiring';

/** Adds a lookup of `column` in a slot. */
export function withLookup(
  flow: Flow,
  slot: Slot,
  column: string,
  references?: { node: string; columns: string[] },
): Added {
  const node = { name: '', kind: lookup.kind, columns: [column], ...(references && { references }) };
  const name = freshName(flow, nameByColumn(node));
  return { flow: moveInto(addNode(flow, { ...node, name }), [name], slot), names: [name] };
}

/** Gives a node a typed table to look in, with a column for each of its key. A lookup gets one more, and brings it. */
export function withTypedTable(flow: Flow, node: FlowNode, key: readonly string[]): Added {
  const name = freshName(flow, typedTable.prefix);
  const brought = node.kind === lookup.kind ? [`new_${key[0]}`] : [];
  const values = {
    references: { node: name, columns: key },
    ...(brought.length > 0 && { bring: brought.map((from) => ({ name: from, from })) }),
  };
  const table = { name, kind: typedTable.kind, rows: [[...key, ...brought]] };
  return { flow: addNode(setFields(flow, node.name, values), table), names: [name] };
}
