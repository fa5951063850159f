import { expect, type Page } from '@playwright/test';
import { expectAccessible } from '../steps/accessible';
import { chooseFromFlowMenu, dropFile, dropFiles, expectSaved } from '../steps/app';
import { selectNode } from '../steps/canvas';
import { click, dialog, pickTable, test } from '../steps/databases';
import { choose, inspector } from '../steps/inspector';
import { downloaded, gridRows, openTab, pressRun, results, rowAccount, runFlow, runStatus } from '../steps/results';
import { fixErrorsView } from '../steps/fixing';
import { goTo } from '../steps/services';
import { newDatabase, PASSWORD } from './servers';

const SHOP = `
  CREATE TABLE countries (code varchar(2) PRIMARY KEY);
  INSERT INTO countries VALUES ('NL'), ('FR');
  CREATE TABLE people (
    id integer PRIMARY KEY, full_name varchar(8) NOT NULL, country varchar(2), age integer,
    CONSTRAINT lives_in FOREIGN KEY (country) REFERENCES countries (code), CONSTRAINT adult CHECK (age >= 18));
  INSERT INTO people VALUES (1, 'Ann', 'NL', 30);`;

const delivery = (...lines: string[]) => ({
  name: 'people.csv',
  content: ['ID,Full name,Country,Age,Note', ...lines].join('\n'),
});

const flowFile = (...nodes: object[]) => ({
  name: 'flow.json',
  content: JSON.stringify({ version: 1, name: 'Shop', nodes }),
});

const tableRule = (page: Page, text: string) =>
  inspector(page).getByRole('region', { name: "The table's rules" }).getByRole('listitem').filter({ hasText: text });

function callsToDatabases(page: Page): string[] {
  const calls: string[] = [];
  page.on('request', (request) => request.url().includes('/sluice/database') && calls.push(request.url()));
  return calls;
}

