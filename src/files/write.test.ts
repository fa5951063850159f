import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sql } from '../database/sql';
import { anyCell, anyRows, contentsOf, tableOf } from '../testing/files';
import { testHost } from '../testing/host';
import { guarded, guardedText, looksLikeFormula, unguarded, unguardedText } from './formulas';
import { loadFile, loadOwnCsv } from './read';
import { writeTable } from './write';

const host = await testHost();
const runs = { seed: 11, numRuns: 60 };
const csvOf = async (table, options = {}) =>
  readFileSync((await writeTable(table, 'T.csv.gz', { format: 'csv', ...options }, host)).path, 'utf8');
const numbered = (rows) => rows.map((cells, index) => [index + 2, ...cells.map((cell) => cell || null)]);

test('writes headers exactly as named, with or without rows', async () => {
  expect(await csvOf(tableOf(['a', 'A', 'a,"b"'], []))).toBe('a,A,"a,""b"""\n');
  expect(
    await csvOf(
      tableOf(
        ['a', 'A'],
        [
          ['', null],
          [' x', '1\n2'],
        ],
      ),
    ),
  ).toBe('a,A\n"",\n x,"1\n2"\n');
});

test('a file for a spreadsheet has a byte-order mark and no formula', async () => {
  const table = tableOf(
    ['=a', 'b'],
    [
      ['=2+2', '-12.5'],
      ["'@x", '1,5'],
    ],
  );
  expect(await csvOf(table, { forSpreadsheet: true, delimiter: ';' })).toBe("\uFEFF'=a;b\n'=2+2;-12.5\n''@x;1,5\n");
});

test('a target comes back exactly, empty rows too', async () => {
  const anyTable = fc
    .constantFrom(['a;b'], ['a'], ['a|b', 'c;d;e'])
    .chain((names) => fc.tuple(fc.constant(names), anyRows(names.length)));
  await fc.assert(
    fc.asyncProperty(anyTable, async ([names, rows]) => {
      const file = await writeTable(tableOf(names, rows), 'T.csv', { format: 'csv' }, host);
      const back = await contentsOf(loadOwnCsv(file, host), host);
      expect([back.facts.headers, back.rows]).toEqual([names, numbered(rows)]);
    }),
    { ...runs, numRuns: 200 },
  );
});

test.each(['xlsx', 'parquet'])('a cell written as %s comes back the same', async (format) => {
  await fc.assert(
    fc.asyncProperty(anyRows(2), async (rows) => {
      const file = await writeTable(tableOf(['a', 'b'], rows), 'T', { format }, host);
      const back = await contentsOf(loadFile(file, {}, host), host);
      expect(back.facts).toMatchObject({
        layout: { format: format === 'xlsx' ? 'workbook' : format },
        headers: ['a', 'b'],
      });
      expect(back.rows).toEqual(numbered(rows).filter(([, a, b]) => format === 'parquet' || (a ?? b)));
    }),
    runs,
  );
});

test.each(['csv', 'parquet', 'xlsx'])('a long table keeps its order as %s', async (format) => {
  const query = sql`SELECT i FROM range(300000) AS r(i) ORDER BY i DESC`;
  const columns = [
    { name: 'i', cell: sql`i::VARCHAR` },
    { name: 'pad', cell: sql`repeat('x', 30)` },
  ];
  const loaded = await loadFile(await writeTable({ query, columns }, 'T', { format }, host), {}, host);
  const inPlace = sql`SELECT count(*)::INTEGER AS count FROM (${loaded.rows}) WHERE c0::INTEGER + k = 299999`;
  expect([loaded.facts.read, await host.db.rows(inPlace)]).toEqual([300_000, [{ count: 300_000 }]]);
});

test('the guard comes off exactly, and leaves no formula', async () => {
  await fc.assert(
    fc.asyncProperty(anyCell, async (text) => {
      const cell = guarded(sql`${text}`);
      const query = sql`SELECT ${cell} = ${guardedText(text)} AS same, ${unguarded(cell)} = ${text} AS back, ${looksLikeFormula(cell)} AS runs`;
      expect(await host.db.rows(query)).toEqual([{ same: true, back: true, runs: false }]);
      expect(unguardedText(guardedText(text))).toBe(text);
    }),
    { ...runs, numRuns: 200 },
  );
});

test.each([
  ['=1', true],
  ['+44 20', true],
  ['-', true],
  ['\tx', true],
  ['-1.5e3', false],
  ["'=1", false],
  [null, false],
])('whether %j looks like a formula', async (text, runs) => {
  expect(await host.db.rows(sql`SELECT ${looksLikeFormula(sql`${text}::VARCHAR`)} AS runs`)).toEqual([{ runs }]);
});
