import * as XLSX from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { previewFile } from '../../files/read';
import { writeTable } from '../../files/write';
import { withChanges } from '../../flow/corrections';
import { renamed } from '../../flow/edits';
import { testHost } from '../../testing/host';
import { savedAs, triesLibreOffice } from '../../testing/libreoffice';
import { ownerTable } from '../../testing/owners';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { draftEvaluation } from '../inspection/analyse';
import { failuresOf } from './failures';
import { withHistory } from './history';
import { originIn, OWNER_SHEET } from './owner-files';
import { readReturned } from './returned';
import { tieToRows } from './tie';

const [host, disk] = [await flowHost(), await testHost()];
const KEY = { name: 'KEY', kind: 'unique-key', columns: ['id'], numbers: ['id'] };
const TALL = { name: 'TALL', kind: 'range', column: 'height', max: 200 };
const filled = (...columns) => ({ name: 'NN', kind: 'not-null', columns });
const quoted = (rows) => csv(...rows.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()));

/** Sends the errors of the team HR. `loaded` is what earlier runs left in the target. */
async function send(flow, lines, loaded?) {
  const target = flow.nodes.at(-1).name;
  const withFailures = (rows, work) =>
    host.jobRunner.job('mend', {}, async (job) => {
      const earlier = loaded && (await disk.file('OUT.csv', csv(...loaded)));
      const files = { ...host.filesOf({ 'in.csv': csv(...rows) }), loaded: async () => earlier };
      return work(await withHistory(await failuresOf(target, draftEvaluation(flow, files, job))), job);
    });
  const { bytes, table } = await withFailures(lines, async (failures, job) => {
    const owned = await ownerTable(failures, { column: 'team' }, 'HR', 'f1');
    const file = await writeTable(owned, OWNER_SHEET, { format: 'xlsx' }, job.host);
    const { headers, rows } = await previewFile(file, {}, job.host);
    return { bytes: await file.read(0, file.size), table: [headers, ...rows.map(({ cells }) => cells)] };
  });
  const back = (content, rows = lines) =>
    withFailures(rows, async (failures, job) => {
      const file = await disk.file('back', Array.isArray(content) ? quoted(content) : content);
      const { edits, skipped, strangers } = await readReturned(await job.load(file, {}), failures);
      const taken = edits.filter(({ caveat }) => !caveat);
      return {
        ...skipped,
        strangers,
        edits: edits.map(({ n, column, was, to, caveat = '' }) => `${n} ${column} ${was}>${to} ${caveat}`.trim()),
        flow: withChanges(flow, (await tieToRows(target, taken, failures.evaluation)).placed),
      };
    });
  /** The table with new cells, by column, in its first lines. */
  const edited = (...changes) =>
    table.map((cells, line) => cells.map((cell, i) => changes[line - 1]?.[table[0][i]] ?? cell));
  return { bytes, table, back, edited };
}

describe('a line with three of its five cells marked', async () => {
  const rule = { name: 'ALL', kind: 'condition', where: 'a + b + c < 10' };
  const lines = ['id,team,a,b,c', '1,HR,11,12,13', '2,HR,21,22,23'];
  const { back, edited } = await send(flowOf(IN, rule, OUT), lines);

  test('gives three fixes', async () => {
    const { edits, mixedUp } = await back(edited({ a: '1', b: '2', c: '3' }));
    expect([edits, mixedUp]).toEqual([['2 a 11>1', '2 b 12>2', '2 c 13>3'], []]);
  });

  test('is left out if those were sorted apart from the rest', async () => {
    const sorted = edited({ a: '21', b: '22', c: '23' }, { a: '11', b: '12', c: '13' });
    expect(await back(sorted)).toMatchObject({ edits: [], mixedUp: [2, 3] });
  });
});

test('cells that a spreadsheet respelled do not make a line mixed up, but other values do', async () => {
  const { back, edited } = await send(flowOf(IN, TALL, OUT), ['id,team,height,zip,rate', '007,HR,999,01234,1.50']);
  expect((await back(edited({ id: '7', zip: '1234', rate: '1.5', height: '199' }))).edits).toContain(
    '2 height 999>199',
  );
  expect((await back(edited({ id: '8', zip: '99', rate: '3', height: '199' }))).mixedUp).toEqual([2]);
});

describe('a record with a key', async () => {
  const HEAD = 'id,team,height,city';
  const lines = [HEAD, '1,HR,999,Rome', '2,HR,888,Oslo', '3,HR,777,Bern', '3,HR,666,Riga'];
  const { back, edited } = await send(flowOf(IN, KEY, TALL, OUT), lines);

  test('is found though it has moved and changed, and a cell that changed is not overwritten unasked', async () => {
    const later = [HEAD, '9,HR,999,Rome', '2,HR,880,Oslo', '01,IT,999,Lima'];
    const { edits, flow } = await back(edited({ height: '199' }, { height: '188' }), later);
    expect(edits).toEqual(['3 height 880>188 corrected', '4 height 999>199']);
    expect((await host.run(flow, csv(...later))).loaded).toEqual(['01,IT,199,Lima']);
  });

  test('is not taken for another that had or has its key too', async () => {
    const later = [HEAD, '1,HR,999,Lima', '1,HR,999,Kiev', '3,HR,666,Riga'];
    expect(await back(edited({ height: '199' }, {}, { height: '177' }), later)).toMatchObject({
      edits: [],
      gone: [2, 4],
    });
  });
});

