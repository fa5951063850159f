import { readdirSync, readFileSync, renameSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { sql } from '../../database/sql';
import { pathOf } from '../../files/disk.node';
import { writeTable } from '../../files/write';
import { addNode, renamed } from '../../flow/edits';
import { renameColumn } from '../../flow/rename-column';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';

const { folder, jobRunner, filesOf } = await flowHost();

const short = { name: 'H', kind: 'range', column: 'height', max: 200 };
const key = { name: 'PK', kind: 'unique-key', columns: ['id'], primary: true };
const recycling = { ...OUT, mode: 'incremental', recycleErrors: true };
const FLOW = flowOf(IN, key, short, recycling);
const people = (...rows) => ({ 'in.csv': csv('id,height', ...rows) });
const table = (...lines) => ({ 'in.csv': csv(...lines) });
const linesOf = ({ path }, name) =>
  Papa.parse(readFileSync(join(path, name), 'utf8'), { header: true, skipEmptyLines: true }).data;
const ledgerOf = (runs, ...fields) =>
  linesOf(runs, '.sluice/ledgers/1/errors.csv')
    .filter((line) => line.row_id)
    .map((line) => fields.map((field) => line[field]).join(' '))
    .toSorted();

/** After a load that left the rows 2 and 3 waiting. */
async function waiting(flow = FLOW, options = {}) {
  const runs = folder();
  await runs.run(flow, people('1,180', '2,250', '3,260'), options);
  return runs;
}

describe('the ledger', () => {
  test('knows an error by its key wherever its row has moved, and by its cells where the key is not its own', async () => {
    const [runs, flow] = [folder(), flowOf(IN, { ...key, numbers: ['id'] }, short, OUT)];
    await runs.run(flow, people('1,250', '2,250', '7,170', '7,171'));
    await runs.run(flow, people('7,172', '3,300', '7,170', '02,251'));
    expect(ledgerOf(runs, 'cell.id', 'cell.height', 'node', 'blamed', 'first_run')).toEqual([
      '02 251 H height 1',
      '3 300 H height 2',
      '7 170 PK id 1',
      '7 172 PK id 2',
    ]);
  });

  test('keeps errors open until their records come again, as they were delivered, and does not grow', async () => {
    const fix = { name: 'FIX', kind: 'correction', changes: [{ column: 'height', was: 'tall', to: '999' }] };
    const warn = { ...short, name: 'W', max: 175, severity: 'warn' };
    const [runs, flow] = [folder(), flowOf(IN, fix, key, short, warn, { ...OUT, mode: 'incremental' })];
    await runs.run(flow, people('1,tall', '2,180', '5,250', 'broken'));
    for (let run = 0; run < 2; run++) await runs.run(flow, people('3,180', '5,150', 'broken'));
    expect(ledgerOf(runs, 'node', 'cell.id', 'cell.height', 'first_run')).toEqual([
      'H 1 tall 1',
      'IN   1',
      'W 1 tall 1',
      'W 2 180 1',
      'W 3 180 2',
    ]);
  });
});

describe('an edit in the error table', () => {
  test('is used although ODI_ERR_TYPE was cleared, lines were sorted and columns were deleted', async () => {
    const runs = await waiting();
    await runs.edit('E$_OUT', () => csv('My errors', '', 'height;ODI_ERR_TYPE;ODI_ROW_ID', '160;;4', '250;F;3'));
    expect(await runs.run(FLOW, people())).toMatchObject({ loaded: ['1,180', '3,160'], errors: ['2 H'] });
  });

  test('is used in the workbook, once', async () => {
    const runs = await waiting(FLOW, { format: 'xlsx' });
    const lines = linesOf(runs, 'E$_OUT.csv').map((line) =>
      Object.values({ ...line, height: line.height.replace('250', '150') }),
    );
    const columns = Object.keys(linesOf(runs, 'E$_OUT.csv')[0]).map((name, i) => ({ name, cell: sql.raw(`col${i}`) }));
    const query = sql`FROM (VALUES ${sql.join(lines.map((cells) => sql`(${sql.join(cells)})`))})`;
    const book = await jobRunner.job('book', {}, (job) =>
      writeTable({ query, columns }, 'E$_OUT', { format: 'xlsx' }, job.host),
    );
    renameSync(pathOf(book), join(runs.path, 'E$_OUT.xlsx'));
    await runs.edit('E$_OUT', (text) => text.replace(',260,', ',160,'));
    await expect(runs.run(FLOW, people())).rejects.toThrow(/Both E\$_OUT\.csv and E\$_OUT\.xlsx were edited/);
    rmSync(join(runs.path, 'E$_OUT.csv'));
    expect((await runs.run(FLOW, people())).loaded).toEqual(['1,180', '2,150']);
    expect([readdirSync(runs.path).includes('E$_OUT.xlsx'), readdirSync(join(runs.path, 'history'))]).toEqual([
      false,
      ['E$_OUT.1.xlsx', 'summary.1.json'],
    ]);
  });

  test('of a copy from an earlier run is refused, and neither drops nor brings back a row', async () => {
    const runs = await waiting();
    const stale = readFileSync(join(runs.path, 'E$_OUT.csv'), 'utf8');
    await runs.run(FLOW, people('2,170', '4,270'));
    await runs.edit('E$_OUT', () => stale);
    await expect(runs.run(FLOW, people())).rejects.toThrow(
      /is from run 1, but the latest error table is that of run 2/,
    );
    rmSync(join(runs.path, 'E$_OUT.csv'));
    const { tables, notes } = await runs.run(FLOW, people());
    expect([tables.E$_OUT.map(({ id }) => id), notes]).toEqual([
      ['4', '3'],
      [expect.stringMatching(/2 rows came back from the ledger/)],
    ]);
  });

  test('may add a row, which must say that it is to be recycled', async () => {
    const runs = await waiting();
    await runs.edit('E$_OUT', (text) => `${text},,,,8,150,,,,,\n`);
    await expect(runs.run(FLOW, people())).rejects.toThrow(/Row 4 .* ODI_ERR_TYPE/);
    await runs.edit('E$_OUT', (text) => text.replace(',,,,8,', ',F,,,8,'));
    expect((await runs.run(FLOW, people())).loaded).toEqual(['1,180', '8,150']);
  });

  test('that cannot be used is told of', async () => {
    const twice = { name: 'D', kind: 'derive', column: 'twice', value: 'height * 2' };
    const flow = flowOf(IN, twice, key, short, { ...recycling, maxErrors: 2 });
    const runs = await waiting(flow);
    await runs.edit('E$_OUT', (text) => text.replace(',500,', ',5,'));
    expect((await runs.run(flow, people('4,300'))).notes).toEqual([
      expect.stringMatching(/edits of twice .* not used/),
    ]);
    await runs.edit('E$_OUT', (text) => text.replace(',4,300,', ',4,130,'));
    expect(await runs.run(flow, people())).toMatchObject({
      loaded: ['1,180,360'],
      notes: [expect.stringMatching(/1 row .* stopped run/)],
    });
    await runs.edit('E$_OUT', (text) => text.replace(',250,', ',150,'));
    const plain = flowOf(IN, twice, key, short, { ...recycling, recycleErrors: false });
    expect((await runs.run(plain, people())).notes).toEqual([
      expect.stringMatching(/does not recycle/),
      expect.stringMatching(/2 waiting rows/),
    ]);
  });
});

describe('a recycled row', () => {
  test('whose key is mended replaces an older row, and never one that came with it or later', async () => {
    const runs = folder();
    await runs.run(FLOW, people('1,171'));
    await runs.run(FLOW, people('2,172', ',101', ',102', ',103'));
    await runs.run(FLOW, people('3,173'));
    await runs.edit('E$_OUT', (text) => text.replaceAll(/,,10(\d),/g, ',$1,10$1,'));
    const { loaded, tables } = await runs.run(FLOW, people());
    expect(loaded).toEqual(['1,101', '2,172', '3,173']);
    expect(
      tables.E$_OUT.map(({ ODI_ERR_MESS }) => /"(\d)" is already in OUT, from the same/.exec(ODI_ERR_MESS)?.[1]),
    ).toEqual(['2', '3']);
  });

  test('that lost under another key than the update key stays out, and never beats a new row', async () => {
    const flow = flowOf(IN, key, { name: 'UK', kind: 'unique-key', columns: ['height'], keep: 'last' }, recycling);
    const runs = folder();
    await runs.run(flow, people('1,170', '2,170'));
    expect(await runs.run(flow, people('3,180'))).toMatchObject({ loaded: ['2,170', '3,180'], errors: ['3 UK'] });
  });

  test('keeps its cell when the column is renamed, twice, and is never passed as empty', async () => {
    const runs = await waiting();
    const sized = flowOf(
      IN,
      key,
      { ...short, column: 'size' },
      { ...recycling, columns: [{ name: 'id' }, { name: 'height', from: 'id' }] },
    );
    await expect(runs.run(sized, table('id,size'))).rejects.toMatchObject({
      problem: { missingColumn: { name: 'height', meant: 'size' } },
    });
    let flow = FLOW;
    for (const [from, to] of [
      ['height', 'size'],
      ['size', 'cm'],
    ]) {
      flow = await renameColumn(
        flow,
        'IN',
        from,
        to,
        new Map([
          ['IN', ['id', to]],
          ['OUT', ['id', 'height']],
        ]),
      );
      expect((await runs.run(flow, table(`id,${to}`))).tables.E$_OUT.map((line) => line[to])).toEqual(['250', '260']);
    }
  });

  test('is not brought back from loads that had no key to notice its redelivery by', async () => {
    const runs = folder();
    for (const rows of [['1,250'], ['1,150', '2,260']])
      await runs.run(flowOf(IN, short, { ...OUT, mode: 'append' }), people(...rows));
    const lenient = flowOf(IN, { ...OUT, mode: 'append', updateKey: ['id'], recycleErrors: true });
    expect((await runs.run(lenient, people())).loaded).toEqual(['1,150', '2,260']);
  });
});

test('a fix finds its row as the key compares', async () => {
  const fix = {
    name: 'FIX',
    kind: 'correction',
    changes: [{ column: 'height', was: '250', to: '150', row: { id: 'ab' } }],
  };
  const loadedUnder = async (rule) => (await folder().run(flowOf(IN, fix, rule, OUT), people('AB,250'))).loaded;
  expect([await loadedUnder({ ...key, ignoreCase: true }), await loadedUnder(key)]).toEqual([['AB,150'], ['AB,250']]);
});

describe('a renamed target', () => {
  test.each(['append', 'incremental'])('keeps its rows and its waiting rows, by %s', async (mode) => {
    const flow = flowOf(IN, key, short, { ...recycling, mode });
    const runs = await waiting(flow);
    await runs.run(flow, people('4,170'));
    await runs.edit('E$_OUT', (text) => text.replace(',250,', ',150,'));
    const { tables } = await runs.run(
      addNode(renamed(flow, 'OUT', 'STAFF'), { ...OUT, mode: 'append', from: 'IN' }),
      people('5,160'),
    );
    expect([tables.STAFF, tables.OUT, tables.E$_STAFF].map((rows) => rows.map(({ id }) => id).join())).toEqual([
      '1,4,5,2',
      '5',
      '3',
    ]);
  });

  test('does not take the place of one that the flow no longer has', async () => {
    const runs = folder();
    await runs.run(flowOf(IN, { ...OUT, mode: 'append' }, { ...OUT, name: 'OLD', from: 'IN' }), people('1,1'));
    await expect(
      runs.run(renamed(flowOf(IN, { ...OUT, mode: 'append' }), 'OUT', 'OLD'), people('2,2')),
    ).rejects.toThrow(/no longer has/);
  });

  test('without its id says that it has started anew', async () => {
    const runs = await waiting();
    const { notes } = await runs.run(flowOf(IN, key, { ...recycling, name: 'STAFF' }), people('4,170'));
    expect(notes).toEqual([expect.stringMatching(/STAFF has started with no earlier rows.*"id": "OUT"/)]);
  });
});

describe('a delivery', () => {
  const appending = { ...OUT, mode: 'append' };
  const unique = { ...key, primary: false };

  test.each([
    ['saved in another way', [], table('Height;ID', '170;', '180;1'), true],
    ['under a key that misses a row', [unique], people('1,180', ',170'), true],
    ['under a key that only warns', [{ ...key, severity: 'warn' }], people('1,180', ',170'), true],
    ['under a primary key', [key], people('1,180', ',170'), false],
    ['of which nothing was loaded', [{ ...short, max: 1 }], people('1,180', ',170'), false],
    ['with another row', [], people('1,180', ',171'), false],
  ])('that comes again %s', async (_, rules, again, isRefused) => {
    const [runs, flow] = [folder(), flowOf(IN, ...rules, appending)];
    await runs.run(flow, people('1,180', ',170'));
    expect(
      await runs.run(flow, again).then(
        () => undefined,
        ({ problem }) => problem.overrule,
      ),
    ).toBe(isRefused ? 'appendAgain' : undefined);
  });

  test('that replaced the target is not appended to it, unless the target was moved away', async () => {
    const runs = await waiting(flowOf(IN, OUT));
    const again = () => runs.run(flowOf(IN, appending), people('1,180', '2,250', '3,260'));
    await expect(again()).rejects.toThrow(/run 1 loaded them from in\.csv/);
    rmSync(join(runs.path, 'OUT.csv'));
    expect((await again()).notes).toEqual(['OUT.csv was gone, so OUT has started afresh.']);
  });

  test('of an empty list to look in does not wipe the target', async () => {
    const lookup = { name: 'FK', kind: 'foreign-key', columns: ['id'], references: { node: 'IDS', columns: ['id'] } };
    const [runs, flow] = [folder(), flowOf({ ...IN, name: 'IDS', file: 'ids.csv' }, IN, lookup, OUT)];
    await runs.run(flow, { ...people('1,1'), 'ids.csv': csv('id', '1') });
    expect((await runs.run(flow, { ...people('1,1'), 'ids.csv': csv('id') })).problems).toMatchObject([
      { field: 'allowEmpty' },
    ]);
  });

  test('that is cut short while it is read says so', async () => {
    const file = await filesOf(people('1,170\n'.repeat(400_000).trim())).source(IN);
    const sqlPath = file.sqlPath.bind(file);
    file.sqlPath = () => (truncateSync(pathOf(file), 1001), sqlPath());
    await expect(folder().run(flowOf(IN, OUT), {}, { source: async () => file })).rejects.toThrow(
      /in\.csv was changed or moved/,
    );
  });
});

describe('a person is told, and nothing is lost,', () => {
  const appending = { ...OUT, mode: 'append', recycleErrors: true };

  test.each(['append', 'incremental'])('where a column is new under %s', async (mode) => {
    const flowWith = (more) => flowOf(IN, key, short, { ...recycling, mode, ...more });
    const runs = await waiting(flowWith({}));
    const wider = table('id,age,height', '4,30,170');
    await expect(runs.run(flowWith({}), wider)).rejects.toThrow(/"age".*allowNewColumns/);
    expect(await runs.run(flowWith({ allowNewColumns: true }), wider)).toMatchObject({
      loaded: ['1,180,', '4,170,30'],
      errors: ['3 H', '4 H'],
    });
  });

  test('where a spreadsheet has respelled a repeated key, or a blamed cell', async () => {
    const [runs, flow] = [folder(), flowOf(IN, { ...key, keep: 'first' }, short, appending)];
    await runs.run(flow, people('008,170', '008,171', '5,12345678901234567891', '6,0250'));
    await runs.edit('E$_OUT', (text) =>
      text.replace(',008,', ',8,').replace(',12345678901234567891', ',1.23456789012346E+019').replace(',0250', ',250'),
    );
    const { loaded, notes } = await runs.run(flow, people());
    expect(loaded).toEqual(['008,170']);
    expect(linesOf(runs, 'E$_OUT.csv').map(({ height }) => height)).toEqual(['171', '12345678901234567891', '250']);
    expect(notes).toEqual([
      expect.stringMatching(/2 cells.*"008" to "8" in id of row 3.*no edit/),
      expect.stringMatching(/1 cell.*"0250" to "250".*counts as an edit/),
    ]);
  });

  test.each([
    ['incremental', /has 2 waiting rows outside its error table/],
    ['replace', /has dropped 2 waiting rows.*undo/],
  ])('where recycling is switched off under %s', async (mode, note) => {
    const [runs, flow] = [await waiting(), flowOf(IN, key, short, { ...OUT, mode })];
    expect((await runs.run(flow, people('4,170'))).notes).toEqual([expect.stringMatching(note)]);
    expect((await runs.run(flow, people('5,170'))).notes).toEqual([]);
  });

  test('where the target has a key twice', async () => {
    const runs = folder();
    await runs.run(FLOW, people('7,170', '007,171'));
    const { notes } = await runs.run(flowOf(IN, { ...key, numbers: ['id'] }, short, recycling), people('7,172'));
    expect(notes).toEqual([expect.stringMatching(/1 row with the same key as another/)]);
  });

  test('where a copy in another format is left behind', async () => {
    const runs = await waiting(FLOW, { format: 'xlsx' });
    expect((await runs.run(FLOW, people('4,170'))).notes).toEqual([
      expect.stringMatching(/OUT.xlsx is still that of run 1/),
    ]);
  });

  test('where an undo takes edits with it', async () => {
    const runs = await waiting();
    await runs.edit('E$_OUT', (text) => text.replace(',250', ',150'));
    expect((await runs.undo()).effects.at(-1)).toMatch(/edits in E\$_OUT.csv.*history/);
  });

  test('where the only record of a delivery cannot be read', async () => {
    const [runs, flow] = [folder(), flowOf(IN, short, OUT)];
    await runs.run(flow, people('1,180'));
    await runs.run(flow, people('2,"17'));
    expect(linesOf(runs, 'OUT.csv')).toEqual([{ id: '1', height: '180' }]);
  });
});
