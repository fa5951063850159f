import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renamed, setFields } from '../../flow/edits';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';

const { folder } = await flowHost();

const PK = { name: 'PK', kind: 'unique-key', columns: ['id'], primary: true };
const H = { name: 'H', kind: 'range', column: 'height', max: 200 };
const INCREMENTAL = { ...OUT, mode: 'incremental' };

/** Runs into one folder, and gives each run's statuses as "status rule record". */
function runs() {
  const out = folder();
  const run = async (flow, ...lines) => {
    const result = await out.run(flow, { 'in.csv': csv('id,height,city', ...lines) });
    const statuses = result.tables.STATUS_OUT.map((line) => `${line.STATUS} ${line.ODI_CONS_NAME} ${line.RECORD}`);
    return { ...result, statuses };
  };
  return { ...out, run, runFiles: out.run };
}

test('a renamed rule keeps its errors, and their ids in E$', async () => {
  const { run } = runs();
  const flow = flowOf(IN, PK, H, OUT);
  const first = await run(flow, '1,250,');
  const second = await run(renamed(flow, 'H', 'TALL'), '2,170,', '1,260,');
  expect(second.statuses).toEqual(['open TALL id 1']);
  expect(second.tables.E$_OUT[0].ODI_PK).toBe(first.tables.STATUS_OUT[0].ODI_PK);
});

test('rows that are the same in every cell have an id each, and an empty cell keeps its place', async () => {
  const { run } = runs();
  const flow = flowOf(IN, H, OUT);
  const { tables } = await run(flow, '1,250,', '1,250,');
  expect(new Set(tables.E$_OUT.map(({ ODI_PK }) => ODI_PK)).size).toBe(2);
  expect((await run(flow, ',250,1', '1,250,')).summary.targets.OUT.errors).toMatchObject({ new: 1, open: 1, fixed: 1 });
});

test.each(['replace', 'append', 'incremental'])(
  'under %s, an error lasts while its key is repeated, and after',
  async (mode) => {
    const { run } = runs();
    const flow = flowOf(IN, PK, H, { ...OUT, mode });
    const errorOf = ({ tables }) =>
      tables.E$_OUT.find((line) => line.ODI_CONS_NAME === 'H' && line.city !== 'Twin').ODI_PK;
    const first = await run(flow, '1,250,Bern');
    const twice = await run(flow, '1,260,Twin', '1,250,Bern');
    expect(twice.summary.targets.OUT.errors).toMatchObject({ new: 3, open: 1, fixed: 0 });
    const once = await run(flow, '1,250,Bern');
    expect(once.summary.targets.OUT.errors).toMatchObject({ new: 0, open: 1, fixed: 3 });
    const moved = await run(flow, '1,251,Oslo', '1,170,Twin');
    expect(moved.summary.targets.OUT.errors).toMatchObject({ new: 2, open: 1, fixed: 0 });
    expect([twice, once, moved].map(errorOf)).toEqual(Array(3).fill(errorOf(first)));
  },
);

test('a warning is not fixed because an append has its key already', async () => {
  const { run } = runs();
  const flow = flowOf(IN, PK, { ...H, severity: 'warn' }, { ...OUT, mode: 'append' });
  await run(flow, '1,250,');
  expect((await run(flow, '1,251,', '2,170,')).statuses).toEqual(['new PK id 1', 'open H id 1']);
});

test('errors outlast a key that is added, changed or removed, and a new column', async () => {
  const out = runs();
  const { run } = out;
  const accepted = [{ row: { id: 'c' }, reason: 'Known' }];
  const flowWith = (...keys) => flowOf(IN, ...keys, { ...H, accepted }, OUT);
  const first = await run(flowWith(), 'A,250,', 'b,250,', 'c,250,');
  expect((await run(flowWith(PK), 'A,250,', 'b,170,', 'c,250,')).statuses).toEqual([
    'open H id A',
    'fixed H id b, height 250',
    'accepted H id c',
  ]);
  expect((await run(flowWith(PK), 'A,251,')).statuses).toEqual(['open H id A']);
  expect((await run(flowWith({ ...PK, ignoreCase: true }), 'A,251,', 'd,1,')).statuses).toEqual(['open H id A']);
  expect((await run(flowWith(), 'A,251,', 'e,1,')).statuses).toEqual(['open H id A, height 251']);
  const { tables } = await out.runFiles(flowWith(), { 'in.csv': csv('team,id,height,city', 'North,A,251,') });
  expect(tables.STATUS_OUT).toMatchObject([{ STATUS: 'open', FIRST_RUN: '1', ODI_PK: first.tables.E$_OUT[0].ODI_PK }]);
});

test('an error is not fixed while a repeated key keeps its record from the rule', async () => {
  const { run } = runs();
  const flow = flowOf(IN, PK, { name: 'F', kind: 'filter', where: 'true' }, H, OUT);
  await run(flow, '1,250,');
  expect((await run(flow, '1,250,', '1,170,')).statuses).toEqual(['new PK id 1', 'new PK id 1', 'open H id 1']);
  expect((await run(flow, '1,250,')).statuses).toEqual(['open H id 1', 'fixed PK id 1', 'fixed PK id 1']);
});

test('an error is not fixed while its record is rejected before it reaches the rule', async () => {
  const { run } = runs();
  const flow = flowOf(
    IN,
    PK,
    { name: 'NN', kind: 'not-null', columns: ['city'] },
    { name: 'F', kind: 'filter', where: 'true' },
    H,
    OUT,
  );
  await run(flow, '1,250,Bern');
  expect((await run(flow, '1,250,')).statuses).toEqual(['new NN id 1', 'open H id 1']);
  const third = await run(flow, '1,250,Oslo');
  expect([third.statuses, third.tables.STATUS_OUT[0].FIRST_RUN]).toEqual([['open H id 1', 'fixed NN id 1'], '1']);
});

