import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  watch,
} from 'node:fs';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bin } from '../../package.json';
import { commandFolder } from '../testing/command';
import { csv, flowOf, IN, OUT } from '../testing/runs';

const ONCE = ['run', 'flow.json', '--out', 'out'];
const RUN = [...ONCE, '--append-again'];
const appending = { ...OUT, mode: 'append' };
const rows = (count) => Array.from({ length: count }, (_, i) => `${i},row ${i}\n`).join('');

test(
  'a run that is killed at any moment leaves each target as it was or wholly new',
  { timeout: 180_000 },
  async () => {
    const body = rows(40_000);
    const flow = flowOf(IN, appending, { ...appending, name: 'COPY', from: 'IN' });
    const { sluice, read, path } = commandFolder({ 'flow.json': flow, 'in.csv': `id,text\n${body}` });
    const loadsIn = (name) => {
      const text = read(`out/${name}.csv`);
      const loads = Math.round(text.length / body.length);
      expect(text === `id,text\n${body.repeat(loads)}`).toBe(true);
      return loads;
    };
    const started = performance.now();
    await sluice(...RUN);
    const duration = performance.now() - started;

    let killed = 0;
    for (const share of [
      ...fc.sample(fc.integer({ min: 40, max: 110 }), { seed: 5, numRuns: 8 }),
      undefined,
      undefined,
    ]) {
      const before = Math.max(loadsIn('OUT'), loadsIn('COPY'));
      const running = sluice(...RUN);
      const kill = () => running.child.kill('SIGKILL');
      // Without a share, the moment is the one between two targets.
      const timer = share && setTimeout(kill, (duration * share) / 100);
      const watcher = watch(join(path, 'out'), (_, name) => !share && name === 'OUT.csv' && kill());
      if ((await running).exit === null) killed += 1;
      clearTimeout(timer);
      watcher.close();
      for (const name of ['OUT', 'COPY']) expect(loadsIn(name)).toBeGreaterThanOrEqual(before - 1);
    }
    expect(killed).toBeGreaterThan(0);
    expect((await sluice(...RUN)).exit).toBe(0);
    expect(loadsIn('COPY')).toBe(loadsIn('OUT'));
    expect(readdirSync(join(path, 'out'), { recursive: true }).filter((name) => /\.sluice-|run-/.test(name))).toEqual(
      [],
    );
  },
);

test('the next run finishes the moves of a run of version 0.1.0 that died among them', async () => {
  const dead = `out/.sluice/run-4194000-1-0123abcd-${encodeURIComponent(hostname())}`;
  const { sluice, read } = commandFolder({
    'flow.json': flowOf(IN, appending),
    'in.csv': csv('id', '3'),
    'out/OUT.csv': csv('id', '1'),
    [`${dead}/new`]: csv('id', '1', '2'),
    [`${dead}/journal.json`]: {
      version: 1,
      moves: [
        { file: 'moved', to: 'E$_OUT.csv' },
        { file: 'new', to: 'OUT.csv' },
      ],
    },
  });
  await sluice(...RUN);
  expect(read('out/OUT.csv')).toBe(csv('id', '1', '2', '3'));
});

test('runs into one folder never interleave', async () => {
  const { sluice, read } = commandFolder({ 'flow.json': flowOf(IN, appending), 'in.csv': `id,text\n${rows(20_000)}` });
  const ends = await Promise.all([sluice(...RUN), sluice(...RUN), sluice(...RUN)]);
  const loads = ends.filter(({ exit }) => exit === 0).length;
  expect(ends.filter(({ exit }) => exit !== 0).every(({ stderr }) => stderr.includes('Another run is using out'))).toBe(
    true,
  );
  expect(read('out/OUT.csv') === `id,text\n${rows(20_000).repeat(loads)}`).toBe(true);
  expect(JSON.parse(read('out/summary.json')).session).toBe(loads);
});

const short = { name: 'H', kind: 'range', column: 'height', max: 200 };
const people = (...lines) => ({ 'in.csv': csv('id,height', ...lines) });

/** A folder after one run that appended the row 1, and rejected the row 9. */
async function afterOneRun(target = appending) {
  const folder = commandFolder({ 'flow.json': flowOf(IN, short, target), ...people('1,170', '9,250') });
  await folder.sluice(...ONCE);
  const deliver = (line, ...args) => (folder.write(people(line)), folder.sluice(...ONCE, ...args));
  const ids = (name = 'out/OUT.csv') => folder.read(name).match(/^\d+/gm)?.join(' ');
  return { ...folder, deliver, ids, at: (name) => join(folder.path, name) };
}

