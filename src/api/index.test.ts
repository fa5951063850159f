import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test, vi } from 'vitest';
import { commandFolder } from '../testing/command';
import { csv, flowOf, IN, OUT } from '../testing/runs';
import { runFlow, SluiceError } from './index';

const LOW = { name: 'LOW', kind: 'condition', where: 'height <= 200' };

function folderWith(target = {}) {
  const folder = commandFolder({
    'in.csv': csv('id,height', '1,170', '2,2505'),
    'other.csv': csv('id,height', '3,160'),
    'flow.json': flowOf(IN, LOW, { ...OUT, ...target }),
  });
  const out = join(folder.path, 'out');
  return { ...folder, out, run: (options = {}) => runFlow(join(folder.path, 'flow.json'), { out, ...options }) };
}

test('a run gives the summary that it wrote, and reports its progress', async () => {
  const { run, read } = folderWith();
  const labels = [];
  const { summary, problems } = await run({ onProgress: ({ label }) => labels.push(label) });
  expect(summary).toEqual(JSON.parse(read('out/summary.json')));
  expect(summary.targets.OUT).toMatchObject({ read: 2, passed: 1, violations: { LOW: 1 } });
  expect(problems).toEqual([]);
  expect(labels).toContain('Check LOW');
});

test('a load that its limit stopped resolves, and says why', async () => {
  const { summary, problems } = await folderWith({ maxErrors: 0 }).run();
  expect(summary.status).toBe('error');
  expect(problems).toMatchObject([{ node: 'OUT' }]);
});

test.each([
  [{ out: undefined }, /no output folder/],
  [{ format: 'pdf' }, /no format "pdf"/],
  [{ allowHosts: ['*.example'] }, /Name one host/],
  [{ inputs: { NOBODY: 'x.csv' } }, /no source/],
])('%j is refused', async (options, message) => {
  await expect(folderWith().run(options)).rejects.toThrow(message);
});

test("the system's errors come as SluiceErrors", async () => {
  const { path, out } = folderWith();
  await expect(runFlow(join(path, 'none.json'), { out })).rejects.toBeInstanceOf(SluiceError);
});

test.each(['Read', 'Check', 'Write'])('a cancel at "%s" writes nothing, and the next run works', async (step) => {
  const { run, out } = folderWith();
  const stop = new AbortController();
  const onProgress = ({ label }) => label.startsWith(step) && stop.abort();
  await expect(run({ signal: stop.signal, onProgress })).rejects.toMatchObject({ name: 'AbortError' });
  expect(readdirSync(out)).toEqual([]);
  expect((await run()).summary.session).toBe(1);
});

test('of two runs into one folder, each loads all its rows or is refused', async () => {
  const { run, read, path, out } = folderWith({ mode: 'append' });
  const ends = await Promise.allSettled([run(), run({ inputs: { IN: join(path, 'other.csv') } })]);
  for (const { reason } of ends.filter(({ status }) => status === 'rejected'))
    expect(reason.message).toMatch(/Another run is using/);
  const loaded = ['1,170', '3,160'].filter((_, i) => ends[i].status === 'fulfilled');
  expect(read('out/OUT.csv').trim().split(/\r?\n/).slice(1).sort()).toEqual(loaded);
  expect(JSON.parse(read('out/summary.json')).session).toBe(loaded.length);
  expect(readdirSync(join(out, '.sluice')).filter((name) => name.startsWith('run-'))).toEqual([]);
});

test('runs close their databases, also where they fail, and listen for no signal', async () => {
  const { run, write } = folderWith();
  const closed = vi.spyOn(DuckDBInstance.prototype, 'closeSync');
  const listeners = () => ['SIGINT', 'SIGTERM'].map((signal) => process.listenerCount(signal));
  const before = listeners();
  await run({ onProgress: () => expect(listeners()).toEqual(before) });
  write({ 'in.csv': csv('id', '1') });
  await expect(run()).rejects.toThrow(/height/);
  expect(closed).toHaveBeenCalledTimes(2);
});
