import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test } from 'vitest';
import { commandFolder } from '../../testing/command';
import {
  AGREEING,
  comparable,
  NUMBER_KEY_FLOW,
  randomRuns,
  randomTableRuns,
  SIGNED_FLOW,
  SIGNED_LINES,
  withoutStatuses,
} from '../../testing/random-flows';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { scriptOf } from './script';

const { run, jobRunner, filesOf } = await flowHost();
const exported = (flow, files, dialect = 'duckdb') =>
  jobRunner.job('script', {}, async (job) => (await scriptOf(flow, filesOf(files), dialect, job)).text);

/** Runs a script on a DuckDB of its own. Like a shell, it goes on after an error. */
async function byItself(script, files, before = '') {
  const { path } = commandFolder({});
  for (const [name, text] of Object.entries(files)) writeFileSync(join(path, name), text);
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  await connection.run(`SET file_search_path = '${path}'; ${before}`);
  const errors = [];
  for (const statement of script.split(/(?<=;)\n(?=\n--|[A-Z]{3})/))
    await connection.run(statement).catch(({ message }) => errors.push(message));
  const rows = async (query) => (await connection.runAndReadAll(query)).getRowObjectsJS();
  const tables = {};
  for (const name of (await connection.runAndReadAll('SHOW TABLES')).getRows().map(String))
    tables[name] = await rows(`FROM "${name}"`);
  instance.closeSync();
  return { tables, errors };
}

const comparables = (tables) =>
  Object.fromEntries(
    Object.entries(tables).flatMap(([name, rows]) => (name === 'SNP_CHECK_TAB' ? [] : [[name, comparable(rows)]])),
  );

test.each([AGREEING, ...randomRuns(1, 9, 6), ...randomTableRuns(1, 5)])(
  'a script gives the tables of a run: random flow %#',
  async ({ flow, files }) => {
    const { tables, summary } = await run(flow, files['in.csv'], files);
    const alone = await byItself(await exported(flow, files), files);
    if (summary.status === 'error') expect(alone.errors[0]).toContain('so no target was changed');
    else expect(alone.errors).toEqual([]);
    expect(comparables(alone.tables)).toEqual(comparables(withoutStatuses(tables)));
    expect(await exported(flow, files, 'spark')).toContain('RENAME TO `OUT`');
  },
);

test('it compares keys as numbers where the flow does', async () => {
  const files = { 'in.csv': csv('id,boss', '1,', '01,', '2,1.0', '3,4') };
  expect((await byItself(await exported(NUMBER_KEY_FLOW, files), files)).tables.OUT).toEqual([
    { id: '2', boss: '1.0' },
  ]);
});

test("a table's values get the text that they have in a run, so that 1.0 is on a list that holds 1", async () => {
  const flow = flowOf({ ...IN, file: 'in.parquet' }, { name: 'L', kind: 'one-of', column: 'one', values: [1] }, OUT);
  const { path, sluice } = commandFolder({ 'flow.json': flow });
  const table = String.raw`SET TimeZone = 'Asia/Tokyo'; CREATE TABLE IN_source AS SELECT 1::DOUBLE AS one,
    unnest([100, '-0', -0.1, 1e-7, 0.000012, 1e20, 1.5e21, 'nan', '-inf', NULL]::DOUBLE[]) AS d, d::FLOAT AS f,
    1.50 AS price, TIMESTAMPTZ '2020-01-02 00:00:00.25+02' AS instant, '\xFF'::BLOB AS bytes, 'é'::VARCHAR AS word,
    {'a': [1, 2], 'b': NULL::VARCHAR} AS nested, ['x'] AS list;`;
  await byItself(`COPY IN_source TO '${join(path, 'in.parquet')}'`, {}, table);
  await sluice('run', 'flow.json', '--out', 'out', '--format', 'parquet');
  const ran = `CREATE TABLE ran AS FROM '${join(path, 'out/OUT.parquet')}'`;
  const { tables } = await byItself((await sluice('sql', 'flow.json')).stdout, {}, table + ran);
  expect(tables.ran).toHaveLength(10);
  expect(tables.OUT).toEqual(tables.ran);
});

