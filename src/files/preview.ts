import { columnNames, extentOf, type Header } from './header';
import { PREVIEW_ROWS } from './limits';
import type { Outcome } from './spool';
import type { Layout, Preview } from './table';

/** `outcomes` are those of the first records below the header. */
export function previewOf(layout: Layout, header: Header, outcomes: readonly Outcome[]): Preview {
  const rows = outcomes.flatMap((outcome, index) =>
    outcome !== 'empty' && 'cells' in outcome ? [{ rowNumber: header.row + index + 1, cells: outcome.cells }] : [],
  );
  const width = rows.reduce((most, { cells }) => Math.max(most, extentOf(cells)), extentOf(header.cells) || 1);
  const headers = columnNames(header.cells, width);
  const padded = (cells: string[]): string[] => headers.map((_, column) => cells[column] ?? '');
  return { layout, headers, rows: rows.slice(0, PREVIEW_ROWS).map((row) => ({ ...row, cells: padded(row.cells) })) };
}
