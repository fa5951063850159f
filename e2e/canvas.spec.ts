import { expect, type Page, test } from '@playwright/test';
import { dropFile, expectSaved, openBlankFlow, openFlow, savedFlow } from './steps/app';
import {
  canvas,
  checkpoint,
  drag,
  dragFromPalette,
  expectPath,
  node,
  paletteEntry,
  pointOn,
  port,
  selectNode,
  wire,
} from './steps/canvas';
import { fillField, pickColumns, typeCondition } from './steps/inspector';
import { downloadTable, runFlow } from './steps/results';

const PEOPLE = {
  name: 'people.txt',
  content: [
    ['ID', 'NAME', 'HEIGHT', 'DATE'],
    ['1', 'Ada', '171', '20190412'],
    ['', 'Ben', '181', '20201103'],
    ['3', 'Cleo', '1750', '2021-03-15'],
    ['4', 'Dev', '168', '20180927'],
    ['4', 'Eva', '174', '20220106'],
    ['6', 'Finn', '200', '20230231'],
    ['7', 'Gia', '', '20170821'],
  ]
    .map((cells) => `${cells.join('\t')}\n`)
    .join(''),
};

const SOURCE = { name: 'people', kind: 'source', file: 'people.txt' };
const FILLED = { name: 'FILLED', kind: 'not-null', from: 'people', columns: ['ID'] };

const openPeople = (page: Page, ...nodes: object[]) =>
  openFlow(page, { version: 1, name: 'People', nodes: [SOURCE, ...nodes] }, [PEOPLE]);

const undo = (page: Page) => page.keyboard.press('ControlOrMeta+z');

test('a steward draws the classic load, runs it and downloads its errors', async ({ page }) => {
  await openBlankFlow(page);
  await expect(canvas(page)).toContainText('Start with a file');
  await dropFile(page, PEOPLE, canvas(page));
  await expect(page.getByRole('region', { name: 'Columns' }).getByRole('img', { name: '6 of 7 filled' })).toHaveCount(
    2,
  );

  await dragFromPalette(page, 'Target', await pointOn(node(page, 'people'), { x: 260, y: 40 }));
  await dragFromPalette(page, 'Not null', await pointOn(wire(page, 'people', 'PEOPLE')));
  await pickColumns(page, 'Columns', 'ID');
  await dragFromPalette(page, 'Date format', await pointOn(wire(page, 'NN_ID', 'PEOPLE')));
  await pickColumns(page, 'Column', 'DATE');
  await fillField(page, 'Format', 'YYYYMMDD');
  await dragFromPalette(page, 'Unique key', await pointOn(node(page, 'NN_ID'), { y: 16 }));
  await pickColumns(page, 'Columns', 'ID');
  await dragFromPalette(page, 'SQL condition', await pointOn(node(page, 'DATE_FORMAT'), { y: -16 }));
  await typeCondition(page, 'HEIGHT <= 200');
  await node(page, 'CHECK').dblclick();
  await page.keyboard.type('CHECK_HEIGHT\n');

  await expectPath(page, 'people', 'NN_ID', 'UK_ID', 'CHECK_HEIGHT', 'DATE_FORMAT', 'PEOPLE');
  await expect(checkpoint(page, 'NN_ID')).toContainText('6 errors in 5 rows');
  await expect(node(page, 'PEOPLE')).toContainText('2 would load');

  await runFlow(page);
  await expect(node(page, 'PEOPLE')).toContainText('2 loaded');
  await expect(node(page, 'E$_PEOPLE')).toContainText('5 rejected');
  const errors = await downloadTable(page, 'Errors');
  expect(errors.map((row) => [row.ODI_ROW_ID, row.NAME, row.ODI_CONS_NAME, row.ODI_CONS_TYPE])).toEqual([
    ['3', 'Ben', 'NN_ID', 'NN'],
    ['4', 'Cleo', 'CHECK_HEIGHT', 'CK'],
    ['4', 'Cleo', 'DATE_FORMAT', 'CK'],
    ['5', 'Dev', 'UK_ID', 'AK'],
    ['6', 'Eva', 'UK_ID', 'AK'],
    ['7', 'Finn', 'DATE_FORMAT', 'CK'],
  ]);

  await selectNode(page, 'UK_ID');
  await page.keyboard.press('Delete');
  await expect(node(page, 'PEOPLE')).toContainText('4 would load');
});

test('an impossible wire is refused while it is drawn, and a possible one is made', async ({ page }) => {
  const tall = { name: 'TALL', kind: 'filter', from: 'FILLED', where: 'HEIGHT > 170' };
  await openPeople(page, FILLED, tall, { name: 'OUT', kind: 'target', from: 'TALL' });
  const refused = async (side: 'in' | 'out', to: string, why: string) =>
    drag(page, await pointOn(port(node(page, 'TALL'), side)), await pointOn(node(page, to)), () =>
      expect(canvas(page).getByRole('status')).toContainText(why),
    );
  const before = await savedFlow(page);
  await refused('out', 'FILLED', 'That would be a loop');
  await refused('out', 'people', 'people is a source');
  await refused('in', 'OUT', 'OUT is a target');
  expect(await savedFlow(page)).toEqual(before);

  const onWire = await pointOn(wire(page, 'TALL', 'OUT'));
  await page.mouse.click(onWire.x, onWire.y + 4);
  await canvas(page).getByRole('button', { name: 'Delete the wire' }).click();
  await expect(node(page, 'OUT')).toContainText('Not wired');
  await drag(page, await pointOn(port(node(page, 'TALL'), 'out')), await pointOn(node(page, 'OUT')));
  await expect(node(page, 'OUT')).toContainText('4 would load');
});

