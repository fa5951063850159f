import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page, test } from '@playwright/test';
import { openWelcome } from '../e2e/steps/app';
import { openTab, results } from '../e2e/steps/results';
import { OUT, WORK } from './measure';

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

export async function chooseFiles(page: Page, paths: string[]): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Choose a file' }).click(),
  ]);
  await chooser.setFiles(paths);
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

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}
