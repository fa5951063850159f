import type { Addable } from './search';

const NODE_TYPE = 'application/x-sluice-a-node';

/** A browser shows a drag's types, and not its data, until the drop. So what is dragged waits here. */
let node: Addable | undefined;

export function startDrag(transfer: DataTransfer, dragged: Addable): void {
  node = dragged;
  transfer.setData(NODE_TYPE, dragged.label);
  transfer.effectAllowed = 'copy';
}

export const draggedNode = (transfer: DataTransfer): Addable | undefined =>
  transfer.types.includes(NODE_TYPE) ? node : undefined;

const COLUMN_TYPE = 'application/x-sluice-a-column';

export interface DraggedColumn {
  name: string;
  /** The source or the combine that it is a column of. */
  source: string;
}

let column: DraggedColumn | undefined;

export function startColumnDrag(transfer: DataTransfer, dragged: DraggedColumn): void {
  column = dragged;
  transfer.setData(COLUMN_TYPE, dragged.name);
  transfer.effectAllowed = 'copy';
}

export const draggedColumn = (transfer: DataTransfer): DraggedColumn | undefined =>
  transfer.types.includes(COLUMN_TYPE) ? column : undefined;
