import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sql } from '../database/sql';
import { contentsOf } from '../testing/files';
import { testHost } from '../testing/host';
import { loadFile, loadOwnCsv, previewFile } from './read';

const host = await testHost();
const read = async (content, options = {}, name = 'in.csv') =>
  contentsOf(loadFile(await host.file(name, content), options, host), host);
const people = 'id,name,height\n1,Zoë,180\n2,Jürgen,250\n';
const peopleFrom = (row) => [
  [row, '1', 'Zoë', '180'],
  [row + 1, '2', 'Jürgen', '250'],
];

describe('a file as people save it reads like the clean one', () => {
  test.each([
    ['a byte-order mark', `\uFEFF${people}`, 2],
    ['two of them', `\uFEFF\uFEFF${people}`, 2],
    ['UTF-16 with tabs', Buffer.from(`\uFEFF${people.replaceAll(',', '\t')}`, 'utf16le'), 2],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${people}`, 'utf16le').swap16(), 2],
    ['Windows-1252', Buffer.from(people, 'latin1'), 2],
    ['returns only', people.replaceAll('\n', '\r'), 2],
    ['mixed line ends', people.replace('\n', '\r').replace('\n', '\r\n'), 2],
    ['no last line end', people.trim(), 2],
    ['pipes', people.replaceAll(',', '|'), 2],
    ['a sep= line', `sep=^\r\n${people.replaceAll(',', '^')}`, 2],
    ['a Ctrl-Z', `${people.trim()}\x1a`, 2],
    ['NUL padding', people + '\0'.repeat(500), 2],
    ['empty last columns', people.replaceAll('\n', ',,\n'), 2],
    ['an empty last column in the header only', people.replace('\n', ',\n'), 2],
    ['an empty last column in the rows only', people.replaceAll('0\n', '0,\n'), 2],
    ['empty rows above', `\n,,\n${people}`, 4],
    ['a title', `Staff\n${people}`, 3],
    ['a padded title', `Staff list,,\n,,\n${people}`, 4],
    ['a title with a comma', `Staff list, 2026\n${people}`, 3],
    ['a title with a comma, over semicolons', `Staff, 2026\n\n${people.replaceAll(',', ';')}`, 4],
    ['labelled facts above', `Report,Staff,\nDate,2026-01-05,\n,,\n${people}`, 5],
    ['gzip', gzipSync(people), 2],
  ])('%s', async (_, content, firstRow) => {
    const { facts, rows, unreadable } = await read(content);
    expect([facts.headers, rows, unreadable]).toEqual([['id', 'name', 'height'], peopleFrom(firstRow), []]);
    const preview = await previewFile(await host.file('in.csv', content), {}, host);
    expect([preview.layout, preview.headers]).toEqual([facts.layout, facts.headers]);
    expect(preview.rows.map(({ rowNumber, cells }) => [rowNumber, ...cells])).toEqual(rows);
  });
});

test.each([
  ['name\nSmith, John\nDoe, Jane\n', ['name'], 2],
  ['amount\n1,5\n2,5\n', ['amount'], 2],
  ['note\nx;y\nfine\nalso fine\n', ['note'], 3],
  ['name\n\nAnn\nBob\n', ['name'], 2],
  ['id,,\nx,y,z\na,b,c\n', ['id', 'column_2', 'column_3'], 2],
  [',name\n0,Ann\n1,Bob\n', ['column_1', 'name'], 2],
  ['a,b\n\nx,y\nv,w\n', ['a', 'b'], 2],
  ['a,b\n1,2,3\n4,5,6\n', ['a', 'b'], 2],
  ['id,name\nx,y,surplus\n1,a\n2,b\n', ['id', 'name'], 3],
  ['id,tags\noops\n1,a;b;c\n2,d;e;f\n', ['id', 'tags'], 3],
  ['Sales, 2026\n\nid;amount\n1;1,5\n2;2,5\n3;3,5\n', ['id', 'amount'], 3],
  ['name;price, net\nAnn;1,5\n', ['name', 'price, net'], 1],
  ['Population\n\ncountry,2019,2020\nPeru,32,33\n', ['country', '2019', '2020'], 1],
  ['Staff list,,\nname,city,team\nAnn,Rome,Red\n', ['name', 'city', 'team'], 1],
  ['Staff list 2026\n\nid\n1\n2\n', ['id'], 2],
  ['Staff list, March 2026\n\nid,height\n1,180\n', ['id', 'height'], 1],
  ['Staff list,,2026-01-05\nid,name,height\n1,Ann,180\n', ['id', 'name', 'height'], 1],
  ['Order id\n\n1\n\nunknown\n2\n', ['Order id'], 3],
  ['height\n\ntall\n180\n', ['height'], 2],
  ['tags\na|b|c\nd|e|f\n', ['tags'], 2],
  ['full name\nSmith,John\nDoe,Jane\n', ['full name'], 2],
  ['<TICKER>,<DATE>\nA,1\n', ['<TICKER>', '<DATE>'], 1],
  ['[id],[name]\n1,a\n', ['[id]', '[name]'], 1],
  ['x, X ,x_2,,column_4\n1,2,3,4,5\n', ['x', 'X_3', 'x_2', 'column_4_2', 'column_4'], 1],
])('finds the header of %j', async (content, headers, count) => {
  expect((await read(content)).facts).toMatchObject({ headers, read: count });
});

test('accounts for what it skips and what it cannot read', async () => {
  const lines = [
    'sep=,',
    'Staff list',
    '',
    'a,b,',
    '1,"x\ny",',
    ',,',
    '  ',
    'oops',
    '2,"open,',
    '3,27" wide,',
    '4,5,,6',
    '',
  ];
  const { facts, rows, unreadable } = await read(`${lines.join('\n')}\n`);
  expect(rows).toEqual([
    [4, '1', 'x\ny'],
    [9, '3', '27" wide'],
  ]);
  expect(unreadable).toEqual([
    [7, 'This row has 1 cell, but the header has 3: oops'],
    [8, 'A quoted cell in this row does not end with its closing quote: 2,"open,'],
    [10, 'This row has 4 cells, but the header has 3: 4,5,,6'],
  ]);
  expect(facts).toMatchObject({ read: 5, unreadable: 3, multilineCells: 1, lastRow: 10 });
  expect(facts.skipped).toEqual({ sepLine: true, titleRows: 1, emptyRows: 4, emptyColumns: 1 });
});

test('two unrelated quotes do not swallow the rows between them', async () => {
  const { rows, unreadable } = await read('a,b,c\n1,"x,2\n3,y,4\n5,z,6"\n');
  expect(rows).toEqual([
    [3, '3', 'y', '4'],
    [4, '5', 'z', '6"'],
  ]);
  expect(unreadable.map(([row]) => row)).toEqual([2]);
});

test.each([
  [{ shortRows: 'fill' }, 'a,b\n1\n', [[2, '1', null]]],
  [
    { headerRow: 0 },
    '1,2\n3,4\n',
    [
      [1, '1', '2'],
      [2, '3', '4'],
    ],
  ],
  [{ headerRow: 2 }, 'p,q\na,b\n1,2\n', [[3, '1', '2']]],
  [{ delimiter: '§' }, 'a§b\n1,©§"x§y"\n', [[2, '1,©', 'x§y']]],
  [{ delimiter: ' ' }, 'a b c\n1  "x y"\n', [[2, '1', null, 'x y']]],
  [{ delimiter: '\x01' }, 'a\x01b\x01c\n1\x012\x013\n', [[2, '1', '2', '3']]],
  [{ encoding: 'cp1252' }, Buffer.from('a\n\x805\n', 'latin1'), [[2, '€5']]],
  [{ encoding: 'utf-16le' }, Buffer.from('a,b\n😀,x\n', 'utf16le'), [[2, '😀', 'x']]],
])('obeys %j', async (options, content, rows) => {
  expect((await read(content, options)).rows).toEqual(rows);
});

test.each(['Zoë', '\xa0x'])('a short Windows-1252 file needs no setting for %j', async (name) => {
  expect((await read(Buffer.from(`id,name\n1,${name}\n`, 'latin1'))).rows).toEqual([[2, '1', name]]);
});

const lateLatin = Buffer.from(`a,b\n${'1,2\n'.repeat(600_000)}3,é\n`, 'latin1');

test.each([
  ['nothing', '', {}, /in\.csv is empty/],
  ['only empty rows', '\uFEFF\n,,\n', {}, /is empty/],
  ['an unknown encoding', people, { encoding: 'klingon' }, /"klingon"/],
  ['Latin as UTF-8', Buffer.from(people, 'latin1'), { encoding: 'utf-8' }, /not text in the encoding UTF-8/],
  ['UTF-8 as Latin', people, { encoding: 'latin1' }, /not text in the encoding WINDOWS-1252/],
  ['UTF-8 as UTF-16', people, { encoding: 'utf-16' }, /not text in the encoding UTF-16/],
  ['an encoding in doubt', Buffer.from('id,name\n1,Èâàí Ïåòðîâ\n2,Àííà\n', 'latin1'), {}, /in doubt/],
  ['a late byte that is not UTF-8', lateLatin, {}, /UTF-8.*windows-1252/],
  ['a header row past the end', people, { headerRow: 9 }, /no such row/],
  ['a broken header', 'a,"b\n1,2\n', {}, /header.*broken quote/],
  ['a quote as delimiter', people, { delimiter: '"' }, /cannot separate/],
  ['too many columns', 'a,'.repeat(17_000), {}, /16,384 columns/],
  ['too long a record', `a\n${'x'.repeat(33 * 2 ** 20)}\n`, {}, /more than 32 MB/],
  ['a PDF', '%PDF-1.7\n1 0 obj\n', {}, /PDF/],
  ['a GIF', Buffer.from('GIF89a\x01\0\x01\0\x80\0\0\0\0\0', 'latin1'), {}, /an image/],
  [
    'an Office file that is no workbook',
    Buffer.from('d0cf11e0a1b11ae1'.padEnd(1024, '0'), 'hex'),
    {},
    /password, or another Office file/,
  ],
  ['a web page', '<!DOCTYPE html>\n<html></html>', {}, /HTML/],
  ['XML', '<rows>\n<row a="1"/></rows>', {}, /XML/],
  ['a flow', '{"version": 1, "nodes": [{"name": "a", "kind": "source"}]}', {}, /Sluice flow/],
  ['a gzip file cut short', gzipSync(people).subarray(0, 20), {}, /gzip.*cut short/],
])('refuses %s', async (_, content, options, message) => {
  await expect(read(content, options)).rejects.toThrow(message);
});

test('reads a cell of several megabytes, late in a file', async () => {
  const long = 'x'.repeat(5_000_000);
  const loaded = await loadFile(
    await host.file('in.csv', `a,b\n${'1,2\n'.repeat(600_000)}3,${long}\n4,"y\nz"\n`),
    {},
    host,
  );
  const query = sql`SELECT n::INTEGER AS n, length(c1)::INTEGER AS size FROM (${loaded.rows}) WHERE c0 <> '1'`;
  expect(await host.db.rows(query)).toEqual([
    { n: 600_002, size: long.length },
    { n: 600_003, size: 3 },
  ]);
  await loaded.drop();
});

test('a cancelled load leaves no file and, after the next load, no table', async () => {
  const file = await host.file('in.csv', `a,b\n${'1,2\n'.repeat(600_000)}odd\n${'1,2\n'.repeat(900_000)}`);
  const stop = new AbortController();
  const job = { ...host, db: host.engine.database(stop.signal), signal: stop.signal };
  await expect(loadFile(file, {}, job, (done) => done > 0.5 && stop.abort())).rejects.toThrow(/abort/i);
  await read(people);
  expect(await host.db.rows(sql`SELECT table_name FROM duckdb_tables()`)).toEqual([]);
  expect(readdirSync(host.folder).filter((name) => !name.startsWith('in-'))).toEqual([]);
});

test.each([
  [
    'a\n""\nx\n\n',
    [
      [2, null],
      [3, 'x'],
      [4, null],
    ],
  ],
  [
    '\uFEFFa;b\r\n;\r\n1,5;2\r\n\r\n',
    [
      [2, null, null],
      [3, '1,5', '2'],
    ],
  ],
])('a re-saved target %j keeps its empty rows', async (content, rows) => {
  expect((await contentsOf(loadOwnCsv(await host.file('T.csv', content), host), host)).rows).toEqual(rows);
});

test.each([
  ['in.csv', `a,b,\n,,\n${'1,2,\n'.repeat(1000)}`],
  ['in.jsonl', '{"a":1,"b":2}\n'.repeat(1000)],
])('%s is refused as soon as it passes a cell limit', async (name, content) => {
  const file = await host.file(name, content);
  let reached = 0;
  const load = (cells) =>
    loadFile(file, {}, { ...host, chunkBytes: 500, limit: { cells, remedy: '' } }, (fraction) => (reached = fraction));
  await expect(load(600)).rejects.toThrow(/more cells than the limit of 600/);
  expect(reached).toBeLessThan(0.5);
  expect((await load(2000)).facts.read).toBe(1000);
});