describe('a column that the owner adds under a name that is taken', async () => {
  const lines = ['NAME,team,height', 'Ann,HR,999', 'Bo,HR,888'];
  const { back, edited } = await send(flowOf(IN, TALL, OUT), lines);
  const adding = (table, header, place, gone = 0) =>
    table.map((cells, line) => cells.toSpliced(place, gone, line === 0 ? header : 'Sam'));

  test.each([
    ['Name', 0, 0],
    ['NAME', 0, 0],
    ['NAME', 6, 0],
    ['Name', 2, 1],
  ])('is left out: %s at %i, in place of %i', async (header, place, gone) => {
    const { edits, strangers } = await back(adding(edited({ height: '199' }), header, place, gone));
    expect([edits, strangers]).toEqual([['2 height 999>199'], [expect.stringContaining(header)]]);
  });

  test('is refused where nothing tells the two apart', async () => {
    const table = adding(edited({ NAME: 'Anna' }, { NAME: 'Bob' }), 'NAME', 0);
    await expect(back(table)).rejects.toThrow('two columns called NAME');
  });
});

test.each([
  [
    'a rule names the format',
    ['', '01.02.2026'],
    [{ name: 'D', kind: 'date-format', column: 'day', format: 'DD.MM.YYYY' }],
    ['04.03.2026'],
  ],
  ['most cells are no dates', ['', 'n/a', 'soon', '31.01.2026'], [], ['04.03.2026']],
  ['it is month-first', ['', '01/31/2026'], [], ['03/04/2026']],
  ['its order is in caveat', ['', '01.02.2026'], [], ['04.03.2026 ambiguous', '03.04.2026 ambiguous']],
  ['it has no date', ['', 'n/a'], [], ['2026-03-04']],
])('a typed date is written as its column does where %s', async (_, days, rules, expected) => {
  const lines = ['team,day', ...days.map((day) => `HR,${day}`)];
  const { back, edited } = await send(flowOf(IN, filled('day'), ...rules, OUT), lines);
  expect((await back(edited({ day: '2026-03-04' }))).edits).toEqual(expected.map((day) => `2 day >${day}`));
});

describe('static errors', () => {
  const lines = ['id,team,height', '1,HR,170', '2,HR,999'];

  test('are sent with their source’s row and cells, and are corrected there', async () => {
    const columns = [{ name: 'cm', from: 'height' }, { name: 'id' }];
    const flow = flowOf(IN, TALL, { ...OUT, flowControl: false, staticControl: true, columns });
    const { table, back, edited } = await send(flow, lines);
    expect(table.slice(1)).toEqual([
      ['3', expect.stringContaining('at most 200'), 'new', '', '', '2', 'HR', '999', expect.anything()],
    ]);
    const run = await host.run((await back(edited({ height: '199' }))).flow, csv(...lines));
    expect([run.loaded, run.errors]).toEqual([['170,1', '199,2'], []]);
  });

  test('of an earlier load are sent too, and come back as lines that no correction reaches', async () => {
    const flow = flowOf(IN, { ...TALL, severity: 'warn' }, { ...OUT, mode: 'append', staticControl: true });
    const { table, back, edited } = await send(flow, lines, ['id,team,height', '7,HR,777', '2,HR,999']);
    expect(table.slice(1).map(([row, reasons]) => `${row}: ${reasons.split(';').length}`)).toEqual([
      '3: 1',
      '2 in OUT: 1',
      '3 in OUT: 1',
    ]);
    const returned = await back(edited({ height: '199' }, { height: '177' }));
    expect(returned).toMatchObject({ edits: ['3 height 999>199'], loaded: [3] });
  });
});

test('a file names its target by the id that outlasts a new name', async () => {
  const { table } = await send(renamed(flowOf(IN, TALL, OUT), 'OUT', 'STAFF'), ['team,height', 'HR,999']);
  expect(originIn(table[0])).toEqual({ flowId: 'f1', target: 'OUT' });
});

describe.runIf(triesLibreOffice)('through LibreOffice', () => {
  const lines = [
    'id;team;height;day;note',
    '007;HR;999,5;31.01.2026;=1+1',
    '008;HR;180,25;;" Zoë  <&>\nand a line"',
    '009;HR;888;15.03.2026;12345678901234567890',
  ];
  const flow = flowOf(IN, KEY, TALL, filled('day'), OUT);

  test.each(['xlsx', 'ods', 'xls'])(
    'a workbook that is saved as %s gives the typed number and date, and no other change',
    async (format) => {
      const { bytes, back } = await send(flow, lines);
      const book = XLSX.read(bytes, { cellNF: true });
      Object.assign(book.Sheets[OWNER_SHEET], { H2: { t: 'n', v: 199.5 }, I3: { t: 'n', v: 46_056, z: 'dd/mm/yy' } });
      const returned = await back(savedAs(format, XLSX.write(book, { type: 'buffer' })));
      expect(returned).toMatchObject({
        edits: ['2 height 999,5>199,5', '3 day >03.02.2026'],
        unreferenced: [],
        strangers: [],
      });
      expect((await host.run(returned.flow, csv(...lines))).errors).toEqual(['4 TALL']);
    },
    120_000,
  );

  test('a workbook that is only opened and saved asks for nothing', async () => {
    const { bytes, back } = await send(flow, lines);
    expect(await back(savedAs('xlsx', bytes))).toMatchObject({ edits: [], unreferenced: [], gone: [], mixedUp: [] });
  }, 120_000);
});
