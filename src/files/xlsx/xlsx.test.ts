import { TextWriter, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sql } from '../../database/sql';
import { contentsOf, tableOf } from '../../testing/files';
import { testHost } from '../../testing/host';
import { partsOf, textCell, zipOf } from '../../testing/workbooks';
import { loadFile, previewFile } from '../read';
import { showerFor } from './numbers';
import { STYLE } from './parts';
import { writeXlsx } from './write';

const host = await testHost();
const read = (file, options = {}) => contentsOf(loadFile(file, options, host), host);

const staff = `<row r="1">${textCell('B1', 'Staff list')}</row>
  <row r="3">${textCell('B3', 'name')}${textCell('C3', 'born')}</row>
  <row><c r="B4" t="s"><v>0</v></c><c s="1"><v>36526</v></c></row>
  <row r="6"><c r="B6" t="b"><v>1</v></c><c r="C6"><f>1+1</f><v>2</v></c></row>
  <row r="7">${textCell('B7', 'Ann')}<c r="C7"><f>1+1</f></c></row>`;
const sheets = { Blank: '', Cover: `<row>${textCell('A1', 'Made by the office')}</row>`, Staff: staff };

test('reads the table on the first sheet that has one, numbered as the sheet is', async () => {
  const file = await host.file('in.csv', await zipOf(partsOf(sheets)));
  const { facts, rows, unreadable } = await read(file);
  expect(facts.layout).toEqual({
    format: 'workbook',
    sheet: 'Staff',
    sheets: ['Blank', 'Cover', 'Staff'],
    headerRow: 3,
  });
  expect(facts.skipped).toEqual({ titleRows: 1, emptyRows: 2, emptyColumns: 1 });
  expect([facts.headers, ...rows]).toEqual([
    ['name', 'born'],
    [4, 'Zoë 😀', '2000-01-01'],
    [6, 'TRUE', '2'],
  ]);
  expect(unreadable).toEqual([[7, expect.stringMatching(/C7 was saved without its result.*Ann/)]]);
  expect((await previewFile(file, {}, host)).rows[0]).toEqual({ rowNumber: 4, cells: ['Zoë 😀', '2000-01-01'] });
  expect((await read(file, { sheet: 'cover' })).facts.headers).toEqual(['Made by the office']);
  await expect(read(file, { sheet: 'Staf' })).rejects.toThrow(/no sheet called "Staf".*"Staff"/);
});

test('the shortcut through plain rows reads them as the parser does', async () => {
  const content = fc.constantFrom('', '7', ' 1.50 ', 'a&amp;b', 'x\r\ny', '_x000D_', '&#128512;', '>');
  const anyCell = fc.oneof(
    fc.constantFrom('/>', '></c>', ' s="1"><v>36526</v></c>', '><f>1+1</f></c>', ' t="b"><v>1</v></c>'),
    fc.constantFrom(
      '><f t="shared" si="0"/><v>2</v></c>',
      ' t="str"><f>""</f><v></v></c>',
      ' t="s" s="1"><v>0</v></c>',
    ),
    fc.nat(3).map((index) => ` t="s"><v>${index}</v></c>`),
    content.map((text) => `><v>${text}</v></c>`),
    content.map((text) => ` t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`),
  );
  const hidden = '<!-- </row><row r="99"><c r="A99"><v>1</v></c></row> -->';
  const anyRow = fc.tuple(fc.array(anyCell, { maxLength: 3 }), fc.constantFrom(...Array(9).fill(''), '\n', hidden));
  await fc.assert(
    fc.asyncProperty(fc.array(anyRow), fc.array(content, { minLength: 3, maxLength: 3 }), async (rows, words) => {
      const xml = rows.map(([cells, after], i) => {
        const row = 2 * i + 2;
        return `<row r="${row}" spans="1:3">${cells.map((cell, at) => `<c r="${'ABD'[at]}${row}"${cell}`).join('')}</row>${after}`;
      });
      const parts = partsOf({ Sheet: `<row>${textCell('A1', 'a')}${textCell('B1', 'b')}</row>${xml.join('')}` });
      parts['xl/words.xml'] = parts['xl/words.xml'].replace(
        '</sst>',
        `${words.map((word) => `<si><t>${word}</t></si>`).join('')}</sst>`,
      );
      // A space in the end tags keeps the shortcut out.
      const spaced = Object.entries(parts).map(([path, text]) => [path, text.replaceAll(/<\/(row|si)>/g, '</$1 >')]);
      const [quick, slow] = [parts, Object.fromEntries(spaced)].map(async (each) =>
        read(await host.file('in', await zipOf(each))),
      );
      expect(await quick).toEqual(await slow);
    }),
    { seed: 3, numRuns: 50 },
  );
});

test('counts days from 1904 where the workbook does', async () => {
  const parts = partsOf({ Staff: staff });
  parts['xl/workbook.xml'] = parts['xl/workbook.xml'].replace('<bookViews>', '<workbookPr date1904="1"/>$&');
  expect((await read(await host.file('in.xlsx', await zipOf(parts)))).rows[0][2]).toBe('2004-01-02');
});

