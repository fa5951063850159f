import { appendFileSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commandFolder } from '../../testing/command';
import { recordingHost } from '../../testing/own-server';
import { TestProject } from '../../testing/served-project';

vi.setConfig({ testTimeout: 240_000 });

const FLOW = {
  version: 1,
  name: 'People',
  nodes: [
    { name: 'people', kind: 'source', file: 'in.csv' },
    { name: 'TALL', kind: 'condition', from: 'people', where: 'height <= 200' },
    { name: 'OUT', kind: 'target', from: 'TALL', mode: 'append', maxErrors: 0 },
  ],
};
const delivery = { source: 'people', folder: 'inbox/people', pattern: 'people*.csv', quietSeconds: 1 };
const ARRIVAL = { start: 'arrival', delivery, session: 1, flowVersion: 1 };
const SOON = { timeout: 90_000, interval: 200 };

/** A served project whose flow has been run once, on the height 100. */
async function withRun(flow = FLOW) {
  const [project, { sluice }, hook] = [new TestProject(), commandFolder({}), await recordingHost()];
  onTestFinished(() => project.end());
  await project.start();
  project.write('flows/p/flow.json', flow);
  project.write('flows/p/in.csv', 'height\n100\n');
  await sluice('run', join(project.path, 'flows/p/flow.json'), '--out', join(project.path, 'results/p'));
  return {
    project,
    hook,
    save: (plan: object) => project.call('saveSchedule', 'p', plan, hook.url),
    drop: (name: string, height: number) => project.write(`inbox/people/${name}`, `height\n${height}\n`),
    heights: () => project.read('results/p/OUT.csv').trim().split(/\s+/).slice(1).join(),
    runs: async () => (await project.call('listRuns', 'p', 99)).runs.toReversed(),
    notices: () => hook.seen.map(({ body }) => JSON.parse(body).text),
    undo: () => sluice('undo', join(project.path, 'results/p')),
    command: () => sluice('scheduled', project.path, 'p', '--state', join(project.home, 'state')),
  };
}

test('each delivery loads once, by the chosen version, and what goes wrong is told', async () => {
  const { project, save, drop, heights, runs, notices } = await withRun();
  await save(ARRIVAL);
  project.write('flows/p/flow.json', JSON.stringify(FLOW).replace('<= 200', '<= 1'));
  drop('people-1.csv', 101);
  drop('other.csv', 109);
  symlinkSync(join(project.path, 'inbox/people/other.csv'), join(project.path, 'inbox/people/people-link.csv'));
  await expect.poll(heights, SOON).toBe('100,101');
  drop('people-1.csv', 101);
  drop('people-2.csv', 101);
  drop('people-3.csv', 987);
  drop('people-4.csv', 104);
  await expect.poll(heights, SOON).toBe('100,101,104');
  await expect
    .poll(async () => (await runs()).map(({ scheduled, status }) => `${scheduled?.delivery} ${status}`), SOON)
    .toEqual(['undefined done', 'people-1.csv done', 'people-2.csv error', 'people-3.csv error', 'people-4.csv done']);
  expect(notices()).toEqual([
    expect.stringContaining('same bytes as people-1.csv'),
    expect.stringContaining('1 of 1 rows'),
  ]);
  expect(project.read('flows/p/in.csv')).toBe('height\n104\n');
  expect(await project.call('schedules')).toMatchObject({ p: { isBehind: true } });
});

test('a file that is still growing waits, and the command loads it once it has stopped', async () => {
  const { project, save, drop, heights, command } = await withRun();
  await save({ ...ARRIVAL, delivery: { ...delivery, quietSeconds: 4 } });
  drop('people.csv', 1);
  for (let height = 2; height < 9; height++) {
    await sleep(500);
    appendFileSync(join(project.path, 'inbox/people/people.csv'), `${height}\n`);
  }
  await project.kill();
  expect(await command()).toMatchObject({ exit: 0, stdout: 'People, run 2 (people.csv): done.\n' });
  expect(await command()).toMatchObject({ exit: 0, stdout: 'Nothing new had come.\n' });
  expect(heights()).toBe('100,1,2,3,4,5,6,7,8');
});

