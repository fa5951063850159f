import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentsOf } from '../../testing/files';
import { testHost } from '../../testing/host';
import { loadFile, previewFile } from '../read';

const host = await testHost();
const read = async (content, options = {}) =>
  contentsOf(loadFile(await host.file('in.txt', content), options, host), host);
const tableIn = async (content, options) => {
  const { facts, rows, unreadable } = await read(content, options);
  return [facts.headers, ...rows, ...unreadable.map(([row]) => `${row} is unreadable`)];
};
const ambiguityIn = (content) =>
  read(content).then(
    () => ({}),
    ({ problem }) => problem,
  );

test.each([
  [
    'backslashes before quotes',
    'id,a\n1,"say \\"hi\\", Ann"\n2,"C:\\\\"\n',
    [
      ['id', 'a'],
      [2, '1', 'say "hi", Ann'],
      [3, '2', 'C:\\'],
    ],
  ],
  [
    'a path that ends in a backslash',
    'id,a\n1,"C:\\data\\"\n2,"D:\\"\n',
    [
      ['id', 'a'],
      [2, '1', 'C:\\data\\'],
      [3, '2', 'D:\\'],
    ],
  ],
  [
    'a space after each comma',
    'id, a, b\n1, "Lee, Ann", x\n2, Bo, y\n',
    [
      ['id', 'a', 'b'],
      [2, '1', 'Lee, Ann', 'x'],
      [3, '2', 'Bo', 'y'],
    ],
  ],
  [
    'a space before each cell without quotes',
    'id, a\n1,"x, y"\n2, Bo\n',
    [
      ['id', 'a'],
      [2, '1', 'x, y'],
      [3, '2', 'Bo'],
    ],
  ],
  [
    'a space that is part of one cell',
    'id,a\n1, Ann\n2,Bo\n',
    [
      ['id', 'a'],
      [2, '1', ' Ann'],
      [3, '2', 'Bo'],
    ],
  ],
  [
    'comments',
    '# made by a tool, version 2\n# units: cm\nid,a\n1,180\n#2,170\n',
    [
      ['id', 'a'],
      [4, '1', '180'],
      [5, '#2', '170'],
    ],
  ],
  [
    'a column called #',
    '#,name\n1,Ann\n',
    [
      ['#', 'name'],
      [2, '1', 'Ann'],
    ],
  ],
  [
    'commas within cells between tabs',
    'a,b,c\td\n1,2,3\t4\n',
    [
      ['a,b,c', 'd'],
      [2, '1,2,3', '4'],
    ],
  ],
  [
    'decimal commas between semicolons',
    'name;price, net\nTea;1,5\n',
    [
      ['name', 'price, net'],
      [2, 'Tea', '1,5'],
    ],
  ],
  [
    'a quote that never closes',
    'id,a\n1,"Open\n2,b\n3,c\n',
    [['id', 'a'], [3, '2', 'b'], [4, '3', 'c'], '2 is unreadable'],
  ],
  [
    'an address of two lines',
    'id,a\n1,"1 High St\nLeeds, UK"\n',
    [
      ['id', 'a'],
      [2, '1', '1 High St\nLeeds, UK'],
    ],
  ],
  [
    'two stray quotes among quoted cells',
    'id,a\n1,"x, y"\n2,"Open road\n3,Nail\n4,Pipe 12"\n',
    [['id', 'a'], [2, '1', 'x, y'], [4, '3', 'Nail'], [5, '4', 'Pipe 12"'], '3 is unreadable'],
  ],
  [
    'a list from psql',
    ' id | a   \n----+-----\n  1 | x|y\n  2 | \n(2 rows)\n\n',
    [
      ['id', 'a'],
      [3, '1', 'x|y'],
      [4, '2', null],
    ],
  ],
  [
    'a list from mysql',
    '+----+---+\n| id | a |\n+----+---+\n|  1 | x |\n+----+---+\n1 row in set (0.00 sec)\n',
    [
      ['id', 'a'],
      [4, '1', 'x'],
    ],
  ],
  [
    'two pages from SAP',
    'Stock  1\n------\n|id|a|\n|----|\n|01|x|\n------\n\fStock  2\n------\n|id|a|\n|----|\n|02|y|\n------\n',
    [
      ['id', 'a'],
      [5, '01', 'x'],
      [11, '02', 'y'],
    ],
  ],
  [
    'a list from sqlcmd',
    'id  name    \n--- --------\n  1 Ann Lee\n\n(1 rows affected)\n',
    [
      ['id', 'name'],
      [3, '1', 'Ann Lee'],
    ],
  ],
  [
    'a list from sqlcmd with a separator',
    'id ,name    \n---,--------\n  1,Lee, Ann\n\n(1 rows affected)\n',
    [
      ['id', 'name'],
      [3, '1', 'Lee, Ann'],
    ],
  ],
  [
    'a first row of dashes that underline nothing',
    'id,name\n---,---\n',
    [
      ['id', 'name'],
      [2, '---', '---'],
    ],
  ],
  [
    'a list in a drawn box',
    '┌────┬─────┐\n│ id │ a   │\n├────┼─────┤\n│ 1  │ x|y │\n└────┴─────┘\n',
    [
      ['id', 'a'],
      [4, '1', 'x|y'],
    ],
  ],
  [
    'dashes in a cell of a list',
    ' id | a\n----+-----\n    | ---\n(1 row)\n',
    [
      ['id', 'a'],
      [3, null, '---'],
    ],
  ],
  ...['see\n| a | b |\n|---|---|\n| 1 | 2 |', 'Name Qty\n---- ---\nBolt 4', 'a | b\n---+---'].map((list) => [
    `the list ${JSON.stringify(list)} within a cell`,
    `id,note\n1,"${list}\n"\n2,x\n`,
    [
      ['id', 'note'],
      [2, '1', `${list}\n`],
      [3, '2', 'x'],
    ],
  ]),
  [
    'a row of dashes among rows',
    'id|a\n1|x\n---|---\n2|y\n',
    [
      ['id', 'a'],
      [2, '1', 'x'],
      [3, '---', '---'],
      [4, '2', 'y'],
    ],
  ],
  [
    "SAP's date, title and page above tabs",
    '04.01.2027\t\t\tStock\t\t1\n\n\tid\ta\tn\n\n\t01\tx\t5\n',
    [
      ['column_1', 'id', 'a', 'n'],
      [5, null, '01', 'x', '5'],
    ],
  ],
])('reads %s', async (_, content, table) => {
  expect(await tableIn(content)).toEqual(table);
  const preview = await previewFile(await host.file('in.txt', content), {}, host);
  expect(preview.headers).toEqual(table[0]);
});

