import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sql } from '../../database/sql';
import { alwaysReplacing, asEarlier, fixesIn, withChanges, withoutFixes } from '../../flow/corrections';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { draftEvaluation } from '../inspection/analyse';
import { failuresOf, forecast, pendingCells } from './failures';
import { chosenRows, failingRows, valueGroups } from './listing';
import { tieToRows } from './tie';
import { tryValue } from './trial';

const host = await flowHost();
const KEY = { name: 'UK', kind: 'unique-key', columns: ['id'] };
const TALL = { name: 'TALL', kind: 'range', column: 'height', max: 200 };
const FLOW = flowOf(IN, KEY, TALL, OUT);
const PEOPLE = csv(
  'id,name,mail,height',
  '1,Ann,a@x,999',
  '2,Bo,b@x,999',
  '2,Cy,c@x,999',
  ',Di,d@x,1750',
  '5,Ed,e@x,170',
);

function mend<T>(flow, input, work: (failures, now, pending) => Promise<T>, checked = flow, others = {}) {
  const files = host.filesOf({ 'in.csv': input, ...others });
  return host.jobRunner.job('mend', {}, async (job) => {
    const failures = await failuresOf('OUT', draftEvaluation(checked, files, job));
    const now = draftEvaluation(flow, files, job);
    return work(failures, now, await pendingCells(failures, now));
  });
}

async function fix(flow, input, rows: number[], column, to, at = 'TALL') {
  const edits = rows.map((n) => ({ at, n, column, to }));
  const { placed, twins } = await mend(flow, input, (_, now) => tieToRows('OUT', edits, now));
  return {
    flow: withChanges(flow, placed),
    rows: placed.flatMap(({ changes }) => changes.map(({ row }) => row)),
    twins,
  };
}

test('a fix goes by the key, and by telling cells where the key is repeated, empty or being fixed', async () => {
  expect((await fix(FLOW, PEOPLE, [2, 3, 5], 'height', '180')).rows).toEqual([
    { id: '1' },
    { id: '2', name: 'Bo', mail: 'b@x' },
    { id: '', name: 'Di', mail: 'd@x' },
  ]);
  expect((await fix(FLOW, PEOPLE, [2], 'id', '9')).rows).toEqual([{ name: 'Ann', mail: 'a@x' }]);
});

test('a fix is replayed on its row in a later file, and on no other', async () => {
  const { flow } = await fix(FLOW, PEOPLE, [2], 'height', '180');
  const later = await host.run(flow, csv('id,name,mail,height', '7,Flo,f@x,999', '1,Ann Lee,a@y,999'));
  expect([later.loaded, later.errors]).toEqual([['1,Ann Lee,a@y,180'], ['2 TALL']]);
});

test('whatever the rows, exactly the chosen ones change, but for those with a twin that was not chosen', async () => {
  const cell = fc.constantFrom('', ' ', 'a', 'b', "o'c");
  const line = fc.tuple(cell, cell, cell, fc.constantFrom('300', '400'), fc.boolean());
  const property = fc.asyncProperty(fc.array(line, { minLength: 1, maxLength: 7 }), async (lines) => {
    const texts = lines.map((cells) => cells.slice(0, 4).join(','));
    const input = csv('id,name,mail,height', ...texts);
    const chosen = lines.flatMap((cells, i) => (cells[4] ? i + 2 : []));
    const hasTwin = (n) => texts.some((text, i) => text === texts[n - 2] && !chosen.includes(i + 2));
    const { flow, twins } = await fix(FLOW, input, chosen, 'height', '1');
    const changed = ((await host.run(flow, input)).tables.CHANGES_FIX ?? []).map((row) => Number(row.ODI_ROW_ID));
    expect([changed, twins]).toEqual([chosen.filter((n) => !hasTwin(n)), chosen.filter(hasTwin)]);
  });
  await fc.assert(property, { seed: 4, numRuns: 15 });
}, 60_000);

test('a cell that is fixed again gets the newer value, and can be put back', async () => {
  const once = (await fix(FLOW, PEOPLE, [2], 'height', '888')).flow;
  const twice = (await fix(once, PEOPLE, [2], 'height', '188')).flow;
  expect(fixesIn(twice.nodes)).toMatchObject([{ was: '999', to: '188', changes: [{ row: { id: '1' } }] }]);
  const always = alwaysReplacing(once, 'TALL', { column: 'height', was: '888', to: '177' });
  expect((await host.run(always, PEOPLE)).loaded).toContain('1,Ann,a@x,177');
  expect(asEarlier(always, once, 'TALL', 'height', '888')).toEqual(once);
  expect(withoutFixes(twice, fixesIn(twice.nodes))).toEqual(FLOW);
});

