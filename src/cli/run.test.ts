import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandFolder } from '../testing/command';
import { csv, flowOf, IN, OUT } from '../testing/runs';

const short = { name: 'H', kind: 'condition', where: 'height <= 200' };
const job = (target = OUT, source = IN) => ({
  'flow.json': flowOf(source, short, target),
  'in.csv': csv('id,height', '1,180', '=2,250'),
});
const RUN = ['run', 'flow.json', '--out', 'out'];

test('an incremental load prints how many of its rows were new and how many changed', async () => {
  const { sluice, write } = commandFolder(job({ ...OUT, mode: 'incremental', updateKey: ['id'] }));
  expect((await sluice(...RUN)).stdout).toContain('1 passed + 1 rejected\n');
  write({ 'in.csv': csv('id,height', '1,181', '3,170', '4,160') });
  expect((await sluice(...RUN)).stdout).toContain('3 passed + 0 rejected; 2 inserted, 1 updated\n');
  expect((await sluice(...RUN)).stdout).toContain('3 passed + 0 rejected; 0 inserted, 0 updated\n');
});

test('from the second delivery on, a run prints how many errors are new, still open and fixed', async () => {
  const { sluice, write } = commandFolder(job());
  write({ 'in.csv': csv('id,height', '1,250', '2,250') });
  expect((await sluice(...RUN)).stdout).not.toContain('Errors:');
  write({ 'in.csv': csv('id,height', '2,250', '3,250', '4,250') });
  expect((await sluice(...RUN)).stdout).toContain('\n  Errors: 2 new, 1 still open, 1 fixed\n');
});

test('a run writes its tables, prints its account, and keeps the error table that it replaces', async () => {
  const { sluice, read, path } = commandFolder(job());
  expect(await sluice(...RUN)).toMatchObject({
    exit: 0,
    stderr: '',
    stdout: expect.stringContaining('OUT: 2 read = 1 passed + 1 rejected'),
  });
  expect(read('out/OUT.csv')).toBe(csv('id,height', '1,180'));
  const errors = read('out/E$_OUT.csv');
  expect(errors).toMatch(/^\uFEFFODI_ROW_ID,.*\n3,F,.*,'=2,250,Test.OUT,H,CK,\w{32},1\n$/);

  const { stdout } = await sluice(...RUN, '--json', '--format', 'xlsx');
  expect(JSON.parse(stdout)).toMatchObject({ session: 2, status: 'warning' });
  expect(read('out/history/E$_OUT.1.csv')).toBe(errors);
  expect(readdirSync(join(path, 'out'))).toEqual(
    expect.arrayContaining(['OUT.xlsx', 'E$_OUT.xlsx', 'SNP_CHECK_TAB.csv', 'summary.json']),
  );
});

test('a run that memory cannot hold says so, changes nothing, and leaves the next run free', async () => {
  const wide = { name: 'WIDE', kind: 'derive', column: 'x', value: Array(12).fill('LPAD(id, 32767)').join(' || ') };
  const { sluice, read, path } = commandFolder({
    ...job(),
    'greedy.json': flowOf({ ...IN, file: 'ids.csv' }, wide, OUT),
    'ids.csv': csv('id', ...Array(2048).keys()),
  });
  const contents = () =>
    readdirSync(join(path, 'out')).flatMap((name) => (/csv|html/.test(name) ? [name, read(`out/${name}`)] : name));
  await sluice(...RUN);
  const before = contents();
  expect(await sluice('run', 'greedy.json', '--out', 'out', '--memory', '1')).toEqual({
    exit: 1,
    stdout: '',
    stderr: expect.stringMatching(/^WIDE: There is not enough memory for this run\. .*run again\.\n$/),
  });
  expect(contents()).toEqual(before);
  expect(JSON.parse(read('out/summary.json'))).toMatchObject({
    status: 'error',
    session: 2,
    failure: expect.stringMatching(/memory/),
  });
  expect(JSON.parse((await sluice(...RUN, '--memory', '1', '--json')).stdout)).toMatchObject({ session: 3 });
}, 120_000);

test('past the limit, it says why and exits with 1', async () => {
  const { sluice } = commandFolder(job({ ...OUT, maxErrors: 0 }));
  expect(await sluice(...RUN)).toMatchObject({ exit: 1, stderr: expect.stringMatching(/^OUT: .*past its limit of 0/) });
});

test('--input reads a file from anywhere, whatever signs its name has', async () => {
  const { sluice, read } = commandFolder({
    'flows/flow.json': flowOf(IN, OUT),
    'k=v/[1]*.csv.gz': csv('a', 'x'),
    'k=v/1.csv.gz': csv('a', 'y'),
  });
  await sluice('run', 'flows/flow.json', '--out', 'out', '--input', 'IN=k=v/[1]*.csv.gz');
  expect(read('out/OUT.csv')).toBe(csv('a', 'x'));
});

test('a flow reads nothing outside its folder through a link', async () => {
  const { sluice, path } = commandFolder({ 'flows/flow.json': flowOf(IN, OUT), 'private.csv': csv('a', 'x') });
  symlinkSync(join(path, 'private.csv'), join(path, 'flows/in.csv'));
  expect(await sluice('run', 'flows/flow.json', '--out', 'out')).toMatchObject({
    exit: 2,
    stderr: expect.stringMatching(/IN: .*--input/),
  });
});

test('a run never overwrites its own source', async () => {
  const { sluice, read } = commandFolder(job({ ...OUT, name: 'in' }));
  expect(await sluice('run', 'flow.json', '--out', '.')).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('overwrite its own input'),
  });
  expect(read('in.csv')).toContain('250');
});

