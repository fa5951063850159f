import { expect, type Page } from '@playwright/test';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js';
import { expectAccessible } from './steps/accessible';
import { chooseFromFlowMenu, dropFile, expectSaved, openFlow, openWelcome, savedFlow } from './steps/app';
import { selectNode } from './steps/canvas';
import { chain, fillField } from './steps/inspector';
import { inBothStores, test } from './steps/project';
import { downloaded, downloadTable, runFlow } from './steps/results';
import { press } from './steps/services';

test.use({ viewport: { width: 1280, height: 720 } });

const FLOW = chain([{ name: 'HEIGHT', kind: 'range', column: 'CM', max: 210 }]);
const PEOPLE = { name: 'people.csv', content: 'NAME,CM\nAnn,180\nQuillfeather,205\nZebedee,999\n' };

async function exported(page: Page, withData: boolean) {
  await chooseFromFlowMenu(page, 'Export as a zip');
  await page.getByRole('checkbox', { name: 'With the data' }).setChecked(withData);
  const { name, bytes } = await downloaded(page, () => press(page, 'Export'));
  const texts: Record<string, string> = {};
  for (const entry of await new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes))).getEntries())
    texts[entry.filename] = Buffer.from(await entry.getData(new Uint8ArrayWriter())).toString();
  return { file: { name, content: bytes }, texts };
}

inBothStores(() => {
  test('versions are told in words, restored, and go along in a zip', async ({ page, store }) => {
    test.slow();
    await openFlow(page, FLOW, [PEOPLE]);
    await runFlow(page);
    await selectNode(page, 'HEIGHT');
    await fillField(page, 'At most', '200');
    await runFlow(page);

    await chooseFromFlowMenu(page, 'History');
    const [versions, rules] = [
      page.getByRole('region', { name: 'Versions' }),
      page.frameLocator('iframe').locator('main'),
    ];
    await expect(versions).toContainText(/Version 2.*HEIGHT: at most 200, was 210.*Version 1/);
    await versions.getByRole('button', { name: 'Say why' }).first().click();
    await page.getByLabel('Reason').fill('The doors are low');
    await page.getByRole('dialog').getByLabel('Your name').fill('Ann');
    await press(page, 'Save');
    await expect(rules).toContainText(/Ann\s*The doors are low/);
    await page.getByLabel('Rules as of').fill('2020-03-31');
    await expect(page.getByText('Nothing had been loaded by then')).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel('Rules as of').fill(new Date().toLocaleDateString('sv-SE'));
    expect((await downloaded(page, () => press(page, 'Report'))).bytes.toString()).toMatch(
      /rules as of.*It had version 2/s,
    );
    await press(page, 'Version 1');
    await press(page, 'Restore this version');
    expect(await savedFlow(page)).toEqual(JSON.parse(JSON.stringify(FLOW)));
    await expectSaved(page);

    const [bare, whole] = [await exported(page, false), await exported(page, true)];
    expect(JSON.stringify(bare.texts)).not.toMatch(/Quillfeather|Zebedee/);
    const id = page.url().split('/').at(-1);
    expect(whole.texts).toMatchObject({
      [`flows/${id}/people.csv`]: PEOPLE.content,
      [`results/${id}/OUT.csv`]: expect.stringContaining('Ann'),
    });

    await dropFile(page, whole.file);
    await expect(page.getByRole('region', { name: 'Keeping your work' })).toHaveCount(store === 'browser' ? 1 : 0);
    await page.getByRole('link', { name: 'Test (imported)' }).click();
    expect(await downloadTable(page, 'Errors')).toHaveLength(2);
    await runFlow(page);
    expect(await downloadTable(page, 'Errors')).toMatchObject([{ NAME: 'Zebedee', ODI_SESS_NO: '3' }]);
    await chooseFromFlowMenu(page, 'Delete');

    await dropFile(page, bare.file);
    await expect(page.getByText('Recently deleted (1)')).toBeVisible();
    await page.getByRole('link', { name: 'Test (imported)' }).click();
    await expect(page.getByRole('region', { name: 'Missing files' })).toBeVisible();
    await chooseFromFlowMenu(page, 'History');
    await expect(versions).toContainText('The doors are low');
  });
});

test('a zip that leads outside, is too large or is no export is refused', async ({ page }) => {
  async function zipOf(files: Record<string, string>, options = {}) {
    const zip = new ZipWriter(new Uint8ArrayWriter());
    for (const [path, text] of Object.entries(files))
      await zip.add(path, new Uint8ArrayReader(new Uint8Array(Buffer.from(text))), options);
    return zip.close();
  }
  const good = { 'sluice-project.json': '{"version":1}', 'flows/a/flow.json': JSON.stringify(FLOW) };
  await openWelcome(page);
  for (const [i, [content, words]] of [
    [await zipOf({ ...good, 'results/a/../../../x.csv': 'x' }), '(leads out of it|is damaged)'],
    [
      await zipOf(good, { passThrough: true, uncompressedSize: 3e9, compressionMethod: 8, crc32: 1 }),
      'past the limit of 2 GB',
    ],
    [await zipOf({ 'a.csv': 'x' }), 'was not exported by Sluice'],
    [await zipOf({ ...good, 'sluice-project.json': '{"version":2}' }), 'a later Sluice'],
  ].entries()) {
    await dropFile(page, { name: `${i}.sluice.zip`, content });
    await expect(page.getByText(new RegExp(`${i}.sluice.zip .*${String(words)}`))).toBeVisible();
  }
  await expect(page.getByRole('link', { name: 'Test' })).toHaveCount(0);
});

test('an import that ends leaves the user on the page that they have gone to', async ({ page }) => {
  await openFlow(page, FLOW, [PEOPLE]);
  const { file } = await exported(page, false);
  let goOn: (value: unknown) => void;
  const hasLeft = new Promise((resolve) => (goOn = resolve));
  // A new engine must fetch its reader of zip files, which holds the import back.
  await page.context().route(/assets.zip-/, (route) => hasLeft.then(() => route.continue()));
  await page.reload();
  await expectSaved(page);
  await dropFile(page, file);
  await expect(page.getByText(/^Importing/)).toBeVisible();
  await page.getByRole('link', { name: 'Services' }).click();
  goOn!(undefined);
  await expect(page.getByText('Imported Test')).toBeVisible();
  await expect(page).toHaveURL(/#\/services/);
});