describe('a folder of version 0.1.0', () => {
  const fixture = (name, path) =>
    cpSync(fileURLToPath(new URL(`fixtures/${name}`, import.meta.url)), path, { recursive: true });

  test('is appended to and recycled', async () => {
    const flow = flowOf(IN, { ...appending, updateKey: ['id'], recycleErrors: true });
    const { sluice, read, path } = commandFolder({ 'flow.json': { ...flow, name: 'Test' }, ...people('3,170') });
    fixture('output-version-1', join(path, 'out'));
    await sluice(...ONCE);
    expect(read('out/OUT.csv')).toBe(csv('id,height', '1,180', '3,170', '=2,250'));
    expect(JSON.parse(read('out/summary.json')).session).toBe(2);
  });

  test('keeps its history and its waiting rows over a refusal and a stop, and no losing copy gets in', async () => {
    const { sluice, read, write, path } = commandFolder({});
    fixture('output-version-1-recycling', path);
    const args = [...ONCE, '--format', 'xlsx', '--junit'];
    expect((await sluice(...args)).stderr).toMatch(/no file .*in\.csv/);
    write({
      ...people('7,900', '8,900', '9,900', '10,900'),
      'out/E$_OUT.csv': read('out/E$_OUT.csv').replace(',3,250,', ',3,150,'),
    });
    expect(await sluice(...args)).toMatchObject({
      exit: 1,
      stderr: expect.stringMatching(/only E\$_OUT\.csv was read/),
    });
    write(people('6,160'));
    expect((await sluice(...args)).exit).toBe(0);
    expect(read('out/OUT.csv')).toBe(csv('id,height', '1,180', '2,170', '4,165', '6,160', '3,150'));
    expect(read('out/E$_OUT.csv').match(/,\d+,\d+,Months/g)).toEqual([',5,260,Months', ',2,199,Months']);
    expect(readdirSync(join(path, 'out/history')).filter((name) => name.endsWith('.csv'))).toEqual(
      [1, 2, 3].map((run) => `E$_OUT.${run}.csv`),
    );
    expect(read('out/report.html')).toContain('Last 3 deliveries');
  });

  test('does not load a run that had said it failed', async () => {
    const dead = `out/.sluice/run-4194000-0-0123abcd-${encodeURIComponent(hostname())}`;
    const moves = [
      { file: 'copy', to: 'history/E$_OUT.1.csv' },
      { file: 'new', to: 'OUT.csv' },
    ];
    const { sluice, read } = commandFolder({
      'flow.json': flowOf(IN, appending),
      'in.csv': csv('id', '2'),
      'out/OUT.csv': csv('id', '1'),
      [`${dead}/copy`]: '',
      [`${dead}/new`]: csv('id', '1', '2'),
      [`${dead}/journal.json`]: { version: 1, moves },
    });
    await sluice(...ONCE);
    expect(read('out/OUT.csv')).toBe(csv('id', '1', '2'));
  });
});

describe('a run that is killed while it commits', () => {
  test('is finished by the next, which says so', async () => {
    const { killed, write, deliver, ids } = await afterOneRun();
    write(people('2,170'));
    await killed('out/OUT.csv', ...ONCE);
    expect((await deliver('3,170')).stderr).toMatch(/Run 2 was cut short.* finished/);
    expect(ids()).toBe('1 2 3');
  });

  test.each([
    ['before', 'out/OUT.csv', '1 5 3', /taken back, and needs repeating/],
    ['after', 'out/summary.json', '1 2 5 3', /finished/],
  ])('keeps a row that a person adds, if it died %s the target was replaced', async (_, at, expected, note) => {
    const folder = await afterOneRun();
    folder.write(people('2,170'));
    await folder.killed(at, ...ONCE);
    appendFileSync(folder.at('out/OUT.csv'), '5,150\n');
    expect((await folder.deliver('3,170')).stderr).toMatch(note);
    expect(folder.ids()).toBe(expected);
  });

  test('under another hostname holds the folder only until its claim lapses', async () => {
    const { killed, write, deliver, ids, at } = await afterOneRun();
    write(people('2,170'));
    await killed('out/summary.json', ...ONCE);
    const [claim] = readdirSync(at('out/.sluice')).filter((name) => name.startsWith('run-'));
    const foreign = at(`out/.sluice/${claim}-container`);
    renameSync(at(`out/.sluice/${claim}`), foreign);

    const pulse = setInterval(() => utimesSync(foreign, new Date(), new Date()), 200);
    const refused = await deliver('3,170').finally(() => clearInterval(pulse));
    expect([refused.exit, refused.stderr]).toEqual([2, expect.stringMatching(/^Another run is using out\. Wait/)]);
    expect(refused.stderr).not.toMatch(/delete/);
    utimesSync(foreign, new Date(Date.now() - 12_000), new Date(Date.now() - 12_000));
    expect((await deliver('3,170')).exit).toBe(0);
    expect(ids()).toBe('1 2 3');
  });
});

