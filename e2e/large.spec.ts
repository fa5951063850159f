import { expect, test } from '@playwright/test';
import { dropFile, openFlow, openWelcome } from './steps/app';
import { canvas, drag, node, pointOn, selectNode, wire } from './steps/canvas';
import { grid } from './steps/results';

const times = <T>(count: number, make: (i: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));

test('of 300 columns few are drawn, and each can be reached, found and resized', async ({ page }) => {
  const content = [times(300, (i) => `col${i}`), times(300, (i) => `v${i}`), ''].join('\n');
  await openWelcome(page);
  await dropFile(page, { name: 'wide.csv', content });
  const columns = page.getByRole('list', { name: 'Columns of wide' }).getByRole('button');
  await columns.first().press('End');
  await page.keyboard.press('ArrowUp');
  await expect(columns.filter({ hasText: 'col298' })).toBeFocused();
  await expect(columns.filter({ hasText: 'col297' })).toBeInViewport();
  expect(await columns.count()).toBeLessThan(50);
  await page.keyboard.press('Home');
  await expect(columns.filter({ hasText: 'col0' })).toBeFocused();
  await page.keyboard.press('PageDown');
  await expect(columns.and(page.locator(':focus'))).toHaveText(/^col[1-9]/);

  const search = page.getByRole('searchbox', { name: 'Search columns' });
  await search.fill('COL 250');
  await expect(columns).toHaveText([/^col250/]);
  await expect(page.getByText('1 found')).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await expect(columns).toBeFocused();
  await search.press('Enter');
  await expect(page.getByText('Add a rule for col250')).toBeVisible();
  await page.keyboard.press('Escape');
  await search.fill('row');
  await expect(page.getByText('No column has that in its name.')).toBeVisible();

  const header = grid(page).getByRole('columnheader', { name: 'col299' });
  await expect(grid(page).getByRole('button', { name: 'col0' })).toBeEnabled();
  await grid(page).press('End');
  await expect(grid(page).getByRole('gridcell', { name: 'v299' })).toBeInViewport({ ratio: 0.9 });
  const width = async () => (await header.boundingBox()).width;
  const before = await width();
  const edge = await pointOn(header, { x: before / 2 - 3 });
  await drag(page, edge, { ...edge, x: edge.x + 50 });
  await expect.poll(width).toBe(before + 50);
});

test('of 60 rules those in view are drawn, with their wires, and the keys reach the others', async ({ page }) => {
  const path = [
    { name: 'ids', kind: 'source', file: 'ids.csv' },
    ...times(60, (i) => ({ name: `R${i}`, kind: 'condition', where: `id <> ${i}` })),
    { name: 'IDS', kind: 'target' },
  ];
  const nodes = path.map((step, i) => ({ ...step, from: path[i - 1]?.name }));
  await openFlow(page, { version: 1, name: 'Tall', nodes }, [{ name: 'ids.csv', content: 'id\n59\n60\n' }]);
  await selectNode(page, 'R0');
  await expect(node(page, 'R59')).toHaveCount(0);
  for (let rule = 1; rule < 60; rule++) await page.keyboard.press('ArrowDown');
  await expect(node(page, 'R59').getByRole('button', { name: 'Show 1 error of R59' })).toBeInViewport();
  await expect(node(page, 'R0')).toHaveCount(0);
  await page.keyboard.press('ArrowLeft');
  await expect(node(page, 'ids')).toBeFocused();

  const { x, y } = await canvas(page).getByRole('application').boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.wheel(0, 3000);
  await expect(node(page, 'ids')).toHaveCount(0);
  await page.keyboard.press('F2');
  await expect(page.getByRole('textbox', { name: 'New name' })).toBeFocused();
  await page.keyboard.press('Escape');

  await canvas(page).getByRole('button', { name: /^Fit/ }).click();
  await expect(wire(page, 'R59', 'IDS')).toBeAttached();
  await expect(node(page, 'R0')).toBeInViewport();
});