test('a file is loaded into PostgreSQL over three runs, with its errors beside it', async ({
  page,
  serve,
  postgres,
}) => {
  const shop = newDatabase(postgres, `${SHOP} ALTER TABLE people ADD CHECK (md5(full_name) <> 'a');`);
  const people = () => shop.rows('SELECT id, full_name FROM people ORDER BY id').map((row) => row.join(' '));
  const errors = () =>
    shop.rows('SELECT "ID", "ODI_CONS_TYPE" FROM "E$_people" ORDER BY 1').map((row) => row.join(' '));
  await serve();
  await dropFiles(page, [
    flowFile({ name: 'in', kind: 'source', file: 'people.csv' }, { name: 'OUT', kind: 'target', from: 'in' }),
    delivery('1,Again,NL,40,', '2,Bob,FR,25,', '3,Christopher,NL,50,', '4,Dee,XX,22,', '5,Eve,NL,12,', '6,,NL,33,'),
  ]);
  await expectSaved(page);

  await goTo(page, 'Environment');
  await click(page, 'Add a connection');
  const typed = {
    Name: 'shop',
    Host: '127.0.0.1',
    Port: `${postgres.port}`,
    Database: shop.name,
    User: 'steward',
    Password: 'wrong',
  };
  for (const [label, text] of Object.entries(typed)) await dialog(page).getByLabel(label, { exact: true }).fill(text);
  await click(dialog(page), 'Test');
  await expect(
    dialog(page)
      .getByRole('status')
      .filter({ hasText: /password/ }),
  ).toBeVisible();
  await dialog(page).getByLabel('Password').fill(PASSWORD);
  await click(dialog(page), 'Test');
  await expect(dialog(page)).toContainText('Connected. It lists 2 tables.');
  await expectAccessible(page);
  await click(dialog(page), 'Save');
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('sesame');

  await goTo(page, 'Flows');
  await selectNode(page, 'OUT');
  await click(inspector(page), 'Load a table in a database');
  await pickTable(page, 'people');
  await expect(dialog(page).getByRole('region', { name: 'First rows' })).toContainText('Ann');
  await expect(dialog(page).getByRole('button', { name: 'Use this table' })).toBeDisabled();
  await dialog(page).getByRole('radio', { name: 'Append' }).check();
  await expectAccessible(page);
  await click(dialog(page), 'Use this table');
  await expect(dialog(page).getByRole('combobox', { name: 'full_name in in' })).toHaveValue('Full name');
  await expect(dialog(page)).toContainText('Not loaded from the flow: Note.');
  await click(dialog(page), 'Done');
  for (const rule of [
    'must be unique',
    'at most 8 characters',
    'must be found in countries',
    'full_name must be filled in',
    'age >= 18',
  ])
    await expect(tableRule(page, rule)).toHaveText(/ 1$/);
  await expect(tableRule(page, 'md5')).toContainText('At Run');
  await expectAccessible(page);

  await pressRun(page);
  await expect(dialog(page)).toContainText('OUT adds the rows that pass to people');
  await expect(dialog(page)).toContainText('E$_people and SNP_CHECK_TAB');
  expect(people()).toEqual(['1 Ann']);
  await runFlow(page, () => click(page, 'Allow and run'));
  expect([people(), errors()]).toEqual([
    ['1 Ann', '2 Bob'],
    ['1 PK', '3 CK', '4 FK', '5 CK', '6 NN'],
  ]);
  await expect(rowAccount(page)).toContainText('1 loaded');
  await expect(runStatus(page)).toContainText('with rejected rows');
  await results(page).getByText('Christopher').first().click();
  await dialog(page).getByRole('tab', { name: 'Way through the flow' }).click();
  await expect(dialog(page).getByRole('tabpanel')).toContainText('at most 8 characters');
  await click(dialog(page), 'Fix errors of this rule');
  // Bob is in the table by now, which is no error of his row.
  const fixing = fixErrorsView(page);
  await expect(fixing).toContainText('5 errors, 5 rows rejected');
  await expect(fixing).toContainText('Only the database checks that people requires md5');
  await fixing.getByRole('textbox', { name: 'New value for Full name Christopher' }).fill('Chris');
  await page.keyboard.press('Enter');
  await expect(fixing).toContainText('1 of these 5 rows corrected');
  await fixing.getByRole('textbox', { name: 'New value for Age 12' }).fill('21');
  await page.keyboard.press('Enter');
  await expect(fixing).toContainText('2 of these 5 rows corrected');
  await click(page, 'Check again');
  await expect(fixing).toContainText('3 errors, 3 rows rejected');
  await click(page, 'Back to flow');

  // The copy was renewed, so Bob's key is known to be taken.
  await dropFile(page, delivery('2,Bo,FR,25,', '7,Gus,FR,70,'), page.locator('[data-source-node="in"]').first());
  await selectNode(page, 'OUT');
  await expect(tableRule(page, 'at most 8 characters')).toHaveText(/ 0$/);
  await expect(tableRule(page, 'must be unique')).toHaveText(/ 1$/);
  await runFlow(page);
  expect([people(), errors()]).toEqual([['1 Ann', '2 Bob', '7 Gus'], ['2 PK']]);
  await openTab(page, 'Target');
  await expect(gridRows(page)).toHaveCount(1);
  await expect(results(page)).toContainText('Only the rows of run 2. The table is in shop.');
  await expect(page.getByRole('button', { name: 'Undo last load' })).toHaveCount(0);

  await expectSaved(page);
  await page.reload();
  await selectNode(page, 'OUT');
  await choose(page, 'Replace');
  await pressRun(page);
  await dialog(page).getByLabel('Password').fill(PASSWORD);
  await click(dialog(page), 'Connect');
  await expect(dialog(page)).toContainText('deletes all the rows of people');
  await click(page, 'Allow and run');
  await expect(dialog(page)).toContainText('Replace all the rows of people?');
  await expect(dialog(page)).toContainText('Sluice cannot undo this.');
  expect(people()).toHaveLength(3);
  await runFlow(page, () => click(page, 'Replace and run'));
  expect([people(), errors()]).toEqual([['2 Bo', '7 Gus'], []]);
  await chooseFromFlowMenu(page, 'Save as a file');
  const saved = JSON.parse(String((await downloaded(page, () => click(page, 'Save with the values'))).bytes));
  expect(saved.nodes).toContainEqual(expect.objectContaining({ connection: 'shop', table: 'people', mode: 'replace' }));
  expect(JSON.stringify(saved)).not.toMatch(/sesame|127\.0\.0\.1/);
});