test.each([
  ['two stray quotes', 'id,a\n1,"Open road\n2,Nail\n3,Pipe 12"\n', [{ quote: '' }, { quote: '"' }], [3, 1]],
  ['two separators', 'a,b;c\nx,y;z\n', [{ delimiter: ',' }, { delimiter: ';' }], [1, 1]],
  [
    'lines in columns',
    'id   name      cm\n1    Ann Lee  180\n22   Bo        95\n',
    [{ widths: [5, 8, 4] }, { delimiter: '\t' }],
    [2, 2],
  ],
])('a file with %s is ambiguous, and each reading is what its setting gives', async (_, content, settings, counts) => {
  const { readings, remedy } = await ambiguityIn(content);
  expect(readings.map((reading) => reading.read)).toEqual(settings);
  expect(remedy).toContain(JSON.stringify(settings[0]).slice(1, -1));
  for (const [index, reading] of readings.entries()) {
    const [headers, ...rows] = await tableIn(content, reading.read);
    expect([headers, ...rows.map((row) => row.slice(1))]).toEqual(reading.rows);
    expect(rows).toHaveLength(counts[index]);
  }
});

test('stray quotes far below the head are ambiguous too', async () => {
  const { cause } = await ambiguityIn(`id,a\n${'1,b\n'.repeat(5000)}2,"Open\n3,x\n4,12"\n`);
  expect(cause).toMatch(/row 5002/);
});

test('widths count letters, and a line that is longer is unreadable', async () => {
  expect(await tableIn('idname\n1 😀oë\n2 Ann Lee\n3\n', { widths: [2, 4] })).toEqual([
    ['id', 'name'],
    [2, '1', '😀oë'],
    [4, '3', null],
    '3 is unreadable',
  ]);
});

test('a header of two rows is joined, and the last rows are skipped on request', async () => {
  const content = 'Sales\n\n,2025,2026\nshop,net,net\nLeeds,1,2\n\nTotal,1,2\nPrinted by Ann\n';
  const { facts, rows } = await read(content, { headerRow: 3, headerRows: 2, footerRows: 2 });
  expect([facts.headers, ...rows]).toEqual([
    ['shop', '2025 net', '2026 net'],
    [5, 'Leeds', '1', '2'],
  ]);
  expect(facts).toMatchObject({ read: 1, unreadable: 0, skipped: { titleRows: 1, footerRows: 2 } });
});

test.each([
  ['Total,3', 'Total'],
  ['Grand total:,3', 'Grand total:'],
  ['*,3', '*'],
  ['Total Energies,3', undefined],
])('a last row %j is read, and pointed out as %s', async (line, label) => {
  const { facts } = await read(`shop,n\nLeeds,1\nYork,2\n${line}\n`);
  expect([facts.read, facts.totalLabel]).toEqual([3, label]);
});

test('a table reads the same in each dialect that a program writes', async () => {
  const anyCell = fc.stringMatching(/^[a-z][a-z ,;|"]{0,6}[a-z]$/);
  const quoted = (escape) => (cell) => `"${cell.replaceAll('"', `${escape}"`)}"`;
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(anyCell, anyCell), { minLength: 1, maxLength: 5 }),
      fc.constantFrom(',', ';', '\t', '|', ', '),
      fc.constantFrom('"', '\\'),
      fc.constantFrom('', '# exported today\n'),
      async (rows, separator, escape, comment) => {
        const lines = [['id', 'a', 'b'], ...rows.map((cells, index) => [index, ...cells.map(quoted(escape))])];
        const got = await read(comment + lines.map((cells) => `${cells.join(separator)}\n`).join(''));
        expect(got.rows.map((row) => row.slice(2))).toEqual(rows);
      },
    ),
    { seed: 3, numRuns: 150 },
  );
});
