import { describe, expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';

const { run, folder } = await flowHost();

const short = { name: 'H', kind: 'condition', where: 'height <= 200' };
const unique = { name: 'UK', kind: 'unique-key', columns: ['id'] };
const people = (...rows) => ({ 'in.csv': csv('id,height', ...rows) });

describe('append', () => {
  test('checks a renamed key against the earlier rows, also where a copy would be kept', async () => {
    const flow = flowOf(
      IN,
      { ...unique, keep: 'last' },
      { ...OUT, mode: 'append', columns: [{ name: 'KEY', from: 'id' }] },
    );
    const runs = folder();
    await runs.run(flow, people('1,1'));
    expect(await runs.run(flow, people('1,2', '2,1', '2,2'))).toMatchObject({
      loaded: ['1', '2'],
      errors: ['2 UK', '3 UK'],
    });
  });

  test('keeps an earlier row whose cells are all empty', async () => {
    const flow = flowOf(IN, { ...OUT, mode: 'append', columns: [{ name: 'height' }] });
    const runs = folder();
    await runs.run(flow, people('1,', '2,5', '3,'));
    expect((await runs.run(flow, people('4,6'))).loaded).toEqual(['', '5', '', '6']);
  });

  test('refuses a key that it could not compare with the earlier rows', async () => {
    const changed = { name: 'UP', kind: 'derive', column: 'id', value: 'UPPER(id)' };
    await expect(run(flowOf(IN, unique, changed, { ...OUT, mode: 'append' }), csv('id'))).rejects.toThrow(
      /Move UK after UP/,
    );
  });

  test('under a unique key shares no rule with another target', async () => {
    const flow = flowOf(IN, unique, { ...OUT, mode: 'append' }, { name: 'OTHER', kind: 'target', from: 'UK' });
    await expect(run(flow, csv('id'))).rejects.toThrow(/OUT: .*shares UK with OTHER/);
  });
});

test("an incremental load goes by the path's primary key, and counts only real changes", async () => {
  const flow = flowOf(IN, { ...unique, primary: true }, { ...OUT, mode: 'incremental' });
  const runs = folder();
  await runs.run(flow, people('1,', '2,2', '3,3'));
  const { loaded, summary } = await runs.run(flow, { 'in.csv': csv('Height,ID', '4,4', ',3', ',1') });
  expect(loaded).toEqual(['1,', '2,2', '3,', '4,4']);
  expect(summary.targets.OUT).toMatchObject({ passed: 3, inserted: 1, updated: 1 });
});

describe('static control', () => {
  test("lists earlier rows too, under the target's row numbers, and outside the limit", async () => {
    const runs = folder();
    await runs.run(flowOf(IN, OUT), people('1,250', '2,1'));
    const result = await runs.run(
      flowOf(IN, short, { ...OUT, mode: 'append', staticControl: true, maxErrors: 1 }),
      people('3,1', '4,300'),
    );
    expect(result.loaded).toEqual(['1,250', '2,1', '3,1']);
    expect(result.tables.E$_OUT.map((error) => error.ODI_ROW_ID + error.ODI_ERR_TYPE)).toEqual(['3F', '2S']);
  });

  test('reads decimal commas as the source does', async () => {
    const flow = flowOf(IN, short, { ...OUT, flowControl: false, staticControl: true });
    expect((await run(flow, csv('id;height', '1;199,5', '2;200,001'))).errors).toEqual(['3 H']);
  });

  test('names a column that the target lacks', async () => {
    const flow = flowOf(IN, short, { ...OUT, staticControl: true, columns: [{ name: 'id' }] });
    await expect(run(flow, csv('id,height'))).rejects.toThrow(/H: .*no column "height".*static control/);
  });
});

describe('the error limit', () => {
  test('is exact for a percentage', async () => {
    const input = (bad) => csv('id,height', ...Array.from({ length: 100 }, (_, i) => `${i},${i < bad ? 999 : 1}`));
    const flow = flowOf(IN, short, { ...OUT, maxErrors: '29%' });
    expect([(await run(flow, input(29))).summary.status, (await run(flow, input(30))).summary.status]).toEqual([
      'warning',
      'error',
    ]);
  });

  test('of one target stops them all', async () => {
    const { outputs } = await run(
      flowOf(IN, short, { ...OUT, maxErrors: 0 }, { name: 'ALL', kind: 'target', from: 'IN' }),
      csv('height', '999'),
    );
    expect(outputs.map(({ name }) => name)).toEqual(['E$_OUT', 'STATUS_OUT', 'E$_ALL', 'STATUS_ALL', 'SNP_CHECK_TAB']);
  });
});

describe('recycling', () => {
  const recycling = { ...OUT, mode: 'append', updateKey: ['id'], recycleErrors: true };
  const twice = flowOf(IN, short, { ...short, name: 'H2' }, recycling);

  test('reads an error table that a spreadsheet saved with semicolons', async () => {
    const flow = flowOf(IN, { ...short, message: 'Tall' }, recycling);
    const runs = folder();
    await runs.run(flow, people('-a,250'));
    await runs.edit('E$_OUT', (text) => text.replaceAll(',', ';').replaceAll('\n', '\r\n').replace(';250;', ';150;'));
    expect((await runs.run(flow, people())).loaded).toEqual(['-a,150']);
  });

  test('refuses copies of a row that differ', async () => {
    const runs = folder();
    await runs.run(twice, people('1,250'));
    await runs.edit('E$_OUT', (text) => text.replace(',1,250,', ',1,150,'));
    await expect(runs.run(twice, people())).rejects.toThrow(/copies of row 2 were edited differently/);
  });

  test('never piles up a row that has no key, nor takes back an unreadable one', async () => {
    const runs = folder();
    await runs.run(twice, people(',250', ',300', 'broken'));
    const { summary, errors } = await runs.run(twice, people(',250'));
    expect(summary.targets.OUT).toMatchObject({ read: 1, recycled: 1, superseded: 1 });
    expect(errors).toEqual(['2 H', '2 H2', '3 H', '3 H2']);
  });

  test.each([
    ['no key', { column: 'height', was: 'tall', to: '250' }, ',tall'],
    ['a corrected key', { column: 'id', was: 'one', to: '1' }, 'one,250'],
    ['a key corrected by a derived column', { column: 'id', was: 'x', to: '1', row: { cm: '25' } }, 'x,250'],
  ])('a corrected row with %s is superseded when it is delivered again', async (_, change, row) => {
    const derived = { name: 'CM', kind: 'derive', column: 'cm', value: 'LEFT(height, 2)' };
    const flow = flowOf(IN, derived, { name: 'FIX', kind: 'correction', changes: [change] }, short, recycling);
    const runs = folder();
    await runs.run(flow, people(row));
    const { summary, errors } = await runs.run(flow, people(row));
    expect([summary.targets.OUT, errors]).toMatchObject([{ recycled: 0, superseded: 1 }, ['2 H']]);
  });

  test.each(['ODI_ROW_ID', 'odi_err_type', 'ODI_CONS_TYPE', 'ODI_PK'])(
    'takes back a column called %s',
    async (name) => {
      const flow = flowOf(IN, short, recycling);
      const runs = folder();
      const { errors, tables } = await runs.run(flow, { 'in.csv': csv(`id,height,${name}`, '1,250,RD') });
      expect([errors, tables.E$_OUT[0][`${name}_2`]]).toEqual([['2 H'], 'RD']);
      await runs.edit('E$_OUT', (text) => text.replace(',1,250,', ',1,150,'));
      expect((await runs.run(flow, { 'in.csv': csv(`id,height,${name}`) })).loaded).toEqual(['1,150,RD']);
    },
  );

  test('leaves the source as it is for another target', async () => {
    const flow = flowOf(IN, short, recycling, { name: 'ALL', kind: 'target', from: 'IN' });
    const runs = folder();
    await runs.run(flow, people('1,250'));
    expect((await runs.run(flow, people('2,1'))).tables.ALL).toEqual([{ id: '2', height: '1' }]);
  });
});
