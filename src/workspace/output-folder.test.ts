import { cpSync, existsSync, watch } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandFolder } from '../testing/command';
import { csv, flowOf, IN, OUT } from '../testing/runs';

const RUN = ['run', 'flow.json', '--out', 'out'];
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
    expect(existsSync(join(path, 'out/.sluice'))).toBe(false);
  },
);

test('the next run finishes the moves of one that died among them', async () => {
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

test('an output folder of version 1 is appended to and recycled', async () => {
  const flow = flowOf(IN, { ...appending, updateKey: ['id'], recycleErrors: true });
  const { sluice, read, path } = commandFolder({ 'flow.json': flow, 'in.csv': csv('id,height', '3,170') });
  cpSync(fileURLToPath(new URL('fixtures/output-version-1', import.meta.url)), join(path, 'out'), { recursive: true });
  await sluice(...RUN);
  expect(read('out/OUT.csv')).toBe(csv('id,height', '1,180', '3,170', '=2,250'));
  expect(JSON.parse(read('out/summary.json')).session).toBe(2);
});
