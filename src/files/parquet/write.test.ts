import { expect, test } from 'vitest';
import { sql } from '../../database/sql';
import { testHost } from '../../testing/host';
import { writeParquet } from './write';

const host = await testHost();
const CELLS = {
  unique: sql`md5(i::VARCHAR)`,
  constant: sql`'é,"'`,
  none: sql`NULL::VARCHAR`,
  few: sql`nullif(repeat('x', i % 5), '')`,
  many: sql`(hash(i) % 3000)::VARCHAR`,
  rare: sql`if(i % 40000 = 7, chr(10) || i, NULL)`,
};

test.each([0, 1, 9, 150_000])("the database's own reader gets %d rows back exactly", async (count) => {
  const columns = Object.entries(CELLS).map(([name, cell]) => ({ name, cell }));
  const query = sql`FROM range(${count}) AS r(i)`;
  const path = await (await writeParquet({ query, columns }, 'T', host)).sqlPath();
  const same = sql.join(
    columns.map(({ name, cell }) => sql`${sql.id(name)} IS NOT DISTINCT FROM ${cell}`),
    ' AND ',
  );
  const found = await host.db.rows(sql`SELECT count(*)::INTEGER AS rows, count(*) FILTER (${same})::INTEGER AS same
    FROM (SELECT *, file_row_number AS i FROM read_parquet(${path}, file_row_number = true))`);
  expect(found).toEqual([{ rows: count, same: count }]);
  const packed = await host.db.rows(sql`SELECT DISTINCT path_in_schema AS name FROM parquet_metadata(${path})
    WHERE encodings LIKE '%DICTIONARY' ORDER BY name`);
  const repeating = { 9: ['constant'], 150_000: ['constant', 'few', 'many'] }[count] ?? [];
  expect(packed.map(({ name }) => name)).toEqual(repeating);
});