test("a wire from a checkpoint's outlet follows its last rule, and one from a rule branches there", async ({
  page,
}) => {
  const second = { ...FILLED, name: 'SECOND', from: 'FILLED', columns: ['NAME'] };
  const third = { ...FILLED, name: 'THIRD', from: 'SECOND', columns: ['HEIGHT'] };
  await openPeople(page, FILLED, second, third, { name: 'OUT', kind: 'target' });
  await drag(page, await pointOn(port(checkpoint(page, 'FILLED'), 'out')), await pointOn(node(page, 'OUT')));
  await expect(wire(page, 'THIRD', 'OUT')).toBeAttached();
  await drag(page, await pointOn(port(node(page, 'SECOND'), 'out')), await pointOn(node(page, 'OUT')));
  await expect(wire(page, 'SECOND', 'OUT')).toBeAttached();
});

test('each drag is one step to undo', async ({ page }) => {
  const unique = { name: 'UNIQUE', kind: 'unique-key', from: 'FILLED', columns: ['ID'] };
  await openPeople(page, FILLED, unique, { name: 'OUT', kind: 'target', from: 'UNIQUE' });
  const before = await savedFlow(page);

  await drag(page, await pointOn(node(page, 'UNIQUE')), await pointOn(node(page, 'FILLED'), { y: -20 }));
  await expectPath(page, 'people', 'UNIQUE', 'FILLED', 'OUT');
  await drag(page, await pointOn(node(page, 'FILLED')), await pointOn(node(page, 'people'), { y: 170 }));
  await expect(node(page, 'FILLED')).toContainText('Not wired');
  await expect(wire(page, 'UNIQUE', 'OUT')).toBeAttached();
  const start = await pointOn(node(page, 'people'));
  await drag(page, start, { x: start.x, y: start.y - 65 });
  expect((await pointOn(node(page, 'people'))).y).toBeLessThan(start.y - 50);

  for (let step = 0; step < 3; step++) await undo(page);
  await expectSaved(page);
  expect(await savedFlow(page)).toEqual(before);
});

test('a flow is built and rearranged without a drag', async ({ page }) => {
  await openPeople(page);
  const { keyboard } = page;
  await paletteEntry(page, 'Target').click();
  await expect(canvas(page).getByRole('application')).toBeFocused();
  await keyboard.press('Enter');
  for (const search of ['null', 'range']) {
    await canvas(page).getByRole('application').focus();
    await keyboard.press('/');
    await keyboard.type(`${search}\n`);
  }
  await expectPath(page, 'people', 'NN', 'RANGE', 'PEOPLE');

  await canvas(page).getByRole('application').focus();
  await keyboard.press('Shift+ArrowUp');
  await expectPath(page, 'people', 'RANGE', 'NN', 'PEOPLE');
  await keyboard.press('ArrowDown');
  await keyboard.press('F2');
  await keyboard.type('RANGE\n');
  await expect(canvas(page).getByRole('alert')).toContainText('There is already a node called RANGE');
  await keyboard.type('D\n');
  await keyboard.press('ControlOrMeta+d');
  await expectPath(page, 'people', 'RANGE', 'RANGED', 'RANGED_2', 'PEOPLE');

  await keyboard.press('ControlOrMeta+x');
  await selectNode(page, 'people');
  await keyboard.press('ControlOrMeta+v');
  await expectPath(page, 'people', 'RANGED_2', 'RANGE', 'RANGED', 'PEOPLE');
  await node(page, 'RANGED').click({ modifiers: ['Shift'] });
  await keyboard.press('Delete');
  await expectPath(page, 'people', 'RANGE', 'PEOPLE');
  await expect(wire(page, 'RANGE', 'PEOPLE')).toBeAttached();
});

test('a pasted branch stands beside its original, also after Undo, and a replaced wire is told of', async ({
  page,
}) => {
  const tall = { name: 'TALL', kind: 'filter', from: 'people', where: 'HEIGHT > 170' };
  await openPeople(page, tall, { name: 'OUT', kind: 'target', from: 'TALL' });
  await selectNode(page, 'TALL');
  await node(page, 'OUT').click({ modifiers: ['Shift'] });
  await page.keyboard.press('ControlOrMeta+c');
  await page.keyboard.press('ControlOrMeta+v');
  await expect(wire(page, 'people', 'TALL_2')).toBeAttached();
  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect(node(page, 'OUT_2')).toBeHidden();
  await page.keyboard.press('ControlOrMeta+v');
  await expect(wire(page, 'people', 'TALL_2')).toBeAttached();
  await expect(node(page, 'OUT_2')).toContainText('5 would load');

  await drag(page, await pointOn(port(node(page, 'TALL_2'), 'out')), await pointOn(node(page, 'OUT')));
  await page.getByRole('button', { name: 'Replace the wire' }).click();
  await expect(page.getByText(/^OUT takes one wire.* no longer from TALL\./)).toBeVisible();
});

test('a first rule from the list of nodes brings a target', async ({ page }) => {
  await openPeople(page);
  await paletteEntry(page, 'Not null').click();
  await expectPath(page, 'people', 'NN', 'PEOPLE');
});
