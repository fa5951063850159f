import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, type Page, test } from '@playwright/test';
import { selectNode } from '../e2e/steps/canvas';
import { inspector } from '../e2e/steps/inspector';
import { chooseDownload, downloaded, grid, gridRows, openTab, showAsTable } from '../e2e/steps/results';
import { downloadCsv, inBrowser, runFlow, secondsFromDrop, secondsOf, untilShown } from './in-browser';
import { median, people, SIZES } from './measure';

const STEWARD_PAUSE = 3000;

/** From the edit to the new count on the screen, timed inside the page. */
const recount = (page: Page, bound: number): Promise<number> =>
  inspector(page).evaluate(async (panel, value) => {
    const input = panel.querySelector('input[aria-label=Value]');
    const count = () => panel.querySelector('[aria-label="Live result"] strong').textContent;
    const [before, started] = [count(), performance.now()];
    // React notices only a value that was set through the prototype.
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, String(value));
    input.dispatchEvent(new Event('input', { bubbles: true }));
    await new Promise<void>((changed) => {
      new MutationObserver(() => count() !== before && changed()).observe(panel, {
        subtree: true,
        characterData: true,
        childList: true,
      });
    });
    return (performance.now() - started) / 1000;
  }, bound);

test('interaction', async () => {
  const seconds: Record<string, number> = {};
  const [folder, largest] = [people(SIZES[0]), SIZES.at(-1)];
  await inBrowser(async (page) => {
    seconds[`first rows of ${largest.toLocaleString('en-US')}`] = await secondsFromDrop(
      page,
      [join(people(largest), 'people.csv')],
      async () => {
        await untilShown(page, '[role=gridcell]');
        await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
      },
    );
  });
  await inBrowser(async (page) => {
    const paths = ['flow.json', 'people.csv', 'countries.csv'].map((name) => join(folder, name));
    seconds['from the drop to the end of the run'] = await secondsFromDrop(page, paths, runFlow);
    seconds['download E$ as CSV'] = await secondsOf(() => downloadCsv(page, 'Errors'));
    seconds['download E$ as XLSX'] = await secondsOf(() =>
      downloaded(page, () => chooseDownload(page, 'Excel workbook (XLSX)')),
    );
    seconds['download the target as CSV'] = await secondsOf(() => downloadCsv(page, 'Target'));
    seconds['download the target as Parquet'] = await secondsOf(() =>
      downloaded(page, () => chooseDownload(page, 'Parquet')),
    );

    await openTab(page, 'Errors');
    await showAsTable(page);
    const top = await gridRows(page).first().textContent();
    await grid(page).getByRole('button', { name: 'height' }).click();
    seconds['sort E$'] = await secondsOf(async () => {
      await page.getByRole('button', { name: 'Sort descending' }).click();
      await page.waitForFunction(
        ([row, text]) => row.querySelector('[role=row]')?.textContent !== text,
        [await grid(page).getByRole('rowgroup').elementHandle(), top],
      );
    });

    await selectNode(page, 'CK_HEIGHT');
    await expect(inspector(page).getByText(/^Row \d+:/)).toBeVisible();
    const recounts: number[] = [];
    for (let bound = 190; bound < 199; bound++) {
      await page.waitForTimeout(STEWARD_PAUSE);
      recounts.push(await recount(page, bound));
    }
    seconds['recount the height rule, median of 9'] = median(recounts);
  });
  console.log(`\nChromium on ${SIZES[0].toLocaleString('en-US')} rows, in seconds`);
  console.table(
    Object.fromEntries(Object.entries(seconds).map(([name, value]) => [name, Number(value.toPrecision(3))])),
  );
});

test('the first screen', () => {
  const scripts = readFileSync('dist/app/index.html', 'utf8').match(/assets\/[\w.-]+\.js/g);
  const bytes = scripts.reduce((sum, path) => sum + gzipSync(readFileSync(join('dist/app', path))).length, 0);
  console.log(`\nThe first screen needs ${Math.round(bytes / 1000)} kB of gzipped script`);
});
