import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';

const { run, folder } = await flowHost();
const KEY = { name: 'PK', kind: 'unique-key', columns: ['id'], primary: true };
const FILLED = { name: 'FILLED', kind: 'not-null', columns: ['name', 'land'], owner: 'HR' };
const HEIGHT = { name: 'HEIGHT', kind: 'range', column: 'height', max: 200, owner: 'HR' };
const LAND = { name: 'LAND', kind: 'one-of', column: 'land', values: ['DE'], owner: 'Sales', severity: 'warn' };
const FIX = { name: 'FIX', kind: 'correction', changes: [{ column: 'land', was: 'D', to: 'DE' }] };
const people = (...lines) => csv('id,name,land,height', ...lines);
const failedBy = ({ failedBy: all }) =>
  Object.fromEntries(Object.entries(all).map(([grouping, counts]) => [grouping, Object.fromEntries(counts)]));

test('a row counts once for each owner, dimension and rule, and a corrected one only if it passes', async () => {
  const rows = people('1,A,DE,180', '2,,,250', '3,C,XX,250', '4,D,XX,180', '5,E,D,180', '6,F,D,250', '7,G,DE,1,2');
  const { OUT: quality } = (await run(flowOf(IN, FIX, FILLED, HEIGHT, LAND, OUT), rows)).quality;
  expect(quality).toMatchObject({ rows: 7, failed: 5, mended: 1, mendedBy: [{ column: 'land', rows: 1 }] });
  expect(failedBy(quality)).toEqual({
    owner: { HR: 3, Sales: 2, '': 1 },
    dimension: { Completeness: 1, Validity: 5 },
    rule: { FILLED: 1, HEIGHT: 3, LAND: 2, IN: 1 },
  });
  expect(quality.rules.map(({ rule, new: errors }) => `${rule} ${errors}`)).toEqual([
    'IN 1',
    'FILLED 2',
    'HEIGHT 3',
    'LAND 2',
  ]);
});

test('a filtered row counts neither way, and an accepted error is no failure', async () => {
  const accepted = [{ row: { id: '3' }, reason: 'Measured twice' }];
  const flow = flowOf(IN, FIX, LAND, { name: 'F', kind: 'filter', where: 'id > 2' }, { ...HEIGHT, accepted }, OUT);
  const { quality } = await run(flow, people('1,A,XX,180', '2,B,D,180', '3,C,DE,250', '4,D,XX,180'));
  expect(quality.OUT).toMatchObject({ rows: 2, failed: 1, mended: 0 });
});

test('a correction before a combine is known by its own file', async () => {
  const other = { name: 'MORE', kind: 'source', file: 'more.csv' };
  const flow = flowOf(IN, other, FIX, { name: 'ALL', kind: 'combine', from: ['IN', 'FIX'] }, HEIGHT, OUT);
  const { quality } = await run(flow, people('1,A,DE,250'), { 'more.csv': people('2,B,D,180') });
  expect(quality.OUT).toMatchObject({ rows: 2, failed: 1, mended: 1 });
});

test('a row that was edited in E$ did not pass as delivered, and the oldest errors come first', async () => {
  const out = folder();
  const flow = flowOf(IN, KEY, HEIGHT, { ...OUT, mode: 'incremental', recycleErrors: true });
  await out.run(flow, { 'in.csv': people('1,A,DE,251', '2,B,DE,252') });
  await out.run(flow, { 'in.csv': people('0,Z,DE,253', '3,C,DE,254') });
  await out.edit('E$_OUT', (text) => text.replace(',DE,251', ',DE,151'));
  const { OUT: quality } = (await out.run(flow, { 'in.csv': people('4,D,DE,180') })).quality;
  expect(quality).toMatchObject({ rows: 5, failed: 3, mended: 1, mendedBy: [{ column: null, rows: 1 }] });
  expect(quality.ages).toEqual([3, 0, 0, 0]);
  expect(quality.oldest.map(({ record }) => record)).toEqual(['id 2', 'id 0']);
});
