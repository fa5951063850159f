import { columnNames, type Header, spanOf } from './header';
import { PREVIEW_ROWS } from './limits';
import type { ParsedRecord } from './spool';
import type { Layout, Preview } from './table';

/** `outcomes` are those of the first records below the header. */
export function previewOf(layout: Layout, header: Header, outcomes: readonly ParsedRecord[]): Preview {
  const rows = outcomes
    .flatMap((outcome, index) =>
      outcome !== 'empty' && 'cells' in outcome ? [{ rowNumber: header.row + index + 1, cells: outcome.cells }] : [],
    )
    .slice(0, PREVIEW_ROWS);
  const { from, to } = spanOf(layout, [header.cells, ...rows.map(({ cells }) => cells)]);
  const headers = columnNames(header.cells.slice(from), to - from);
  const fitted = (cells: string[]): string[] => headers.map((_, column) => cells[from + column] ?? '');
  return { layout, headers, rows: rows.map((row) => ({ ...row, cells: fitted(row.cells) })) };
}