test("an incremental load by a pasted address takes the table's key", async ({ page, serve, mysql }) => {
  const shop = newDatabase(mysql, SHOP);
  await serve();
  await dropFiles(page, [
    flowFile({ name: 'in', kind: 'source', file: 'people.csv' }, { name: 'OUT', kind: 'target', from: 'in' }),
    delivery('1,Anne,NL,31,', '2,Bob,FR,25,', '3,Kid,FR,9,'),
  ]);
  await selectNode(page, 'OUT');
  await click(inspector(page), 'Load a table in a database');
  await dialog(page).getByLabel('Name', { exact: true }).fill('shop');
  await click(dialog(page), 'Paste an address');
  await dialog(page).getByLabel('Address').fill(shop.address);
  await click(dialog(page), 'Fill in a form');
  await expect(dialog(page).getByLabel('Database', { exact: true })).toHaveValue(shop.name);
  await click(dialog(page), 'Connect');
  await pickTable(page, 'people');
  await dialog(page).getByRole('radio', { name: 'Incremental' }).check();
  await click(dialog(page), 'Use this table');
  await click(dialog(page), 'Done');
  await expect(tableRule(page, 'age >= 18')).toHaveText(/ 1$/);
  await pressRun(page);
  await runFlow(page, () => click(page, 'Allow and run'));
  expect(shop.rows('SELECT full_name FROM people ORDER BY id').flat()).toEqual(['Anne', 'Bob']);
});

for (const system of ['postgres', 'mysql'] as const)
  test(`a table of ${system} is checked where it stands, by its own constraints`, async ({
    page,
    serve,
    postgres,
    mysql,
  }) => {
    const status = system === 'mysql' ? "enum('new', 'paid')" : "varchar(4) CHECK (status IN ('new', 'paid'))";
    const shop = newDatabase(
      { postgres, mysql }[system],
      `${SHOP} ALTER TABLE people ADD status ${status}; ALTER TABLE people ADD CONSTRAINT odd CHECK (md5(full_name) <> 'a');
      ALTER TABLE people DROP CONSTRAINT adult; INSERT INTO people VALUES (2, 'Kid', 'FR', 9, 'new');
      ${system === 'mysql' ? 'SET check_constraint_checks = 0;' : ''}
      ALTER TABLE people ADD CONSTRAINT adult CHECK (age >= 18) ${system === 'postgres' ? 'NOT VALID' : ''};`,
    );
    await serve({ shop: shop.address });
    await click(page, 'read from a database');
    await pickTable(page, 'people');
    await expect(dialog(page).getByRole('region', { name: 'First rows' })).toContainText('Kid');
    await click(dialog(page), 'Use this table');
    await expect(gridRows(page)).toHaveCount(2);
    await expect(inspector(page)).toContainText('Copy of');
    await expectAccessible(page);

    const calls = callsToDatabases(page);
    await click(inspector(page), 'Take its constraints as rules');
    const notTaken = dialog(page).getByRole('list', { name: 'Not taken' }).getByRole('listitem');
    await expect(notTaken).toHaveText([/lives_in Add .*countries as a source first/, /odd .*md5/i]);
    await dialog(page)
      .getByRole('button', { name: /^Add \d rules/ })
      .click();
    await expect(rowAccount(page)).toContainText('2 read = 1 would load + 1 would be rejected');
    await click(inspector(page), 'Take its constraints as rules');
    await expect(dialog(page)).toContainText('There are none to add.');
    await click(dialog(page), 'Close');
    expect(calls).toEqual([]);

    shop.rows("INSERT INTO people VALUES (3, 'Cy', 'FR', 40, 'paid')");
    await pressRun(page);
    await expect(dialog(page)).toContainText('people reads people.');
    await runFlow(page, () => click(page, 'Allow and run'));
    await expect(rowAccount(page)).toContainText('3 read = 2 loaded + 1 rejected');
    await selectNode(page, 'people');
    await expect(inspector(page)).toContainText('3 rows');
    const refresh = async () => {
      await click(inspector(page), 'Refresh');
      await expect(inspector(page).getByRole('button', { name: 'Refresh' })).toHaveAttribute('aria-disabled', 'false');
    };
    await refresh();
    await expect(runStatus(page)).toContainText('with rejected rows');
    shop.rows('DELETE FROM people WHERE id = 2');
    await refresh();
    await expect(runStatus(page)).toHaveText('Results are out of date');
    await runFlow(page);
    await expect(runStatus(page)).toContainText('with no errors');
    const contract = await downloaded(page, () => chooseFromFlowMenu(page, 'Export as a data contract'));
    expect(String(contract.bytes)).toContain('full_name');
    expect(String(contract.bytes)).not.toContain('sesame');
    await click(page, 'Profile people');
    await expect(page.getByRole('main')).toContainText('full_name');
  });