test('a derived column is mended after it is derived', async () => {
  const flow = flowOf(IN, { name: 'D', kind: 'derive', column: 'height', value: 'cm * 10' }, TALL, OUT);
  const input = csv('id,cm', '1,99', '2,99');
  const fixed = (await fix(flow, input, [3], 'height', '170')).flow;
  expect((await host.run(fixed, input)).loaded).toEqual(['2,99,170']);
});

test('values are grouped, with the fixes since the last check and what they will do', async () => {
  const { flow } = await fix(FLOW, PEOPLE, [2, 3], 'height', '180');
  await mend(
    flow,
    PEOPLE,
    async (failures, now, pending) => {
      expect(await valueGroups(failures, pending, { rule: 'TALL' }, 9)).toMatchObject({
        groups: [
          { columns: ['height'], cells: ['999'], rows: 3, corrected: 2, correctedTo: ['180'] },
          { cells: ['1750'], rows: 1, corrected: 0, correctedTo: [] },
        ],
        rows: 4,
        corrected: 2,
      });
      const value = { rule: 'TALL', columns: ['height'], cells: ['999'] };
      const { rows, total } = await failingRows(failures, pending, { value, search: 'BO' }, 9);
      expect([total, rows[0]?.pending, rows[0]?.errors.map(({ columns }) => columns)]).toEqual([
        1,
        { 3: '180' },
        [[0], [3]],
      ]);
      const left = chosenRows(failures, pending, { value }, {});
      expect(await now.job.db.rows(sql`SELECT n::INTEGER AS n FROM (${left})`)).toEqual([{ n: 4 }]);
      expect(await forecast(failures, now)).toEqual({ corrected: 2, rejected: 1, isPartial: false });
    },
    FLOW,
  );
});

test('a new value is tried against its rule and the others', () =>
  mend(FLOW, PEOPLE, async (failures, _, pending) => {
    const tried = (rows, rule, column, to) =>
      tryValue(failures, pending, sql`SELECT unnest([${sql.join(rows)}])`, { rule, column, was: '999', to });
    const others = [{ rule: 'UK', rows: 1, first: '3' }];
    expect(await tried([2, 3], 'TALL', 'height', '180')).toEqual({ rows: 2, holders: 3, failing: 0, others });
    expect((await tried([2, 3], 'TALL', 'height', 'tall')).failing).toBe(2);
    expect((await tried([3], 'UK', 'id', '5')).failing).toBe(1);
    expect(await tried([3], 'UK', 'id', '6')).toMatchObject({ failing: 0, others: [{ rule: 'TALL' }] });
  }));

test.each([
  ['height', '180', { rule: 'UK', column: 'id', was: '2', to: '6' }],
  ['id', '6', { rule: 'TALL', column: 'height', was: '999', to: '180' }],
])('a trial allows for a fix of the same row, in %s, that is not checked yet', async (column, to, value) => {
  const { flow } = await fix(FLOW, PEOPLE, [3], column, to);
  const trial = await mend(
    flow,
    PEOPLE,
    (failures, _, pending) => tryValue(failures, pending, sql`SELECT 3`, value),
    FLOW,
  );
  expect(trial).toMatchObject({ failing: 0, others: [] });
});

test('the nearest valid value is offered only where one is really near', async () => {
  const valid = ['Germany', 'Austria', 'Iran', 'Iraq', 'DE', 'A1001'];
  const input = csv('land', 'Germny', 'Germnay', ' de', 'DK', 'Irak', 'A1002', 'Australia', 'Spain');
  const parent = { name: 'LANDS', kind: 'source', file: 'lands.csv' };
  const rules = [
    { name: 'R', kind: 'one-of', column: 'land', values: valid },
    { name: 'R', kind: 'foreign-key', columns: ['land'], references: { node: 'LANDS', columns: ['name'] } },
  ];
  for (const flow of rules.map((rule) => flowOf(parent, IN, rule, OUT))) {
    const lands = { 'lands.csv': csv('name', ...valid) };
    const { groups } = await mend(
      flow,
      input,
      (failures, _, pending) => valueGroups(failures, pending, {}, 9),
      flow,
      lands,
    );
    expect(groups.map(({ nearest }) => nearest ?? '')).toEqual(['Germany', 'Germany', 'DE', '', '', '', '', '']);
  }
});
