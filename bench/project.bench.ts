import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '@playwright/test';
import { TestProject } from '../src/testing/served-project';
import { chooseFiles, inBrowser, untilShown } from './in-browser';
import { people, sideBySide, SIZES, sluice, timed, WORK } from './measure';

const SAMPLE = 'public/samples/people';

/** 100 flows with 10 runs each: copies of one that was really run. */
function fill(project: TestProject): void {
  const [flow, results] = ['flows', 'results'].map((folder) => (id: string) => join(project.path, folder, id));
  cpSync(SAMPLE, flow('f0'), { recursive: true });
  for (let run = 0; run < 10; run++) timed(sluice('run', join(flow('f0'), 'flow.json'), '--out', results('f0')));
  for (let i = 1; i < 100; i++)
    for (const place of [flow, results]) cpSync(place('f0'), place(`f${i}`), { recursive: true });
}

test('opening a project', async ({ browser }) => {
  const [empty, full] = [await new TestProject().start(), await new TestProject().start()];
  fill(full);
  const opening = (project: TestProject, shown: string) => async () => {
    const page = await browser.newPage();
    await project.kill();
    const started = performance.now();
    await project.start();
    const served = performance.now();
    await page.goto(project.address);
    await untilShown(page, shown);
    const figures = {
      seconds: (performance.now() - started) / 1000,
      'of that, the page': (performance.now() - served) / 1000,
    };
    await page.close();
    return figures;
  };
  await sideBySide("From the server's start to the list of flows", {
    'an empty project': opening(empty, '[aria-labelledby=recent] > p'),
    '100 flows and 1,000 runs': opening(full, '[aria-labelledby=recent] li'),
  }).finally(() => Promise.all([empty.end(), full.end()]));
});

test('a large file in a project', async () => {
  mkdirSync(WORK, { recursive: true });
  const [project, file] = [await new TestProject().start(), join(people(SIZES[0]), 'people.csv')];
  const opening = (address?: string) => () =>
    inBrowser(async (page) => {
      if (address) await page.goto(address).then(() => page.waitForTimeout(3000));
      const rows = SIZES[0].toLocaleString('en-US');
      const counted = () =>
        page.waitForFunction(
          (text) => [...document.querySelectorAll('[role=tab]')].some((tab) => tab.textContent.includes(text)),
          rows,
          {
            polling: 20,
          },
        );
      const dropped = await chooseFiles(page, [file]);
      await counted();
      const seconds = (performance.now() - dropped) / 1000;
      await untilShown(page, '[aria-label="Save state"][aria-busy=false]');
      const reloaded = performance.now();
      await page.reload();
      await counted();
      return { seconds, 'after a reload': (performance.now() - reloaded) / 1000 };
    });
  await sideBySide(`From the drop of ${SIZES[0].toLocaleString('en-US')} rows to their count`, {
    'kept in the browser': opening(),
    'kept in a project': opening(project.address),
  }).finally(() => project.end());
});
