import { describe, expect, test } from 'vitest';
import { contentsOf, tableOf } from '../testing/files';
import { testHost } from '../testing/host';
import { savedAs, triesLibreOffice } from '../testing/libreoffice';
import { partsOf, textCell, zipOf } from '../testing/workbooks';
import { loadFile } from './read';
import { writeTable } from './write';
import { numberShownAs, showerFor } from './xlsx/numbers';

const host = await testHost();
const read = async (bytes, options = {}) => contentsOf(loadFile(await host.file('in', bytes), options, host), host);
const tableIn = async (bytes, options) => {
  const { facts, rows } = await read(bytes, options);
  return [facts.headers, ...rows];
};
const SHEET = 'xl/worksheets/sheet1.xml';

/** A text cell, a number, or the XML of a cell without its place. */
function cellAt(cell, at) {
  if (cell === null) return '';
  if (typeof cell === 'number') return `<c r="${at}"><v>${cell}</v></c>`;
  return cell.startsWith('<c') ? cell.replace('<c', `<c r="${at}"`) : textCell(at, cell);
}

function partsWith(rows, merges: string[] = []) {
  const xml = rows.map(
    (cells, y) => `<row r="${y + 1}">${cells.map((cell, x) => cellAt(cell, `${'ABCDE'[x]}${y + 1}`)).join('')}</row>`,
  );
  const merged = merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('');
  const parts = partsOf({ Data: '' });
  parts[SHEET] =
    `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>${xml.join('')}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
  return parts;
}

test.each([
  ['0#########', '612345678', '0612345678'],
  ['0#" "##" "##" "##" "##', '612345678', '06 12 34 56 78'],
  ['"0"0', '612', '0612'],
  ['00000\\-0000', '12345678', '01234-5678'],
  ['000.00', '7.5', '007.50'],
  ['0.00', '0.125', '0.125'],
  ['#,##0', '1234', '1234'],
])('the format %s shows %s as %s', (pattern, value, text) => {
  expect(String(showerFor(pattern, false)(value))).toBe(text);
});

test.each([
  ['12', 'INV-0012', 'INV-0012'],
  ['-12', '-0012', '-0012'],
  ['1.5', '001.50', '001.50'],
  ['2125551234', '(212) 555-1234', '(212) 555-1234'],
  ['12', ' 00012 ', '00012'],
  ['1', 'TRUE', 'TRUE'],
  ['0.05', '.05', '0.05'],
  ['0', '0 €', '0'],
])('in OpenDocument, %s shown as %s is %s', (value, shown, text) => {
  expect(numberShownAs(value, shown, false)).toBe(text);
});

test('an inline string with a value beside it is read once', async () => {
  const cells = [
    '<c t="inlineStr"><v>12</v><is><t>12</t></is></c>',
    '<c t="inlineStr"><is><t>ab</t></is><v>ab</v></c>',
    '<c t="inlineStr"><v>7</v></c>',
  ];
  expect(await tableIn(await zipOf(partsWith([['a', 'b', 'c'], cells])))).toEqual([
    ['a', 'b', 'c'],
    [2, '12', 'ab', '7'],
  ]);
});

test('a title that holds a date is no header', async () => {
  const rows = [['Printed on', '<c s="1"><v>46000</v></c>'], [], ['id', 'name'], [1, 'Ann']];
  expect(await tableIn(await zipOf(partsWith(rows)))).toEqual([
    ['id', 'name'],
    [4, '1', 'Ann'],
  ]);
});

test('a totals row that the workbook declares is skipped', async () => {
  const parts = partsWith([
    ['shop', 'n'],
    ['Leeds', 1],
    ['Sum', 1],
  ]);
  parts['xl/worksheets/_rels/sheet1.xml.rels'] =
    '<Relationships><Relationship Id="t" Type="x/table" Target="../tables/table1.xml"/></Relationships>';
  parts['xl/tables/table1.xml'] = '<table ref="A1:B3" totalsRowCount="1"/>';
  const { facts, rows } = await read(await zipOf(parts));
  expect([rows, facts.skipped]).toEqual([[[2, 'Leeds', '1']], { footerRows: 1 }]);
});

const GROUPED = [
  [
    ['shop', 'Sales', null],
    [null, 'net', 'tax'],
    ['Leeds', 1, 2],
    [null, 3, 4],
  ],
  ['A1:A2', 'B1:C1', 'A3:A4'],
];

test('merged cells make a header of two rows, and fill rows only on request', async () => {
  const bytes = await zipOf(partsWith(...GROUPED));
  const { facts, rows } = await read(bytes);
  expect(facts).toMatchObject({ headers: ['shop', 'Sales net', 'Sales tax'], mergedCells: 1 });
  expect(rows[1]).toEqual([4, null, '3', '4']);
  expect((await read(bytes, { fillMerged: true })).rows[1]).toEqual([4, 'Leeds', '3', '4']);
});

test('a group of groups makes a header of three rows', async () => {
  const rows = [
    ['shop', 'Sales'],
    [null, 'H1', null, 'H2'],
    [null, 'net', 'tax', 'net', 'tax'],
    ['Leeds', 1, 2, 3, 4],
  ];
  const { facts } = await read(await zipOf(partsWith(rows, ['A1:A3', 'B1:E1', 'B2:C2', 'D2:E2'])));
  expect(facts.headers).toEqual(['shop', 'Sales H1 net', 'Sales H1 tax', 'Sales H2 net', 'Sales H2 tax']);
});

test('a formula saved as 0 has no value where the workbook asks to be recalculated', async () => {
  const parts = partsWith([
    ['a', 'b'],
    [2, '<c><f>A2*2</f><v>0</v></c>'],
    [0, 0],
  ]);
  expect((await read(await zipOf(parts))).rows).toHaveLength(2);
  parts['xl/workbook.xml'] = parts['xl/workbook.xml'].replace('</workbook>', '<calcPr fullCalcOnLoad="1"/>$&');
  const { rows, unreadable } = await read(await zipOf(parts));
  expect([rows, unreadable]).toEqual([[[3, '0', '0']], [[2, expect.stringMatching(/formula in B2/)]]]);
});

test('an OpenDocument sheet has repeats, notes and numbers in its own language', async () => {
  const cell = (type, value, shown, more = '') =>
    `<table:table-cell office:value-type="${type}" office:value="${value}" ${more}><text:p>${shown}</text:p></table:table-cell>`;
  const word = (text, note = '') => `<table:table-cell>${note}<text:p>${text}</text:p></table:table-cell>`;
  const row = (cells, count = 1) => `<table:table-row table:number-rows-repeated="${count}">${cells}</table:table-row>`;
  const blank = '<table:table-cell table:number-columns-repeated="16384"/>';
  const rows = [
    row(word('a', '<office:annotation><text:p>a note</text:p></office:annotation>') + word('b') + word('c')),
    row(cell('currency', 1234.5, '1.234,50 €') + cell('float', 1234, '1.234', 'table:number-columns-repeated="2"'), 2),
    row(blank, 3),
    row(
      cell('percentage', 0.0755, '7,6 %') +
        cell('float', 612, '06 12') +
        word('x<text:s text:c="2"/><text:span>y</text:span>'),
    ),
    row(blank, 1_048_000),
  ];
  const hidden = '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>';
  const tables = `<table:table table:name="Old" table:style-name="h">${rows[0]}${rows[1]}</table:table><table:table table:name="New">${rows.join('')}</table:table>`;
  const bytes = await zipOf({ 'content.xml': `<d>${hidden}<office:spreadsheet>${tables}</office:spreadsheet></d>` });
  expect(await tableIn(bytes)).toEqual([
    ['a', 'b', 'c'],
    [2, '1234.50', '1234', '1234'],
    [3, '1234.50', '1234', '1234'],
    [7, '7.55%', '06 12', 'x  y'],
  ]);
});

describe.runIf(triesLibreOffice)('saved again by LibreOffice', () => {
  test.each(['xlsx', 'xls', 'ods'])(
    'as %s, a workbook of Sluice has the same cells',
    async (format) => {
      const names = ['code', 'amount', 'day', 'note'];
      const rows = [
        ['00123', '1234.5', '2026-01-31', '=1+1'],
        ['12345678901234567890', '-0.1', '1999-12-31', 'Zoë 😀 <&>'],
        ['1E5', '7', null, ' two  spaces\nand a line'],
      ];
      const file = await writeTable(tableOf(names, rows), 'T', { format: 'xlsx' }, host);
      const saved = savedAs(format, await file.read(0, file.size));
      expect(await tableIn(saved)).toEqual([names, ...rows.map((cells, index) => [index + 2, ...cells])]);
    },
    120_000,
  );

  test.each(['xls', 'ods'])(
    'as %s, merged cells, dates and formats read as in XLSX',
    async (format) => {
      const parts = partsWith(
        [
          ...GROUPED[0],
          ['<c s="1"><v>46000.5</v></c>', '<c s="2"><v>612</v></c>', '<c s="3"><v>0.075</v></c>'],
          ['<c t="b" s="4"><v>1</v></c>', '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', '<c s="5"><v>0.75</v></c>'],
        ],
        GROUPED[1],
      );
      const formats = [0, 22, 164, 10, 165, 21].map((id) => `<xf numFmtId="${id}" applyNumberFormat="1"/>`).join('');
      parts['xl/styles.xml'] =
        `<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><numFmts><numFmt numFmtId="164" formatCode="00000"/><numFmt numFmtId="165" formatCode="&quot;TRUE&quot;;&quot;TRUE&quot;;&quot;FALSE&quot;"/></numFmts><cellXfs>${formats}</cellXfs></styleSheet>`;
      const bytes = await zipOf(parts);
      const options = { fillMerged: true };
      expect(await tableIn(savedAs(format, bytes), options)).toEqual(await tableIn(bytes, options));
    },
    120_000,
  );
});
