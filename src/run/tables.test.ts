import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, OUT } from '../testing/runs';
import { OutputFolder } from '../workspace/output-folder.node';
import { analyse } from './inspection/analyse';
import { wayOf } from './inspection/row-way';
import { EarlierRuns } from './workspace/earlier';
import { readState } from './workspace/first-release';

const { run, folder, jobRunner, filesOf } = await flowHost();

const source = (name, more = {}) => ({ name, kind: 'source', file: `${name}.csv`, ...more });
const set = (more = {}) => ({ name: 'IN', kind: 'source', files: ['m*.csv'], ...more });
const by = (node, column = 'id') => ({ columns: ['id'], references: { node, columns: [column] } });
const file = (header, rows) => csv(header, ...rows.map((row) => row.join()));

const line = fc.tuple(fc.constantFrom('', 'a', 'b', 'c', 'd'), fc.constantFrom('1', '2', '9'));
const table = fc.array(line, { minLength: 1, maxLength: 6 });

test('any files are combined, looked up and reconciled as a plain reading says', async () => {
  const flow = flowOf(
    source('list'),
    source('old'),
    source('erp'),
    { name: 'SMALL', kind: 'range', column: 'v', max: 5 },
    set(),
    { name: 'ALL', kind: 'combine', from: ['IN', 'SMALL'], renames: [{ from: 'SMALL', column: 'no', to: 'id' }] },
    {
      name: 'LK',
      kind: 'lookup',
      ...by('list'),
      bring: [
        { name: 'w', from: 'v' },
        { name: 'count', total: 'COUNT(*)' },
      ],
    },
    { name: 'RC', kind: 'reconcile', ...by('old'), severity: 'warn' },
    OUT,
  );
  const property = fc.asyncProperty(table, table, table, table, table, async (m1, m2, erp, list, old) => {
    const rows = Object.entries({ m1, m2, erp }).flatMap(([name, lines]) =>
      lines.map(([id, v], i) => ({ id, v, name, at: `${name}.csv:${i + 2}` })),
    );
    const matches = (others, { id }) => others.filter(([key]) => key && key === id).map(([, v]) => v);
    const small = rows.filter(({ name, v }) => name !== 'erp' || v !== '9');
    const found = small.filter((row) => !row.id || new Set(matches(list, row)).size === 1);
    const errorOf = (row) => {
      if (!found.includes(row)) return `${row.at} ${small.includes(row) ? 'LK' : 'SMALL'}`;
      return matches(old, row).join() === row.v ? [] : `${row.at} RC`;
    };
    const extra = new Set(old.map(([id]) => id).filter((id) => id && !found.some((row) => row.id === id)));

    const result = await run(flow, '', {
      'm2.csv': file(
        'V,ID',
        m2.map((cells) => cells.toReversed()),
      ),
      'm1.csv': file('id,v', m1),
      'erp.csv': file('no,v', erp),
      'list.csv': file('id,v', list),
      'old.csv': file('id,v', old),
    });
    expect(result.loaded).toEqual(
      found.map((row) => [row.id, row.v, matches(list, row)[0], matches(list, row).length].join()),
    );
    expect(result.errors.filter((error) => error !== ' RC')).toEqual(rows.flatMap(errorOf));
    expect(result.errors.filter((error) => error === ' RC')).toHaveLength(extra.size);
    expect(result.summary.targets.OUT).toMatchObject({
      read: rows.length,
      added: 0,
      passed: found.length,
      rejected: rows.length - found.length,
    });
  });
  await fc.assert(property, { seed: 17, numRuns: 25 });
});

test('each file has its own spelling, and the column goes on in one', async () => {
  const { loaded } = await run(flowOf(set(), OUT), '', {
    'm1.csv': csv('id;kg;day', '1;1.234,5;31.01.2026'),
    'm2.csv': csv('id,kg,day', '2,"1,234.5",02/28/2026'),
  });
  expect(loaded).toEqual(['1,1234.5,2026-01-31', '2,1234.5,2026-02-28']);
});

test('a file with other columns is refused by name, and so is a pattern that finds nothing', async () => {
  const files = { 'm1.csv': csv('id,kg', '1,2'), 'm2.csv': csv('id,lb', '1,2') };
  await expect(run(flowOf(set(), OUT), '', files)).rejects.toThrow('m2.csv has other columns than m1.csv');
  await expect(run(flowOf(set({ files: ['x*.csv'] }), OUT), '', files)).rejects.toThrow('x*.csv');
});

