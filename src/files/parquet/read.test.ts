import { expect, test } from 'vitest';
import { sql } from '../../database/sql';
import { testHost } from '../../testing/host';
import { loadFile } from '../read';
import { contentsOf } from '../../testing/files';

const host = await testHost();
const parquetOf = (value) =>
  host.disk.capture('in.dat', (path) =>
    host.db.run(sql`COPY (SELECT ${sql.raw(value)} AS v) TO ${path} (FORMAT parquet, COMPRESSION zstd)`),
  );

test.each([
  ["'-12345678901234567890.123456789'::DECIMAL(38,9)", '-12345678901234567890.123456789'],
  ['-0.05::DECIMAL(4,2)', '-0.05'],
  ['1.50::DECIMAL(18,2)', '1.50'],
  ['9223372036854775807', '9223372036854775807'],
  ['18446744073709551615::UBIGINT', '18446744073709551615'],
  ['0.1::FLOAT', '0.1'],
  ["DATE '1969-07-20'", '1969-07-20'],
  ["TIMESTAMP '1969-12-31 23:59:50.00001'", '1969-12-31 23:59:50.00001'],
  ["TIMESTAMP_NS '2020-02-29 10:00:00.123456789'", '2020-02-29 10:00:00.123456789'],
  ["TIME '09:05:00'", '09:05:00'],
  ['INTERVAL 3 DAY', 'P0M3DT0S'],
  ["'\\xFF'::BLOB", '0xff'],
  ["{a: [1.10::DECIMAL(30,2), NULL], b: MAP {'k': 'x'}}", '{"a":[1.10,null],"b":{"k":"x"}}'],
])('%s is exact', async (value, text) => {
  expect((await contentsOf(loadFile(await parquetOf(value), {}, host), host)).rows).toEqual([[2, text]]);
});

test('refuses a file that is cut short', async () => {
  const file = await host.file('in.parquet', await (await parquetOf('1')).read(0, 60));
  await expect(loadFile(file, {}, host)).rejects.toThrow(/Parquet.*cut short/);
});
