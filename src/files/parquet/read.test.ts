import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { sql } from '../../database/sql';
import { contentsOf } from '../../testing/files';
import { testHost } from '../../testing/host';
import { loadFile } from '../read';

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

test("many values read as the database's own text, over several row groups", async () => {
  const number = '(hash(i) % 2000000)::BIGINT - 1000000';
  const values = [
    `DATE '2000-01-01' + (${number})::INTEGER // 2`,
    `make_timestamp((${number}) * [12345678901, 1234567000, 60000000][i % 3 + 1])`,
    `((${number})::HUGEINT * (10 ** (i % 20))::HUGEINT)::DECIMAL(30,0) * 0.001`,
    `((${number}) * [1, 0.01, 0.0007][i % 3 + 1])::DOUBLE::FLOAT`,
    `if(i % 9 = 0, NULL, ['a', 'Zoë', '1,2', '"', chr(10)][i % 5 + 1] || repeat('x', i % 3))`,
    `md5(i::VARCHAR) || 'é'`,
  ].map((value, column) => `${value} AS c${column}`);
  const table = sql`SELECT ${sql.raw(values.join())} FROM range(9000) AS r(i)`;
  const file = await host.disk.capture('in', (path) =>
    host.db.run(sql`COPY (${table}) TO ${path} (FORMAT parquet, ROW_GROUP_SIZE 4096)`),
  );
  const { rows, facts } = await loadFile(file, {}, host);
  const texts = sql`SELECT COLUMNS(*)::VARCHAR FROM (${table})`;
  const wanted = await host.db.rows(sql`SELECT * REPLACE (regexp_replace(c3, '\.0$', '') AS c3) FROM (${texts})`);
  expect(await host.db.rows(sql`SELECT * EXCLUDE (k, n) FROM (${rows})`)).toEqual(wanted);
  expect(facts.multilineCells).toBe(1600);
});

test('two columns of one name keep their own values, and text that is no UTF-8 shows its bytes', async () => {
  const columnData = [
    { name: 'one', type: 'STRING', data: ['a', null, new Uint8Array([0xff])] },
    { name: 'two', type: 'STRING', data: ['b', '', 'c'] },
  ];
  const bytes = Buffer.from(parquetWriteBuffer({ columnData, statistics: false }));
  const file = await host.file('in', Buffer.from(bytes.toString('latin1').replaceAll('two', 'one'), 'latin1'));
  const { facts, rows } = await contentsOf(loadFile(file, {}, host), host);
  expect([facts.headers, ...rows]).toEqual([
    ['one', 'one_2'],
    [2, 'a', 'b'],
    [3, null, null],
    [4, '0xff', 'c'],
  ]);
});

test('refuses a file that is cut short', async () => {
  const file = await host.file('in.parquet', await (await parquetOf('1')).read(0, 60));
  await expect(loadFile(file, {}, host)).rejects.toThrow(/Parquet.*cut short/);
});
