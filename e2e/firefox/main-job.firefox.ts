import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import type { Page } from 'puppeteer-core';
import { lasting, parseCsv } from '../steps/results';
import { staticHost } from '../steps/static-host';
import { launchFirefox } from './firefox';

const SAMPLE = 'public/samples/people';
const PATIENCE = 120_000;

const press = (page: Page, tag: string, text: string) => page.locator(`${tag}::-p-text(${text})`).click();

async function drop(page: Page, names: string[]) {
  const files = names.map((name) => ({ name, text: readFileSync(join(SAMPLE, name), 'utf8') }));
  await page.waitForSelector('button::-p-text(Blank flow)');
  await page.evaluate((dropped) => {
    const dataTransfer = new DataTransfer();
    for (const { name, text } of dropped) dataTransfer.items.add(new File([text], name));
    for (const type of ['dragenter', 'dragover', 'drop'])
      document
        .querySelector('main')
        .dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

async function run(page: Page, session: number) {
  // A search by role would block the page for seconds.
  await page.locator('button[title^="Run the flow"]').click();
  await page.waitForSelector(`[data-session="${session}"][aria-busy="false"]`);
}

test("Firefox runs a dropped flow to the command line's tables, and runs it again offline", async () => {
  const [downloads, out] = ['downloads', 'out'].map((name) => test.info().outputPath(name));
  mkdirSync(downloads);
  execFileSync(process.execPath, ['dist/cli/sluice.js', 'run', join(SAMPLE, 'flow.json'), '--out', out]);
  const tableIn = (path: string) => (existsSync(path) ? lasting(parseCsv(readFileSync(path))) : undefined);

  const browser = await launchFirefox({
    timeout: PATIENCE,
    defaultViewport: { width: 1440, height: 900 },
    extraPrefsFirefox: { 'browser.download.folderList': 2, 'browser.download.dir': downloads },
  });
  const host = await staticHost();
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  page.setDefaultTimeout(PATIENCE);
  try {
    await page.goto(host.home);
    await drop(page, ['flow.json', 'people.txt']);
    await run(page, 1);
    for (const [tab, file] of Object.entries({ Errors: 'E$_PEOPLE.csv', Target: 'PEOPLE.csv' })) {
      await press(page, '[role=tab]', tab);
      await page.waitForSelector('[role=grid] [role=gridcell]');
      await press(page, 'button', 'Download CSV');
      expect(tableIn(join(out, file))).not.toHaveLength(0);
      await expect.poll(() => tableIn(join(downloads, file)), { timeout: PATIENCE }).toEqual(tableIn(join(out, file)));
    }

    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    host.close();
    await page.reload();
    await page.waitForSelector('[data-session="1"]');
    await run(page, 2);
    expect(errors).toEqual([]);
  } finally {
    await page.screenshot({ path: test.info().outputPath('end.png') }).finally(() => browser.close());
    host.close();
  }
});
