import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { downloadCsv, inBrowser, runFlow, secondsFromDrop, watchTasks } from './in-browser';
import { OUT, pandera, people, readJson, sideBySide, SIZES, sluice, timed } from './measure';

function linesIn(path: string): number {
  const bytes = readFileSync(path);
  let lines = 0;
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) lines++;
  return lines;
}

for (const rows of SIZES) {
  test(`beside the peers, ${rows} rows`, async () => {
    const folder = people(rows);
    const expected = readJson(join(folder, 'expected.json'));
    const checked =
      (command: string[], countsIn = (printed) => printed) =>
      () => {
        const { figures, stdout } = timed(command);
        expect(countsIn(JSON.parse(stdout))).toMatchObject(expected);
        return figures;
      };
    const browser = () =>
      inBrowser(async (page) => {
        const longestTask = await watchTasks(page);
        const files: string[] = [];
        const paths = ['flow.json', 'people.csv', 'countries.csv'].map((name) => join(folder, name));
        const seconds = await secondsFromDrop(page, paths, async () => {
          await runFlow(page);
          files.push(await downloadCsv(page, 'Errors'), await downloadCsv(page, 'Target'));
        });
        const errors = Object.values<number>(expected.violations).reduce((a, b) => a + b);
        expect(files.map(linesIn)).toEqual([errors + 1, expected.passed + 1]);
        return { seconds, 'longest task, ms': await longestTask() };
      });

    await sideBySide(`The nine-rule job on ${rows.toLocaleString('en-US')} rows`, {
      'sluice run': checked(
        sluice('run', join(folder, 'flow.json'), '--out', OUT, '--json'),
        (summary) => summary.targets.PEOPLE,
      ),
      'Sluice in Chromium': browser,
      pandera: checked(pandera(folder, OUT)),
      'pandera, tuned': checked(pandera(folder, OUT, '--tuned')),
      'hand-written SQL': checked([process.execPath, 'bench/peer-duckdb.mjs', folder, OUT]),
    });
  });
}