describe('a run that fails', () => {
  test('as it commits is never loaded later', async () => {
    const { deliver, ids, read, at } = await afterOneRun();
    // Permissions do not stop an administrator, but a folder in a file's place stops anyone.
    mkdirSync(at('out/history/summary.1.json/in the way'), { recursive: true });
    expect((await deliver('2,170')).exit).toBe(2);
    expect([ids(), JSON.parse(read('out/summary.json')).status]).toEqual(['1', 'error']);
    rmSync(at('out/history'), { recursive: true });
    await deliver('2,170');
    expect(ids()).toBe('1 2');
  });

  test('names a file that is called history', async () => {
    const { deliver, write } = await afterOneRun();
    write({ 'out/history': 'mine' });
    expect(await deliver('2,170')).toMatchObject({ exit: 2, stderr: expect.stringMatching(/history is not a folder/) });
  });

  test.each([appending, OUT])('names a limit on the size of files, by $mode', async (target) => {
    const { write, ids, path } = await afterOneRun(target);
    write(people(Array.from({ length: 100_000 }, (_, i) => `${i},170`).join('\n')));
    const limited = ['-c', 'ulimit -f 500; exec "$@"', 'sh', process.execPath, resolve(bin.sluice), ...ONCE];
    expect(() => execFileSync('sh', limited, { cwd: path, stdio: 'pipe' })).toThrow(/larger than a file may be/);
    expect(ids()).toBe('1');
  });

  test('or is refused leaves no success, also where its flow cannot be read, and costs the trend nothing', async () => {
    const { sluice, deliver, read, write } = await afterOneRun();
    const flow = read('flow.json');
    write({ 'other.json': '{', 'flow.json': '{' });
    await sluice('run', 'other.json', '--out', 'out');
    expect(JSON.parse(read('out/summary.json')).status).toBe('warning');
    await sluice(...ONCE, '--junit');
    expect(JSON.parse(read('out/summary.json'))).toMatchObject({
      flow: 'Test',
      status: 'error',
      failure: expect.stringMatching(/not valid JSON/),
    });
    expect(read('out/junit.xml')).toMatch(/<failure message="flow\.json is not valid JSON/);
    write({ 'flow.json': flow });
    expect((await deliver('2,170', '--junit')).exit).toBe(0);
    expect(JSON.parse(read('out/history/summary.1.json')).status).toBe('warning');
  });
});

describe('a target that is a link', () => {
  test('stays one, through a load and an undo', async () => {
    const { deliver, sluice, ids, at } = await afterOneRun();
    renameSync(at('out/OUT.csv'), at('real.csv'));
    symlinkSync('../real.csv', at('out/OUT.csv'));
    chmodSync(at('real.csv'), 0o640);
    await deliver('2,170');
    expect([ids('real.csv'), statSync(at('real.csv')).mode & 0o777]).toEqual(['1 2', 0o640]);
    await sluice('undo', 'out');
    expect([ids('real.csv'), lstatSync(at('out/OUT.csv')).isSymbolicLink()]).toEqual(['1', true]);
  });

  test.each([
    [appending, 2, /link to .*real\.csv, which is not there/],
    [OUT, 0, /^$/],
  ])('to nothing is never appended to, but is replaced', async (target, exit, message) => {
    const { deliver, at } = await afterOneRun(target);
    rmSync(at('out/OUT.csv'));
    symlinkSync('../real.csv', at('out/OUT.csv'));
    expect(await deliver('2,170')).toMatchObject({ exit, stderr: expect.stringMatching(message) });
    expect(lstatSync(at('out/OUT.csv')).isSymbolicLink()).toBe(true);
  });
});

test('the ledger is no more open to others than its error table', async () => {
  const { deliver, at } = await afterOneRun();
  chmodSync(at('out/E$_OUT.csv'), 0o600);
  await deliver('2,270');
  for (const name of ['errors', 'written'])
    expect(statSync(at(`out/.sluice/ledgers/1/${name}.csv`)).mode & 0o777).toBe(0o600);
});

test.each([['summary.json'], ['summary.json', '.sluice']])(
  'without %s %s no archived error table is overwritten',
  async (...gone) => {
    const { deliver, read, at } = await afterOneRun();
    await deliver('2,260');
    for (const name of gone) rmSync(at(`out/${name}`), { recursive: true });
    expect((await deliver('3,270')).exit).toBe(0);
    expect(
      ['history/E$_OUT.1', 'history/E$_OUT.2', 'E$_OUT'].map((name) =>
        /,(2\d0),Test.*,(\d)\n/
          .exec(read(`out/${name}.csv`))
          ?.slice(1)
          .join(),
      ),
    ).toEqual(['250,1', '260,2', '270,3']);
  },
);

describe('what is in the way', () => {
  test("is the flow's own source, even where --input stands in for it", async () => {
    const { sluice, read, write } = commandFolder({ 'CUSTOMERS.csv': csv('id', '1', '2'), 'feb.csv': csv('id', '3') });
    write({ 'f.json': (await sluice('suggest', 'CUSTOMERS.csv')).stdout });
    const { exit, stderr } = await sluice('run', 'f.json', '--out', '.', '--input', 'customers=feb.csv', '--take-over');
    expect([exit, stderr, read('CUSTOMERS.csv')]).toEqual([
      2,
      expect.stringMatching(/its own input/),
      csv('id', '1', '2'),
    ]);
  });

  test.each([
    ['OUT.csv', /OUT\.csv, but it was changed after/],
    ['junit.xml', /junit\.xml, but Sluice did not write it/],
    ['OUT.xlsx', /OUT\.xlsx, but Sluice did not write it/],
  ])("is a person's %s, which an undo brings back after --take-over", async (name, message) => {
    const { deliver, sluice, read, write } = await afterOneRun(OUT);
    write({ [`out/${name}`]: 'mine' });
    const args = ['--junit', '--format', 'xlsx'];
    expect(await deliver('2,170', ...args)).toMatchObject({ exit: 2, stderr: expect.stringMatching(message) });
    expect((await deliver('2,170', ...args, '--take-over')).exit).toBe(0);
    await sluice('undo', 'out');
    expect(read(`out/${name}`)).toBe('mine');
  });

  test('is not another flow with other targets', async () => {
    const { sluice, deliver, write, ids } = await afterOneRun();
    write({ 'other.json': { ...flowOf(IN, { ...OUT, name: 'COPY' }), name: 'Other' } });
    expect((await sluice('run', 'other.json', '--out', 'out')).exit).toBe(0);
    await deliver('2,170');
    expect([ids(), ids('out/COPY.csv')]).toEqual(['1 2', '1 9']);
  });
});

describe('sluice undo', () => {
  test('names what goes, puts all back, and lets the delivery come again', async () => {
    const { sluice, deliver, read, ids } = await afterOneRun();
    const files = () =>
      ['OUT.csv', 'E$_OUT.csv', 'SNP_CHECK_TAB.csv', 'summary.json', 'report.html'].map((name) => read(`out/${name}`));
    const before = files();
    await deliver('2,170');
    expect((await sluice('undo', 'out')).stdout).toMatch(
      /^OUT loses the 1 row that it loaded from in\.csv\.\nRun 2 is undone/,
    );
    expect([files(), JSON.parse(read('out/history/summary.2.json')).undone]).toEqual([before, true]);
    expect(await sluice('undo', 'out')).toMatchObject({ exit: 2, stderr: expect.stringMatching(/no load to undo/) });
    expect(JSON.parse((await deliver('2,170', '--json')).stdout).session).toBe(3);
    expect(ids()).toBe('1 2');
  });

  test('after a stopped run wants to be told which load is meant', async () => {
    const { sluice, deliver, ids } = await afterOneRun({ ...appending, maxErrors: 1 });
    await deliver('2,170');
    await deliver('3,300\n4,300');
    expect((await sluice('undo', 'out')).stderr).toMatch(
      /Run 3 is not the last load; run 2 is\..* 1 row .*in\.csv.*--run 2/,
    );
    expect(ids()).toBe('1 2');
    await sluice('undo', 'out', '--run', '2');
    expect(ids()).toBe('1');
  });

  test('loses no row that a person added after the load', async () => {
    const { sluice, deliver, ids, at } = await afterOneRun();
    await deliver('2,170');
    appendFileSync(at('out/OUT.csv'), '5,150\n');
    expect([(await sluice('undo', 'out')).exit, ids()]).toEqual([2, '1 2 5']);
  });
});