test("a rule that goes closes an earlier delivery's error once, and a steward can close one", async () => {
  const { run } = runs();
  const flow = flowOf(IN, PK, H, INCREMENTAL);
  const { tables } = await run(flow, '1,250,', '2,250,');
  const remarks = [
    { error: tables.E$_OUT[0].ODI_PK, closedAfter: 1 },
    { error: tables.E$_OUT[1].ODI_PK, comment: '=Asked', by: 'HR' },
  ];
  const remarked = setFields(flow, 'OUT', { remarks });
  const second = await run(remarked, '3,170,');
  expect([second.statuses, second.tables.STATUS_OUT[0].COMMENT]).toEqual([
    ['open H id 2', 'closed H id 1'],
    'HR: =Asked',
  ]);
  expect((await run(remarked, '4,170,')).statuses).toEqual(['open H id 2']);
  const off = setFields(remarked, 'H', { enabled: false });
  expect((await run(off, '5,170,')).statuses).toEqual(['closed H id 2']);
  expect((await run(off, '6,170,')).statuses).toEqual([]);
  await run(remarked, '1,250,');
  expect((await run(remarked, '7,170,')).statuses).toEqual(['open H id 2', 'open H id 1']);
});

test('an accepted error stays listed while its exception holds, and is new again after', async () => {
  const { run } = runs();
  const fix = { name: 'FIX', kind: 'correction', changes: [{ column: 'height', was: '2.31', to: '231' }] };
  const flowWith = (...accepted) => flowOf(IN, fix, { ...PK, numbers: ['id'] }, { ...H, accepted }, INCREMENTAL);
  const [tall, old] = [{ id: '1', height: 231 }, { id: '2' }].map((row) => ({ row, reason: 'Measured twice' }));
  const first = await run(flowWith(tall, { ...old, row: { gone: 'x' } }), '01,2.31,', '2,250,');
  expect([first.loaded, first.errors, first.counts.H]).toMatchObject([
    ['01,231,'],
    ['3 H'],
    { accepted: 1, unused: [1] },
  ]);
  expect((await run(flowWith(tall, old), '3,170,')).statuses.toSorted()).toEqual([
    'accepted H id 01',
    'accepted H id 2',
  ]);
  const lapsed = await run(flowWith({ ...tall, until: '2020-01-01' }, old), '4,170,');
  expect([lapsed.statuses, lapsed.tables.STATUS_OUT[0].FIRST_RUN]).toEqual([['new H id 01', 'accepted H id 2'], '1']);
});

test('an exception holds on its last day', async () => {
  const accepted = [{ row: { id: '1' }, reason: 'Known', until: new Date().toLocaleDateString('sv') }];
  expect((await runs().run(flowOf(IN, { ...H, accepted }, OUT), '1,250,')).loaded).toEqual(['1,250,']);
});

test('a rerun with fixes compares with the delivery before, and an undo goes back to it', async () => {
  const { run, undo } = runs();
  const flow = flowOf(IN, PK, H, OUT);
  await run(flow, '1,250,', '2,250,');
  await run(flow, '2,250,', '3,250,');
  const again = await run(setFields(flow, 'H', { max: 300 }), '2,250,', '3,250,');
  expect([again.statuses, again.summary.targets.OUT.delivery]).toEqual([['fixed H id 1', 'fixed H id 2'], 2]);
  await undo();
  expect((await run(flow, '3,250,')).statuses).toEqual(['open H id 3', 'fixed H id 2']);
});

test('an error stays open when the column that it blames has a new name', async () => {
  const { run, runFiles } = runs();
  await run(flowOf(IN, PK, H, OUT), '1,250,', '2,250,');
  const flow = flowOf({ ...IN, formerNames: { cm: ['height'] } }, PK, { ...H, column: 'cm' }, OUT);
  for (const [row, fixed] of [
    ['2,150,', 1],
    ['3,150,', 0],
  ]) {
    const { summary } = await runFiles(flow, { 'in.csv': csv('id,cm,city', '1,250,', row) });
    expect(summary.targets.OUT.errors).toMatchObject({ new: 0, open: 1, fixed });
  }
});

test('the ledger does not grow with the runs', async () => {
  const { run, path } = runs();
  const lines = async (id) => {
    await run(flowOf(IN, PK, H, OUT), '0,250,', `${id},250,`);
    return readFileSync(join(path, '.sluice/ledgers/1/errors.csv'), 'utf8').trim().split('\n').length - 1;
  };
  expect([await lines(1), await lines(2), await lines(3), await lines(4)]).toEqual([2, 3, 3, 3]);
});

test('a service as a rule warns, spares rows and counts empty cells as unknown', async () => {
  const rule = {
    name: 'V',
    kind: 'verify',
    service: 'cleanse_email',
    inputs: { in_email: 'city' },
    severity: 'warn',
    onlyWhen: 'id > 1',
  };
  const { loaded, errors, tables, summary } = await runs().run(
    flowOf(IN, rule, OUT),
    '1,1,x',
    '2,1,x',
    '3,1,',
    '4,1,A@B.ORG',
  );
  expect([loaded.at(-1), errors, summary.targets.OUT.unknown]).toEqual(['4,1,A@B.ORG', ['3 V'], { V: 1 }]);
  expect(tables.E$_OUT[0].ODI_ERR_MESS).toMatch(
    /^city must be a valid email address, but is "x": [a-z].*[a-z] \(only when/,
  );
  expect(tables.STATUS_OUT[0]).toMatchObject({ DIMENSION: 'Validity', ODI_ERR_TYPE: 'W', COLUMNS: 'city' });
});
