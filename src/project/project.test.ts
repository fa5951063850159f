import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commandFolder } from '../testing/command';
import { TestProject } from '../testing/served-project';
import { Project } from '../workspace/project/project.node';
import { DAY } from '../workspace/store';
import { tidyFlow } from './tidying';

const FLOW = {
  version: 1,
  name: 'People',
  nodes: [
    { kind: 'source', name: 'people', file: 'in.csv' },
    { kind: 'condition', name: 'TALL', where: 'height <= 200', from: 'people' },
    { kind: 'target', name: 'OUT', from: 'TALL' },
  ],
};

async function served(): Promise<TestProject> {
  const project = new TestProject();
  onTestFinished(() => project.end());
  return project.start();
}

test('the command line and the app share a flow, its runs and its lock, and the address outlasts a restart', async () => {
  const [project, { sluice }] = [await served(), commandFolder({})];
  await project.call('saveFlow', 'people', FLOW, 0);
  await project.request('PUT', 'file?flow=people&name=in.csv&stamp=first', 'height\n180\n300\n');
  expect(project.read('flows/people/flow.json')).toBe(`${JSON.stringify(FLOW, null, 2)}\n`);
  const run = () =>
    sluice(
      'run',
      join(project.path, 'flows/people/flow.json'),
      '--out',
      join(project.path, 'results/people'),
      '--by',
      'Ann',
    );
  const [before, hold] = [await project.call('stamp'), await project.request('POST', 'hold?flow=people&key=k')];
  expect(await run()).toMatchObject({ exit: 2, stderr: expect.stringContaining('Another run is using') });
  await hold.body.cancel();
  expect(await run()).toMatchObject({ exit: 0 });
  expect(await project.call('stamp')).not.toBe(before);

  const { address } = project;
  await project.kill();
  expect((await project.start()).address).toBe(address);
  const { runs } = await project.call('listRuns', '', 9);
  expect(runs).toMatchObject([{ flowId: 'people', session: 1, by: 'Ann', files: { 'in.csv': 'first' } }]);
  expect(JSON.stringify(runs[0].flow)).toBe(JSON.stringify((await project.call('readFlow', 'people')).record.flow));
  expect(await project.call('listFlows')).toMatchObject([{ id: 'people', lastRun: { status: 'warning' } }]);
});

test('of two servers that save one revision at once, exactly one does, round after round', async () => {
  const [mine, theirs] = [await served(), new TestProject()];
  onTestFinished(() => theirs.end());
  await theirs.start(['--project', mine.path]);
  let revision = await mine.call('saveFlow', 'people', FLOW, 0);
  for (let round = 0; round < 8; round++) {
    const names = [`mine ${round}`, `theirs ${round}`];
    const saves = [mine, theirs].map((server, i) =>
      server.call('saveFlow', 'people', { ...FLOW, name: names[i] }, revision),
    );
    const saved = await Promise.all(saves);
    expect(saved.filter(Boolean)).toHaveLength(1);
    revision = saved.find(Boolean);
    expect((await theirs.call('readFlow', 'people')).record).toMatchObject({
      revision,
      flow: { name: names[saved.indexOf(revision)] },
    });
  }
  mine.write('flows/people/flow.json', '<<<<<<< HEAD');
  expect(await mine.call('saveFlow', 'people', FLOW, revision)).toBeUndefined();
  expect(await mine.call('listFlows')).toMatchObject([{ flow: { name: 'people (cannot be read)' } }]);
  await expect(mine.call('readFlow', 'people')).rejects.toThrow('not valid JSON');
});

test('no request reads or writes outside the project, by name or by link, or without the token', async () => {
  const project = await served();
  const outside = join(project.home, 'outside');
  mkdirSync(outside);
  writeFileSync(join(outside, 'secret.csv'), 'secret');
  await project.call('saveFlow', 'people', FLOW, 0);
  expect((await fetch(`${project.origin}/sluice/project/calls/listFlows`, { method: 'POST', body: '[]' })).status).toBe(
    401,
  );

  for (const name of ['../../../outside/secret.csv', join(outside, 'secret.csv'), 'flow.json', '.sluice/deleted']) {
    const query = `file?flow=people&name=${encodeURIComponent(name)}`;
    expect(await (await project.request('GET', query)).text()).toBe('');
    await project.request('PUT', `${query}&stamp=s`, 'mine');
    expect(await (await project.request('GET', query)).text()).toBe('mine');
  }
  expect((await project.call('readFlow', 'people')).record).toEqual(expect.objectContaining({ flow: FLOW }));
  const way = '../../../outside/secret.csv';
  await project.request('POST', 'hold?flow=people&key=k');
  for (const [name, ...args] of [
    ['saveFlow', '../../outside', FLOW, 0],
    ['purgeFlow', '..'],
    ['text', 'people', way],
    ['list', 'people', '../../../outside'],
    ['commit', 'k', [{ path: way, content: 'mine' }], ''],
    ['commit', 'k', [{ path: 'A.csv', copyOf: way }], ''],
    ['commit', 'k', [{ path: '.sluice/run-1/forward.json', content: '{}' }], ''],
  ])
    await expect(project.call(name, ...args), name).rejects.toThrow(/cannot name|right shape|not a path/);
  await project.call('release', 'k');

  symlinkSync(outside, join(project.path, 'flows/people/linked'));
  symlinkSync(join(outside, 'secret.csv'), join(project.path, 'results/people/OUT.csv'));
  for (const [method, path] of [
    ['GET', 'file?flow=people&name=linked/secret.csv'],
    ['PUT', 'file?flow=people&name=linked/secret.csv&stamp=s'],
    ['POST', 'hold?flow=people&key=k'],
  ])
    expect(await (await project.request(method, path)).text()).toContain('is a link');
  await expect(project.call('text', 'people', 'OUT.csv')).rejects.toThrow('is a link');
  expect([readdirSync(outside), readFileSync(join(outside, 'secret.csv'), 'utf8')]).toEqual([['secret.csv'], 'secret']);
});

test("old runs' tables go after the days that are set, and a person's own files stay", async () => {
  const { path, write } = commandFolder({ 'flows/people/flow.json': FLOW });
  const project = Project.open(path, 10);
  const kept = [
    'flows/people/in.csv',
    'flows/people/notes.txt',
    'results/people/E$_OUT.csv',
    'results/people/history/summary.1.json',
  ];
  const [old, young] = ['results/people/history/E$_OUT.1.csv', 'results/people/history/E$_OUT.2.csv'];
  for (const name of [...kept, old, young]) {
    write({ [name]: 'x' });
    utimesSync(join(path, name), new Date(), new Date(Date.now() - (name === young ? 7 : 9) * DAY));
  }
  await tidyFlow(Project.open(path), 'people', Date.now() + 2 * DAY);
  expect([...kept, old, young].filter((name) => !existsSync(join(path, name)))).toEqual([old]);
  project.write('flows/people/.sluice/deleted', '');
  await tidyFlow(project, 'people', Date.now() + 2 * DAY);
  expect([readdirSync(join(path, 'flows')), readdirSync(join(path, 'results'))]).toEqual([[], []]);
});
