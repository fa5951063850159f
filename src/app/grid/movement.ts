/** Row -1 is the header. Columns are counted from the left of the grid. */
export interface CellPlace {
  row: number;
  column: number;
}

interface Extent {
  rows: number;
  columns: number;
  screenful: number;
}

/** Where a key leads, as in a spreadsheet; nothing for a key that does not move. `far` is Ctrl or Cmd. */
export function moved({ row, column }: CellPlace, key: string, far: boolean, extent: Extent): CellPlace | undefined {
  const step = far ? Infinity : 1;
  const top = Math.min(row, 0);
  const moves: Record<string, [row: number, column: number]> = {
    ArrowUp: [far ? top : row - 1, column],
    ArrowDown: [row + step, column],
    ArrowLeft: [row, column - step],
    ArrowRight: [row, column + step],
    PageUp: [Math.max(top, row - extent.screenful), column],
    PageDown: [row + extent.screenful, column],
    Home: [far ? top : row, 0],
    End: [far ? Infinity : row, Infinity],
  };
  const to = moves[key];
  return (
    to && {
      row: Math.max(-1, Math.min(extent.rows - 1, to[0])),
      column: Math.max(0, Math.min(extent.columns - 1, to[1])),
    }
  );
}
