import { expect, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { chooseFromFlowMenu, dropFile, expectSaved, openFlow } from './steps/app';
import { canvas, node, selectNode } from './steps/canvas';
import { chain, expectFailing, fillField, inspector, savedNode } from './steps/inspector';
import { openFixErrors, fixErrorsView, STAFF_FLOW, staffFile } from './steps/fixing';
import { downloaded, downloadTable, gridRows, openTab, parseCsv, results, runFlow, runStatus } from './steps/results';

const GOOD = 'DE89370400440532013000';
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
const people = (ids, isTall, ibanOf) =>
  ids.map((id) => ({ id, height: isTall(id) ? 200 + id : 170, iban: ibanOf(id) }));
const MONTHS = [
  people(
    range(1, 30),
    (id) => id % 3 === 0,
    (id) => (id % 5 === 0 ? `DE${id}` : GOOD),
  ),
  people(
    range(16, 45),
    (id) => id % 6 === 0,
    (id) => (id % 10 === 0 ? `DE${id}` : id % 11 === 0 ? 'pending' : GOOD),
  ),
  people(
    range(14, 55),
    (id) => id % 9 === 0,
    (id) => (id % 20 === 0 ? `DE${id}` : id % 11 === 0 ? 'pending' : GOOD),
  ),
];
const fileOf = (rows) => ({
  name: 'people.csv',
  content: `id,name,height,iban\n${rows.map(({ id, height, iban }) => `${id},Person ${id},${height},${iban}\n`).join('')}`,
});

const RULES = [
  { name: 'PK', kind: 'unique-key', columns: ['id'], primary: true },
  { name: 'HEIGHT', kind: 'range', column: 'height', max: 200, owner: 'HR' },
  { name: 'IBAN', kind: 'verify', service: 'cleanse_iban', inputs: { in_iban: 'iban' } },
];
const FLOW = chain(RULES);
Object.assign(FLOW.nodes.at(-1), { mode: 'incremental' });

const failing = (rows) =>
  rows.flatMap(({ id, height, iban }) =>
    [height > 200 && `HEIGHT id ${id}`, iban !== GOOD && `IBAN id ${id}`].filter(Boolean),
  );

/** The statuses after a delivery, worked out from the rows alone. */
function statusesAfter(wasOpen, rows, { accepted = [], closed = [] } = {}) {
  const found = failing(rows).filter((error) => !accepted.includes(error));
  const cameAgain = (error) => rows.some(({ id }) => error.endsWith(` id ${id}`));
  const left = wasOpen.filter((error) => !accepted.includes(error) && !closed.includes(error));
  return {
    new: found.filter((error) => !wasOpen.includes(error)),
    'still open': left.filter((error) => found.includes(error) || !cameAgain(error)),
    fixed: left.filter((error) => !found.includes(error) && cameAgain(error)),
    ...(accepted.length > 0 && { accepted, closed }),
  };
}

const counts = (page) => results(page).getByRole('group', { name: 'Errors over time' });
const dialog = (page, name) => page.getByRole('dialog', { name });
const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

async function linesBehind(page, count) {
  await press(counts(page), count);
  await expect(gridRows(page).first()).toBeVisible();
  return parseCsv((await downloaded(page, () => press(results(page), 'Download CSV'))).bytes);
}

async function expectStatuses(page, expected) {
  for (const [status, errors] of Object.entries<string[]>(expected)) {
    const lines = await linesBehind(page, `${errors.length} ${status}`);
    expect(lines.map((line) => `${line.ODI_CONS_NAME} ${line.RECORD}`).toSorted()).toEqual(errors.toSorted());
  }
}

async function deliver(page, file) {
  await dropFile(page, file, canvas(page).getByText(file.name));
  await expectSaved(page);
  await expect(runStatus(page)).toHaveText('Results are out of date');
  await runFlow(page);
}

test.use({ viewport: { width: 1280, height: 720 } });

test('one flow through three months', async ({ page }) => {
  test.slow();
  await openFlow(page, FLOW, [fileOf(MONTHS[0])]);
  await runFlow(page);
  await expect(gridRows(page).first()).toBeVisible();
  await expect(counts(page).getByRole('button')).toHaveCount(0);

  await deliver(page, fileOf(MONTHS[1]));
  const second = statusesAfter(failing(MONTHS[0]), MONTHS[1]);
  await expectStatuses(page, second);
  const open = [...second.new, ...second['still open']];

  await test.step('all that is open has its cells, also from the first delivery and after a reload', async () => {
    await page.reload();
    const lines = await linesBehind(page, `See all ${open.length} open`);
    const about = (record) => lines.find((line) => line.RECORD === record);
    expect(lines).toHaveLength(open.length);
    expect(about('id 3')).toMatchObject({
      FIRST_RUN: '1',
      LAST_RUN: '1',
      OWNER: 'HR',
      name: 'Person 3',
      height: '203',
    });
    expect(about('id 42')).toMatchObject({ STATUS: 'new', FIRST_RUN: '2', height: '242' });
    await expectAccessible(page);
  });

  await test.step('an old error gets a comment, which outdates nothing, and another is closed', async () => {
    await press(counts(page), `${second['still open'].length} still open`);
    await results(page).getByRole('gridcell', { name: 'id 6', exact: true }).click();
    const six = dialog(page, 'id 6');
    await expect(six).toContainText(/Still open\. First seen on \d+ \w+ \d{4} in run 1\./);
    await six.getByLabel('Comment').fill('Asked the clinic');
    await six.getByLabel('Your name').fill('Ann');
    await press(six, 'Add');
    await expect(six.getByRole('list', { name: 'Comments' })).toContainText('Asked the clinic Ann');
    await expectAccessible(page);
    await press(six, 'Done');
    await expect(gridRows(page).filter({ hasText: 'id 6' })).toContainText('Ann: Asked the clinic');
    await expect(runStatus(page)).not.toHaveText('Results are out of date');

    await results(page).getByRole('gridcell', { name: 'id 3', exact: true }).click();
    await press(dialog(page, 'id 3'), 'Close this error');
    await press(dialog(page, 'id 3'), 'Done');
    await expect(gridRows(page).filter({ hasText: 'To be closed' })).toHaveText([/^id 3\d{4}-/]);
  });

  await test.step('one error is accepted, and then all with a value', async () => {
    const accept = dialog(page, 'Accept as an exception');
    await openTab(page, 'Errors');
    await gridRows(page).filter({ hasText: 'Person 18' }).click();
    await expect(page.getByRole('dialog')).toContainText('Open since');
    await press(page, 'Accept…');
    await expect(accept.getByRole('radio', { name: 'This record where id is 18 and height is 218' })).toBeChecked();
    await expect(accept).toContainText('It covers 1 failing row');
    await expect(accept.getByLabel('Your name')).toHaveValue('Ann');
    await accept.getByLabel('Reason').fill('Measured twice');
    await accept.getByLabel('Last day').fill(new Date(Date.now() + 10 * 86_400_000).toLocaleDateString('sv-SE'));
    await expectAccessible(page);
    await press(accept, 'Accept');
    await expect(page.getByRole('dialog')).toContainText('Accepted');
    await press(page.getByRole('dialog'), 'Close');

    await selectNode(page, 'IBAN');
    await inspector(page)
      .getByRole('button', { name: /^pending/ })
      .click();
    await press(page, 'Accept this value…');
    await expect(accept).toContainText('It covers 3 failing rows');
    await accept.getByLabel('Reason').fill('The bank has not answered');
    await press(accept, 'Accept');
    await press(page.getByRole('dialog'), 'Close');
    await expect(inspector(page).getByRole('list', { name: 'Exceptions' })).toContainText('iban is pending');
  });

  await deliver(page, fileOf(MONTHS[2]));
  const pending = MONTHS[2].filter(({ iban }) => iban === 'pending').map(({ id }) => `IBAN id ${id}`);
  await expectStatuses(
    page,
    statusesAfter(open, MONTHS[2], { accepted: ['HEIGHT id 18', ...pending], closed: ['HEIGHT id 3'] }),
  );
  expect((await downloadTable(page, 'Target')).map(({ id }) => id)).toEqual(expect.arrayContaining(['18', '55']));

  await test.step('the list tells which exceptions lapse soon or match nothing, and saving says that they quote data', async () => {
    await chooseFromFlowMenu(page, 'Save as a file');
    const saved = await downloaded(page, () => press(page, 'Leave them out'));
    expect(saved.bytes.toString()).not.toMatch(/218|pending|clinic/);

    await dropFile(
      page,
      fileOf(MONTHS[2].map((row) => ({ ...row, iban: GOOD }))),
      canvas(page).getByText('people.csv'),
    );
    await press(counts(page), '2 exceptions 1 lapses soon');
    const list = dialog(page, 'Exceptions').getByRole('listitem');
    await expect(list).toHaveText([
      /id is 18.*Measured twice.*Ann.*Lapses in 10 days/,
      /iban is pending.*Matches nothing now/,
    ]);
    await expectAccessible(page);
    await press(page, 'Remove 1 that matches nothing');
    await expect(list).toHaveText([/id is 18/]);
    await press(dialog(page, 'Exceptions'), 'Close');
  });

  await press(counts(page), 'Scorecard');
  await expect(page).toHaveURL(/scorecard/);
});

test('a correction says who made it, when and why, and those that no longer apply go at once', async ({ page }) => {
  await openFlow(page, STAFF_FLOW, [staffFile()]);
  await openFixErrors(page);
  const view = fixErrorsView(page);
  await view.getByRole('navigation').getByRole('button', { name: 'TALL' }).click();
  await view.getByRole('listitem', { name: 'HEIGHT 1750', exact: true }).getByRole('textbox').fill('175');
  await press(view, 'Fix all 3 rows');
  await press(view, 'Say why');
  await page.getByLabel('Reason').fill('Typed in millimetres');
  await page.getByLabel('Your name').fill('Bo');
  await press(page, 'Save');
  await expect(view.getByRole('list', { name: 'Corrections' })).toContainText(
    /Bo, \d+ \w+ \d{4}: Typed in millimetres/,
  );
  await press(view, 'Back to flow');

  await dropFile(
    page,
    staffFile(['1,Ann,Sales,1750,Germany', '2,Bo,Sales,175,Germany']),
    canvas(page).getByText('staff.csv'),
  );
  await selectNode(page, 'FIX');
  await expect(inspector(page)).toContainText('2 no longer apply');
  await press(inspector(page), 'Remove 2 that no longer apply');
  await expect(inspector(page).getByRole('list', { name: 'Corrections' })).toContainText('HEIGHT where ID is 1');
  await expect(inspector(page)).not.toContainText('no longer');
});

test('a column offers a service as a rule, which takes an owner and a dimension', async ({ page }) => {
  await openFlow(page, chain(RULES.slice(0, 2)), [fileOf(MONTHS[0])]);
  await page
    .getByRole('region', { name: 'Columns' })
    .getByRole('button', { name: /^iban / })
    .click();
  await page.getByRole('button', { name: /^iban is a valid IBAN.*6 rows/ }).click();
  await expectFailing(page, 6);
  await expect(node(page, 'OUT')).toContainText('16 would load');

  await inspector(page)
    .getByRole('button', { name: /^More options/ })
    .click();
  await inspector(page).getByRole('combobox', { name: 'Owner' }).click();
  await page.getByRole('option', { name: 'HR' }).click();
  await expect(inspector(page).getByRole('combobox', { name: 'Dimension' })).toHaveAttribute('placeholder', 'Validity');
  await fillField(page, 'Dimension', 'Accuracy');
  await fillField(page, 'Description', 'Wages bounce otherwise');
  await expectAccessible(page);
  expect(await savedNode(page, 'VALID_IBAN')).toEqual({
    service: 'cleanse_iban',
    inputs: { in_iban: 'iban' },
    owner: 'HR',
    dimension: 'Accuracy',
    description: 'Wages bounce otherwise',
  });
});