test('a server that is killed during a scheduled run loses nothing, and loads nothing twice', async () => {
  const { project, save, drop, heights, runs, notices } = await withRun();
  await save(ARRIVAL);
  const renames = ['in.csv', 'forward.json', 'OUT.csv', 'state.json', 'schedule.json'];
  const NODE_OPTIONS = `--import=${new URL('../../testing/kill-at-rename.mjs', import.meta.url).href}`;
  for (const [i, KILL_BEFORE] of renames.entries()) {
    await project.kill();
    await project.start([], { NODE_OPTIONS, KILL_BEFORE });
    drop(`people-${i}.csv`, i);
    await project.ended;
    await project.start();
    await expect
      .poll(
        () =>
          existsSync(join(project.path, 'results/p/.sluice/schedule.json')) &&
          project.read('results/p/.sluice/schedule.json'),
        SOON,
      )
      .toEqual(expect.stringContaining(`people-${i}.csv`));
  }
  expect([heights(), (await runs()).length, notices()]).toEqual(['100,0,1,2,3,4', 6, []]);
});

test('missed times are caught up once, and a delivery that has not come is a failure', async () => {
  const { project, save, runs, notices } = await withRun(JSON.parse(JSON.stringify(FLOW).replace('append', 'replace')));
  await save({ start: 'times', times: '0 0 1 1 *', session: 1, flowVersion: 1 });
  const { savedAt } = JSON.parse(project.read('schedules/p.json'));
  await project.kill();
  project.write('results/p/.sluice/schedule.json', { savedAt, lastTime: Date.UTC(2020, 5), session: 1, taken: [] });
  await project.start();
  await expect.poll(runs, SOON).toMatchObject([{}, { status: 'done', scheduled: {} }]);
  await sleep(3000);
  expect(await runs()).toHaveLength(2);

  await save({ ...ARRIVAL, times: '*/2 * * * * *' });
  await expect.poll(() => notices()[0], SOON).toContain('No new people*.csv had come to inbox/people by');
  expect((await runs())[2]).toMatchObject({ status: 'error' });
});

test('a file that is only put there again does not stand in for the one that is due', async () => {
  const { project, save, drop, heights, notices, command } = await withRun();
  await save({ ...ARRIVAL, start: 'times', times: '0 0 1 1 *', isPaused: true });
  await project.kill();
  drop('people.csv', 101);
  expect(await command()).toMatchObject({ exit: 0 });
  drop('people.csv', 101);
  expect(await command()).toMatchObject({ exit: 1 });
  expect([heights(), notices()]).toEqual(['100,101', [expect.stringContaining('No new people*.csv had come')]]);
});

test('an undo names the delivery, and not the file whose place it took', async () => {
  const { project, save, drop, command, undo } = await withRun();
  await save({ ...ARRIVAL, isPaused: true });
  await project.kill();
  drop('people-2.csv', 101);
  await command();
  expect((await undo()).stdout).toContain('OUT loses the 1 row that it loaded from people-2.csv.');
});

test('a schedule runs only as it was saved here, reads only allowed folders, and keeps its address out of the project', async () => {
  const { project, hook, save, drop, heights, notices, command } = await withRun();
  const feeds = join(project.home, 'feeds');
  mkdirSync(feeds);
  symlinkSync(project.home, join(feeds, 'up'));
  const from = (folder: string) => save({ ...ARRIVAL, delivery: { ...delivery, folder } });
  for (const folder of [feeds, 'inbox/../..', 'flows'])
    await expect(from(folder)).rejects.toThrow(/not been allowed|not a path/);
  await expect(save({ ...ARRIVAL, times: 'daily' })).rejects.toThrow("cron's notation");

  await project.call('saveSchedule', 'p', ARRIVAL, hook.url.replace('//', '//me:secret@'));
  const { notify } = (await project.call('schedules')).p;
  expect(notify + project.read('schedules/p.json')).not.toContain('secret');
  await project.call('sendTest', 'p', notify);
  expect(hook.seen[0].headers.authorization).toBe(`Basic ${btoa('me:secret')}`);

  project.write('schedules/p.json', project.read('schedules/p.json').replace('<= 200', '<= 999'));
  drop('people.csv', 101);
  await expect.poll(() => notices()[1], SOON).toContain('Its schedule was changed');
  expect([await command(), heights()]).toMatchObject([{ exit: 2 }, '100']);

  await project.kill();
  await project.start(['--allow-folder', feeds]);
  await expect(from(join(feeds, 'up'))).rejects.toThrow('not been allowed');
  await from(feeds);
  writeFileSync(join(feeds, 'people.csv'), 'height\n102\n');
  await expect.poll(heights, SOON).toBe('100,102');
});