test.each([
  [['run', 'flow.json'], /--out/],
  [['run', 'none.json', '--out', 'out'], /no file none.json/],
  [['run', 'in.csv', '--out', 'out'], /in.csv is not valid JSON/],
  [['run', 'flow.json', '--out', 'in.csv'], /is a file, not a folder/],
  [[...RUN, '--input', 'people=in.csv'], /"people".*Use IN/],
  [[...RUN, '--format', 'pdf'], /csv, xlsx, parquet/],
  [['walk'], /unknown command/],
])('%j is refused', async (args, message) => {
  expect(await commandFolder(job()).sluice(...args)).toMatchObject({ exit: 2, stderr: expect.stringMatching(message) });
});

test('a file that --input names twice is read once', async () => {
  const { sluice } = commandFolder(job());
  const read = async (...more) => JSON.parse((await sluice(...RUN, '--json', ...more)).stdout).targets.OUT.read;
  expect(await read('--input', 'IN=in.csv', '--input', 'IN=in.csv')).toBe(await read());
});

test('check lists every problem, and writes nothing', async () => {
  const flow = flowOf(IN, { ...short, where: 'weight < 1' }, { name: 'NN', kind: 'not-null' }, OUT);
  const { sluice, path, write } = commandFolder({ ...job(), 'flow.json': flow });
  expect(await sluice('check', 'flow.json')).toMatchObject({
    exit: 2,
    stderr: expect.stringMatching(/NN: .*\nH: .*"weight"/),
  });
  write(job());
  expect(await sluice('check', 'flow.json')).toMatchObject({ exit: 0 });
  expect(readdirSync(path)).toEqual(['flow.json', 'in.csv']);
});

test('the closing table and the report tell warnings from errors', async () => {
  const low = { name: 'LOW', kind: 'range', column: 'height', max: 100, severity: 'warn' };
  const { sluice, write, read } = commandFolder({ ...job(), 'flow.json': flowOf(IN, short, low, OUT) });
  expect((await sluice(...RUN)).stdout).toMatch(/H +1 error\n +LOW +2 warnings\nDone, with errors/);
  write({ 'in.csv': csv('id,height', '1,180') });
  expect((await sluice(...RUN)).stdout).toMatch(/LOW +1 warning\n.*\nDone, with warnings/);
  expect(read('out/report.html')).toContain('Loaded, with warnings');
});