test("someone else's flow reaches no database before consent, and keeps its copies", async ({ page, serve, mysql }) => {
  const shop = newDatabase(mysql, SHOP);
  const origin = await serve({ shop: shop.address });
  const calls = callsToDatabases(page);
  const flow = flowFile(
    { name: 'adults', kind: 'source', connection: 'shop', query: 'SELECT * FROM people' },
    { name: 'OUT', kind: 'target', from: 'adults', connection: 'shop', table: 'adults', mode: 'replace' },
  );
  await dropFile(page, flow);
  await selectNode(page, 'adults');
  await click(page.getByRole('region', { name: 'Missing copies' }), 'Fetch');
  await expect(dialog(page)).toContainText('SELECT * FROM people');
  await click(dialog(page), 'Cancel');
  await pressRun(page);
  await click(dialog(page), 'Cancel');
  expect(calls).toEqual([]);
  await click(page.getByRole('region', { name: 'Missing copies' }), 'Fetch');
  await click(dialog(page), 'Allow and fetch');
  await expect(rowAccount(page)).toContainText('1 read = 1 would');
  expect(calls).not.toEqual([]);

  await click(inspector(page), 'Change');
  await dialog(page).getByRole('textbox', { name: 'Query' }).fill('DELETE FROM people');
  await click(dialog(page), 'Show rows');
  await expect(dialog(page).getByRole('status')).toContainText(/refus/);
  await dialog(page).getByRole('textbox', { name: 'Query' }).fill('SELECT code FROM countries');
  await click(dialog(page), 'Use this query');
  await expect(gridRows(page)).toHaveCount(2);
  await pressRun(page);
  await runFlow(page, () => click(page, 'Allow and run'));
  expect(shop.rows('SELECT * FROM adults UNION ALL SELECT full_name FROM people ORDER BY 1').flat()).toEqual([
    'Ann',
    'FR',
    'NL',
  ]);

  // Without its token the tab has no server.
  await page.evaluate(() => sessionStorage.clear());
  await page.goto(`${origin}/#/flows`);
  await page.reload();
  await page.getByRole('link', { name: /Shop/ }).click();
  await selectNode(page, 'adults');
  await expect(inspector(page)).toContainText('In shop · 2 rows');
  await pressRun(page);
  await expect(results(page).getByRole('alert')).toContainText('Start "sluice serve"');
});

test('a table that outgrows the browser gives a sample, from which nothing is loaded', async ({
  page,
  serve,
  postgres,
}) => {
  const wide = (rows: number) =>
    `CREATE OR REPLACE VIEW big AS SELECT n, repeat('x', 2000) AS note FROM generate_series(1, ${rows}) n`;
  const shop = newDatabase(postgres, wide(3));
  await serve({ shop: shop.address });
  await dropFile(
    page,
    flowFile(
      { name: 'big', kind: 'source', connection: 'shop', table: 'big' },
      { name: 'FEW', kind: 'condition', from: 'big', where: 'n > 10' },
      { name: 'OUT', kind: 'target', from: 'FEW', connection: 'shop', table: 'loaded', mode: 'append' },
    ),
  );
  await click(page.getByRole('region', { name: 'Missing copies' }), 'Fetch');
  await click(dialog(page), 'Allow and fetch');
  await expect(rowAccount(page)).toContainText('3 read');
  shop.rows(wide(2_000_000));
  await pressRun(page);
  await click(page, 'Allow and run');
  await expect(results(page).getByRole('alert')).toContainText('run it with "sluice run"', { timeout: 120_000 });
  await expect(page.getByRole('region', { name: 'Sample' })).toContainText('the first rows of big');
  await expect(rowAccount(page)).toContainText(/[\d,]+ in the sample = [\d,]+ would pass \+ 10 would be rejected/);
  await selectNode(page, 'FEW');
  await expect(inspector(page)).toContainText('on a sample of');
  const others =
    "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'Sluice' AND datname = current_database()";
  await expect.poll(() => shop.rows(`${others}; SELECT to_regclass('loaded')`).flat()).toEqual(['0', 'NULL']);
});
