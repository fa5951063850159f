import fc from 'fast-check';
import { sql } from '../database/sql';
import type { FileHost } from '../files/disk';
import type { FileFacts, LoadedFile, OutputTable } from '../files/table';

interface Contents {
  facts: FileFacts;
  /** Each starts with its row number. */
  rows: (string | number | null)[][];
  unreadable: [row: number, message: string][];
}

/** All that a loaded file holds. Drops it. */
export async function contentsOf(loading: Promise<LoadedFile>, { db }: FileHost): Promise<Contents> {
  const loaded = await loading;
  // As JSON, since the driver drops a U+FEFF from the start of a text.
  const cells = sql.join(loaded.facts.headers.map((_, column) => sql.id(`c${column}`)));
  const rows = await db.rows<{ row: string }>(sql`SELECT json_array(n, ${cells}) AS row FROM (${loaded.rows})`);
  const unreadable = await db.rows<object>(sql`SELECT n::INTEGER AS n, message FROM (${loaded.unreadableRows})`);
  await loaded.drop();
  return {
    facts: loaded.facts,
    rows: rows.map(({ row }) => JSON.parse(row)),
    unreadable: unreadable.map(Object.values) as Contents['unreadable'],
  };
}

export function tableOf(names: string[], rows: (string | null)[][]): OutputTable {
  const ids = names.map((_, column) => sql.id(`v${column}`));
  const values = [names, ...rows].map((cells) => sql`(${sql.join(cells)})`);
  return {
    query: sql`FROM (VALUES ${sql.join(values)}) AS given(${sql.join(ids)}) OFFSET 1`,
    columns: names.map((name, column) => ({ name, cell: ids[column]! })),
  };
}

const AWKWARD = [...Array.from(`,;|\t"'\r\n \\#=+-@<&a1.é€😀\0\x01\x1a\uFEFF`), '\r\n', '_x000D_', 'NULL'];

/** Text that is rich in what trips readers and writers up. */
export const anyCell = fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 6 });

export const anyRows = (width: number): fc.Arbitrary<string[][]> =>
  fc.array(fc.array(anyCell, { minLength: width, maxLength: width }), { maxLength: 8 });