const APPEND = flowOf(set(), { name: 'H', kind: 'range', column: 'v', max: 5 }, { ...OUT, mode: 'append' });
const months = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`m${i + 1}.csv`, csv('id,v', `${i + 1},1`, `x${i},9`)]));

test('a growing folder is appended file by file, also after an undo', async () => {
  const out = folder();
  await out.run(APPEND, months(1));
  const second = await out.run(APPEND, months(3));
  expect(second.summary.targets.OUT).toMatchObject({ read: 4, skippedFiles: ['m1.csv'] });
  expect(second.errors).toEqual(['m2.csv:3 H', 'm3.csv:3 H']);
  await expect(out.run(APPEND, months(3))).rejects.toThrow('are in OUT already');
  await out.undo();
  expect((await out.run(APPEND, months(4))).loaded).toEqual(['1,1', '2,1', '3,1', '4,1']);
});

test('with no new file, a draft counts the files of the last load', async () => {
  const out = folder();
  await out.run(APPEND, months(1));
  await out.run(APPEND, months(3));
  const readBy = (files) =>
    OutputFolder.hold(out.path, {}, async (workspace) => {
      const earlier = new EarlierRuns(workspace, await readState(workspace), APPEND.name, APPEND);
      const { accounts } = await jobRunner.job('draft', {}, (job) =>
        analyse(APPEND, earlier.files(filesOf(files)), job),
      );
      return accounts.OUT.read;
    });
  expect([await readBy(months(3)), await readBy(months(4))]).toEqual([4, 2]);
});

const TWO = flowOf(
  source('crm'),
  { name: 'NN', kind: 'not-null', columns: ['id'] },
  source('erp'),
  { name: 'ALL', kind: 'combine', from: ['NN', 'erp'] },
  { name: 'H', kind: 'range', column: 'v', max: 5 },
  OUT,
);

test('a row is followed along its own branch alone', async () => {
  const { counts } = await run(TWO, '', { 'crm.csv': csv('id,v', ',1'), 'erp.csv': csv('id,v', '1,9') });
  const way = (node, from) =>
    wayOf(TWO, 'OUT', counts, [{ node, type: 'F', message: '', file: from }]).map(
      (step) => `${step.node.name} ${step.outcome}`,
    );
  expect(way('H', 'erp.csv')).toEqual(['erp passed', 'ALL passed', 'H rejected', 'OUT unreached']);
  expect(way('NN', 'crm.csv')).toEqual(['crm passed', 'NN rejected', 'ALL unreached', 'H unreached', 'OUT unreached']);
  expect(way('H', 'recycled')).toEqual(['ALL passed', 'H rejected', 'OUT unreached']);
});

test('each of many small files keeps its own spelling, though they are asked about it together', async () => {
  const numbers = Array.from({ length: 60 }, (_, i) => i + 10);
  const textOf = (i) =>
    [csv('v,day', `${i}.5,01/13/2026`), csv('day;v', `13.01.2026;1.0${i},5`), csv('v,day', `${i},2026-01-13`)][i % 3];
  const files = Object.fromEntries(numbers.map((i) => [`m${i}.csv`, textOf(i)]));
  const { tables } = await folder().run(flowOf(set(), OUT), files);
  expect(tables.OUT).toEqual(numbers.map((i) => ({ v: [`${i}.5`, `10${i}.5`, `${i}`][i % 3], day: '2026-01-13' })));
});

test('under append, a reconciliation does not miss the keys that earlier runs loaded', async () => {
  const flow = flowOf(
    source('ledger'),
    set(),
    { name: 'RC', kind: 'reconcile', ...by('ledger') },
    { ...OUT, mode: 'append', columns: [{ name: 'no', from: 'id' }] },
  );
  const [out, files] = [folder(), { 'ledger.csv': csv('id', '1', '2', '3', '4') }];
  const lacking = [];
  for (const month of [1, 2, 3]) {
    files[`m${month}.csv`] = csv('id', `${month}`);
    lacking.push((await out.run(flow, files)).tables.E$_OUT.map(({ id }) => id).join());
  }
  expect(lacking).toEqual(['2,3,4', '3,4', '4']);
});
