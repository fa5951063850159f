import type { TableView } from '../../run/results';
import { engine } from '../engine/client';
import type { TableRef } from '../engine/protocol';
import { PagedRows } from '../grid/paged-rows';
import { previewOf } from '../state/preview';

export async function openRows(table: TableRef, view: TableView): Promise<PagedRows> {
  return PagedRows.open(await engine().shape(table, view), (offset, limit) =>
    engine().page(table, view, offset, limit),
  );
}

/** A source's first rows, laid out as the database will give them. */
export async function openPreview(source: string): Promise<PagedRows> {
  const preview = await previewOf(source);
  const rows = preview.rows.map(({ rowNumber, cells }) => ({ cells: [`${rowNumber}`, ...cells], marks: [] }));
  const shape = { columns: ['Row', ...preview.headers], rows: rows.length, total: rows.length };
  return PagedRows.open(shape, (offset, limit) => Promise.resolve(rows.slice(offset, offset + limit)));
}
