import type { NodeKind } from '../../nodes/kind';
import { KINDS } from '../../nodes/registry';

/** The kind is part of the type, because a browser shows a drag's types, and not its data, until the drop. */
const typeOf = ({ kind }: NodeKind): string => `application/x-sluice-${kind}`;

export function startDrag(transfer: DataTransfer, kind: NodeKind): void {
  transfer.setData(typeOf(kind), kind.kind);
  transfer.effectAllowed = 'copy';
}

export const draggedKind = (transfer: DataTransfer): NodeKind | undefined =>
  KINDS.find((kind) => transfer.types.includes(typeOf(kind)));

const COLUMN_TYPE = 'application/x-sluice-a-column';

/** A type cannot carry a name's capitals, so the name waits here. */
let column: string | undefined;

export function startColumnDrag(transfer: DataTransfer, name: string): void {
  column = name;
  transfer.setData(COLUMN_TYPE, name);
  transfer.effectAllowed = 'copy';
}

export const draggedColumn = (transfer: DataTransfer): string | undefined =>
  transfer.types.includes(COLUMN_TYPE) ? column : undefined;