test("a script from an extract with decimal commas reads a table's own numbers rightly", async () => {
  const flow = flowOf(IN, { name: 'R', kind: 'range', column: 'kg', max: 10 }, OUT);
  const script = await exported(flow, { 'in.csv': csv('id;kg', '1;2,5', ';', '2;3,25') });
  const table = 'CREATE TABLE IN_source AS SELECT 1 AS id, unnest([1.500, 10.001]) AS kg';
  expect((await byItself(script, {}, table)).tables.OUT).toEqual([{ id: '1', kg: '1,500' }]);
});

test('a script takes the mark of text from its own column, beside true numbers', async () => {
  const flow = flowOf(IN, { name: 'R', kind: 'condition', where: 'kg = typed' }, OUT);
  const script = await exported(flow, { 'in.csv': '[{"kg": 2.25, "typed": "2,25"}]' });
  const table = "CREATE TABLE IN_source AS SELECT 1.500 AS kg, unnest(['1,500', '1.500']) AS typed";
  expect((await byItself(script, {}, table)).tables.OUT).toEqual([{ kg: '1.500', typed: '1,500' }]);
});

test("no name in Spark's script holds a sign at which its shell would split it", async () => {
  const script = await exported(
    flowOf(IN, OUT),
    { 'in.csv': csv("Owner's name,a;b,x -- y,plain", '1,2,3,4') },
    'spark',
  );
  for (const name of [String.raw`Owner\'s name`, 'a;b', 'x -- y'])
    expect(script).toContain(`AS IDENTIFIER('\`${name}\`')`);
  expect(script).not.toMatch(/[^']`(Owner|a;|x -)/);
  expect(script).toContain('AS `plain`');
});

const CLEAN = { 'in.csv': csv('id,height', '1,170', '2,180') };

test('it checks later files with the rules that its own file passed, and keeps the target where one stops the load', async () => {
  const flow = flowOf(
    IN,
    { name: 'FIX', kind: 'correction', changes: [{ column: 'height', was: 'tall', to: '199' }] },
    { name: 'HEIGHT', kind: 'range', column: 'height', max: 200 },
    { name: 'SOME', kind: 'table-check', where: 'COUNT(*) >= 2' },
    OUT,
  );
  const script = await exported(flow, CLEAN);
  const later = await byItself(script, { 'in.csv': csv(' Height,id', 'tall,1', '250,2', '5,3') });
  expect(later.tables.OUT).toEqual([
    { id: '1', height: '199' },
    { id: '3', height: '5' },
  ]);
  expect(later.tables.E$_OUT).toMatchObject([{ ODI_ROW_ID: '3', ODI_CONS_NAME: 'HEIGHT' }]);
  const short = await byItself(
    script,
    { 'in.csv': csv('id,height', '1,5') },
    `CREATE TABLE "OUT" AS SELECT 'old' AS id`,
  );
  expect(short.errors[0]).toContain('COUNT(*) is 1), so no target was changed');
  expect(short.tables.OUT).toEqual([{ id: 'old' }]);
});

test('SYSDATE is the time at which the script runs', async () => {
  const flow = flowOf(
    IN,
    { name: 'D', kind: 'derive', column: 'id', value: "SYSDATE || ' ' || TO_DATE('5', 'DD')" },
    OUT,
  );
  const script = (await exported(flow, CLEAN)).replace('current_localtimestamp()', "TIMESTAMP '2031-04-02 03:04:05'");
  expect((await byItself(script, CLEAN)).tables.OUT[0].id).toBe('2031-04-02 03:04:05 2031-04-05');
});

test('it reads below title rows, and reads a table in place of an untidy file', async () => {
  const flow = flowOf(
    { ...IN, read: { headerRow: 2 } },
    { name: 'R\n; DROP', kind: 'range', column: 'height', max: 175 },
    OUT,
  );
  const titled = { 'in.csv': csv('sep=;', 'Heights', 'id;height', '1;170,5', ';', '2;180') };
  const untidy = { 'in.csv': csv('Heights', 'id,height', '1,170', '2') };
  const table = 'CREATE TABLE IN_source AS SELECT 180 AS height, 7 AS id';
  const tidy = { 'in.csv': titled['in.csv'].replace('\n;\n', '\n') };
  expect((await byItself(await exported(flow, tidy), titled)).tables.E$_OUT).toMatchObject([
    { ODI_ROW_ID: '5', id: '2' },
  ]);
  expect((await byItself(await exported(flow, untidy), {}, table)).tables.E$_OUT).toMatchObject([{ id: '7' }]);
});

const headOf = (script) => script.split('\n\n')[0];

test.each([
  ['has unreadable records', csv('id,height', '1,170', '2')],
  ['has empty rows', csv('id,height', '1,170', '', '2,180')],
  ['is not a CSV file', '[{"id": 1, "height": 170}]'],
  ['has columns without a name of their own', csv('id,id', '1,170')],
])('the script for a file that %s says at its top which table it needs, and runs on that', async (why, text) => {
  const script = await exported(flowOf(IN, OUT), { 'in.csv': text });
  const [, table, first, second] = /view named (\w+), with the rows of in.csv in the columns (\w+) and (\w+)\./.exec(
    headOf(script),
  );
  expect(headOf(script)).toContain(`cannot read that file, which ${why}`);
  expect(headOf(script)).not.toContain('folder');
  const { tables, errors } = await byItself(script, {}, `CREATE VIEW ${table} AS SELECT 1 AS ${first}, 2 AS ${second}`);
  expect([errors, tables.OUT]).toEqual([[], [{ [first]: '1', [second]: '2' }]]);
});

test('a tidy CSV is needed as a file on DuckDB, and as a table on Spark', async () => {
  expect(headOf(await exported(flowOf(IN, OUT), CLEAN))).toMatch(
    /needs:\n-- +The file in.csv, from the folder.*\n-- Run/,
  );
  expect(headOf(await exported(flowOf(IN, OUT), CLEAN, 'spark'))).toMatch(
    /needs:\n-- +A table or a view named IN_source/,
  );
});

test('the command prints a script, and refuses by node what a script cannot do', async () => {
  const service = { name: 'MAIL', kind: 'dq-service', service: 'cleanse_email', inputs: { in_email: 'id' } };
  const { sluice } = commandFolder({
    ...CLEAN,
    'plain.json': flowOf(IN, OUT),
    'service.json': flowOf(IN, service, OUT),
    'append.json': flowOf(IN, { ...OUT, mode: 'append' }),
    'spaced.json': flowOf(IN, { ...OUT, name: 'My people' }),
  });
  expect((await byItself((await sluice('sql', 'plain.json')).stdout, CLEAN)).tables.OUT).toHaveLength(2);
  const refusal = (start) => ({ exit: 2, stdout: '', stderr: expect.stringContaining(start) });
  expect(await sluice('sql', 'service.json')).toEqual(refusal('MAIL: A DQ service cannot run in a script'));
  expect(await sluice('sql', 'append.json')).toEqual(
    refusal('OUT: A target in a script can only be loaded by replace'),
  );
  expect(await sluice('sql', 'spaced.json', '--dialect', 'spark')).toEqual(
    refusal('My people: A table on Spark cannot be named'),
  );
});

test('it reads numbers with the signs of their column', async () => {
  const files = { 'in.csv': csv(...SIGNED_LINES) };
  const { tables } = await byItself(await exported(SIGNED_FLOW, files), files);
  expect(tables.OUT.map(({ off }) => off)).toEqual(['154.3125', '-0.5']);
  expect(comparables(tables)).toEqual(comparables(withoutStatuses((await run(SIGNED_FLOW, files['in.csv'])).tables)));
});

test("a target's column from nothing is empty, also where the rows have one of its name", async () => {
  const flow = flowOf(IN, {
    ...OUT,
    columns: [
      { name: 'no', from: 'id' },
      { name: 'name', from: '' },
    ],
  });
  const files = { 'in.csv': csv('id,name', '1,Ann') };
  expect((await byItself(await exported(flow, files), files)).tables.OUT).toEqual([{ no: '1', name: null }]);
});