test('a decimal comma goes into numbers, and not into dates or times', async () => {
  const cells = [1, 2, 3].map((style) => `<c s="${style}"><v>${style === 2 ? 36526 : 0.125001}</v></c>`);
  const parts = partsOf({ Sheet: `<row>${cells.join('')}</row>` });
  parts['xl/styles.xml'] = `<styleSheet><numFmts><numFmt numFmtId="200" formatCode="yyyy\\.mm\\.dd"/></numFmts>
    <cellXfs><xf/><xf numFmtId="10"/><xf numFmtId="200"/><xf numFmtId="21"/></cellXfs></styleSheet>`;
  const { rows } = await read(await host.file('in.xlsx', await zipOf(parts)), { decimalMark: ',', headerRow: 0 });
  expect(rows).toEqual([[1, '12,5001%', '2000.01.01', '03:00:00.086']]);
});

test('refuses a workbook in which a byte has changed', async () => {
  const bytes = Buffer.from(await zipOf(partsOf(sheets), 0));
  bytes.write('9', bytes.indexOf('36526'));
  await expect(read(await host.file('in.xlsx', bytes))).rejects.toThrow(/damaged/);
});

// The places are those in an entry of the zip's directory, whose name starts at 46.
test.each([
  ['another checksum', 16, 1, /damaged/],
  ['more bytes', 24, -1, /damaged.*larger than it says/],
  ['fewer bytes', 24, 1, /damaged/],
])('refuses a packed sheet that has %s than it declares', async (_, place, change, refusal) => {
  const bytes = Buffer.from(await zipOf(partsOf(sheets)));
  const at = bytes.lastIndexOf('xl/worksheets/sheet1.xml') - 46 + place;
  bytes.writeUInt32LE(bytes.readUInt32LE(at) + change, at);
  await expect(read(await host.file('in.xlsx', bytes))).rejects.toThrow(refusal);
});

test.each([
  ['word/document.xml', /Word/],
  ['content.xml', /OpenDocument/],
  ['a.csv', /zip archive.*Unpack/],
])('says what a zip file with %s is', async (part, message) => {
  await expect(read(await host.file('in.xlsx', await zipOf({ [part]: '<text/>' })))).rejects.toThrow(message);
});

test.each([
  ['00000', '742', '00742'],
  ['00000', '7.5', '7.5'],
  ['000-00-0000', '12345678', '012-34-5678'],
  ['0%', '0.125', '12.5%'],
  ['0.00%', '7.0000000000000007E-2', '7.00%'],
  ['$#,##0.00', '-1234.5', '-1234.50'],
  ['0.00', '1.23456', '1.23456'],
  ['General', '0.30000000000000004', '0.3'],
  ['General', '0.1234567890123456', '0.1234567890123456'],
  ['General', '1E-7', '0.0000001'],
  ['0.00E+00', '12345678901234567', '12345678901234567'],
  ['dd/mm/yyyy', '44593', '2022-02-01'],
  ['yyyymmdd', '44593', '20220201'],
  ['mmm-yy', '44593.4375', '2022-02-01 10:30:00'],
  ['h:mm AM/PM', '0.875', '21:00'],
  ['[h]:mm', '1.5', '36:00'],
])('in the format %s, %s is %s', (pattern, stored, shown) => {
  expect(showerFor(pattern, false)(stored)).toBe(shown);
});

test('a long table goes on in further sheets, with its marks', async () => {
  const table = {
    ...tableOf(
      ['a', 'b'],
      [
        ['1', null],
        ['2', 'x'],
        ['3', 'y'],
      ],
    ),
    marks: sql`if(v0 = '1', '1', NULL)`,
  };
  const file = await writeXlsx(table, 'E$_T.xlsx', host, 3);
  const first = await read(file);
  expect([first.facts.layout.sheets, first.rows.length]).toEqual([['E$_T', 'E$_T (2)'], 2]);
  expect((await read(file, { sheet: 'E$_T (2)' })).rows).toEqual([[2, '3', 'y']]);
  const [sheet] = await new ZipReader(new Uint8ArrayReader(await file.read(0, file.size))).getEntries();
  const xml = await sheet.getData(new TextWriter(), { useWebWorkers: false });
  expect(xml.match(new RegExp(`\\w+(?=" s="${STYLE.marked}")`, 'g'))).toEqual(['B2']);
  expect(xml).toMatch(/state="frozen".*<autoFilter ref="A1:B3"/);
});

test('white space at the ends of a cell is marked as meant', async () => {
  const file = await writeXlsx(tableOf(['a'], [[' x'], ['x '], ['x y']]), 'T.xlsx', host);
  const [sheet] = await new ZipReader(new Uint8ArrayReader(await file.read(0, file.size))).getEntries();
  const xml = await sheet.getData(new TextWriter(), { useWebWorkers: false, checkSignature: true });
  expect(xml.match(/(?<=preserve">)[^<]+/g)).toEqual(['a', ' x', 'x ']);
});

test('refuses a cell that a sheet would cut', async () => {
  await expect(writeXlsx(tableOf(['a'], [['x'.repeat(40_000)]]), 'T.xlsx', host)).rejects.toThrow(/Row 2.*40,000.*CSV/);
});
