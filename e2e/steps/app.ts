import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';

/** A file's path, or a file made on the spot. */
export type TestFile = string | { name: string; content: string | Uint8Array };

export const saveState = (page: Page) => page.getByRole('status', { name: 'Save state' });

export async function expectSaved(page: Page) {
  await expect(saveState(page)).toHaveAttribute('aria-busy', 'false');
  await expect(saveState(page)).toHaveText(/^Saved in this (browser|project)$/);
}

export async function openWelcome(page: Page) {
  await page.goto('./#/flows');
  await expect(page.getByRole('button', { name: 'Blank flow' })).toBeVisible();
}

export async function openBlankFlow(page: Page) {
  await openWelcome(page);
  await page.getByRole('button', { name: 'Blank flow' }).click();
  await expectSaved(page);
}

export async function openSample(page: Page, title = 'People') {
  await openWelcome(page);
  await page.getByRole('region', { name: 'Try a sample' }).getByRole('button', { name: title }).click();
  await expectSaved(page);
}

/** Drops files on the page, or on one element of it. */
export async function dropFiles(page: Page, files: TestFile[], on: Locator = page.getByRole('main')) {
  const encoded = files.map((file) => {
    const { name, content } = typeof file === 'string' ? { name: basename(file), content: readFileSync(file) } : file;
    return { name, base64: Buffer.from(content).toString('base64') };
  });
  const dataTransfer = await page.evaluateHandle((sent) => {
    const transfer = new DataTransfer();
    for (const { name, base64 } of sent) {
      transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    }
    return transfer;
  }, encoded);
  for (const type of ['dragenter', 'dragover', 'drop']) await on.dispatchEvent(type, { dataTransfer });
}

export const dropFile = (page: Page, file: TestFile, on?: Locator) => dropFiles(page, [file], on);

/** Opens a flow, given as a path or as the flow itself, together with its files. */
export async function openFlow(page: Page, flow: string | object, files: TestFile[] = []) {
  await openWelcome(page);
  const flowFile = typeof flow === 'string' ? flow : { name: 'flow.json', content: JSON.stringify(flow) };
  await dropFiles(page, [flowFile, ...files]);
  await expectSaved(page);
}

export async function chooseFromFlowMenu(page: Page, item: string) {
  await page.getByRole('button', { name: 'Flow menu' }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

/** The open flow, as "Save as a file" writes it. */
export async function savedFlow(page: Page) {
  const download = page.waitForEvent('download');
  await chooseFromFlowMenu(page, 'Save as a file');
  return JSON.parse(readFileSync(await (await download).path(), 'utf8'));
}
