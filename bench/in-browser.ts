import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page, test } from '@playwright/test';
import { openWelcome } from '../e2e/steps/app';
import { openTab, results } from '../e2e/steps/results';
import { type Figures, OUT, WORK } from './measure';

/** A new browser profile on disk, with the app open. A private window would keep every file in memory. */
export async function inBrowser<T>(work: (page: Page) => Promise<T>): Promise<T> {
  const profile = mkdtempSync(join(WORK, 'profile-'));
  const { baseURL, viewport, launchOptions } = test.info().project.use;
  const context = await chromium.launchPersistentContext(profile, {
    ...launchOptions,
    args: ['--js-flags=--expose-gc'],
    baseURL,
    viewport,
    downloadsPath: OUT,
  });
  try {
    const [page] = context.pages();
    page.setDefaultTimeout(900_000);
    await openWelcome(page);
    // A steward needs at least this long to find a file, and the engine warms up meanwhile.
    await page.waitForTimeout(3000);
    return await work(page);
  } finally {
    await context.close();
    rmSync(profile, { recursive: true, force: true });
  }
}

/** Gives the moment of the drop. */
export async function chooseFiles(page: Page, paths: string[]): Promise<number> {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Choose a file' }).click(),
  ]);
  const dropped = performance.now();
  await chooser.setFiles(paths);
  return dropped;
}

/** Playwright's own waits look up to a second apart, and its search by role is a long task of the page. */
export const untilShown = (page: Page, selector: string): Promise<unknown> =>
  page.waitForFunction((wanted) => document.querySelector(wanted) !== null, selector, { polling: 20 });

/** Presses Run, and waits for that run's results. */
export async function runFlow(page: Page): Promise<void> {
  const status = '[aria-label="Run status"]';
  await untilShown(page, status);
  const before = await page.getAttribute(status, 'data-session');
  await page.keyboard.press('Control+Enter');
  await untilShown(page, `${status}[aria-busy=false]:not([data-session="${before}"])`);
}

/** Gives the path of the finished download. */
export async function downloadCsv(page: Page, tab: 'Errors' | 'Target'): Promise<string> {
  await openTab(page, tab);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    results(page).getByRole('button', { name: 'Download CSV' }).click(),
  ]);
  return download.path();
}

/** From now on, notes the page's tasks. The answer gives the longest in milliseconds, or 0 if none took 50. */
export async function watchTasks(page: Page): Promise<() => Promise<number>> {
  const durations = await page.evaluateHandle(() => {
    const seen = [0];
    new PerformanceObserver((list) => seen.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: 'longtask',
    });
    return seen;
  });
  return () => durations.evaluate((seen) => Math.max(...seen));
}

const secondsSince = (started: number): number => (performance.now() - started) / 1000;

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return secondsSince(started);
}

/** From the drop of the files to the end of `work`. */
export async function secondsFromDrop(
  page: Page,
  paths: string[],
  work: (page: Page) => Promise<unknown>,
): Promise<number> {
  const dropped = await chooseFiles(page, paths);
  await work(page);
  return secondsSince(dropped);
}

/** From the drop to the whole profile, and from the end of the file's load to the first columns on the screen. */
export async function timesOfProfile(page: Page): Promise<Figures> {
  const started = performance.now();
  await page.getByRole('region', { name: 'Columns' }).getByRole('button', { name: 'Profile' }).click();
  await untilShown(page, '[aria-label=Steps] > :nth-child(4)[aria-current=step]');
  const firstColumns = await secondsOf(() => untilShown(page, '[role=rowheader]'));
  await untilShown(page, '[role=rowheader] button:enabled');
  return { seconds: secondsSince(started), 'first columns': firstColumns };
}
