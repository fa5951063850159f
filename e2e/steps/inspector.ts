import { expect, type Locator, type Page } from '@playwright/test';
import { savedFlow } from './app';

export const inspector = (page: Page): Locator => page.getByRole('complementary', { name: 'Inspector' });

/** Opens the list of the flow's problems, and follows that of a node. */
export async function goToProblem(page: Page, node: string): Promise<void> {
  await page.getByRole('button', { name: /\d problems?$/ }).click();
  await page.getByRole('dialog', { name: 'Before it can run' }).getByRole('button', { name: node }).click();
}

/** Picks columns in the field with that label: "Column" for a rule on one, "Columns" for a key or a list. */
export async function pickColumns(page: Page, label: string, ...columns: string[]): Promise<void> {
  for (const column of columns) {
    await inspector(page).getByRole('combobox', { name: label, exact: true }).fill(column);
    await page.getByRole('listbox').getByRole('option', { name: column, exact: true }).click();
  }
}

/** Replaces the text of a SQL field, once its editor has loaded. */
export async function typeCondition(page: Page, text: string, label = 'Condition'): Promise<void> {
  const views = inspector(page).getByRole('radiogroup', { name: `View of ${label}` });
  const field = inspector(page).getByRole('group', { name: label, exact: true });
  await expect(views.or(field).first()).toBeVisible();
  if (await views.isVisible()) await views.getByRole('radio', { name: 'SQL' }).check();
  await field.locator('.monaco-editor').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
  await expect(field.locator('.view-lines')).toHaveText(text);
}

/** Fills a plain field, such as "Name", "Message", "At most", "Pattern" or "Format". */
export async function fillField(page: Page, label: string, text: string): Promise<void> {
  const scope = inspector(page);
  const named = { name: label, exact: true };
  const input = scope.getByRole('textbox', named).or(scope.getByRole('combobox', named));
  await input.fill(text);
  await input.blur();
}

/** Presses one of a row of choices, such as "Warn" or "Append". */
export const choose = (page: Page, choice: string): Promise<void> =>
  inspector(page).getByRole('radio', { name: choice, exact: true }).check();

export const setSwitch = (page: Page, label: string, isOn: boolean): Promise<void> =>
  inspector(page).getByRole('switch', { name: label, exact: true }).setChecked(isOn);

/** Waits for the selected rule's live count of failing rows. */
export const expectFailing = (page: Page, count: number): Promise<void> =>
  expect(inspector(page).getByRole('button', { name: new RegExp(`^${count} (Fail|Warn)`) })).toBeVisible();

const source = { name: 'people', kind: 'source', file: 'people.csv' };

/** A flow of these nodes in a row, from the source to a target. */
export function chain(nodes: { name: string; kind: string; [key: string]: unknown }[], ...others: object[]) {
  const path = [source, ...nodes, { name: 'OUT', kind: 'target' }];
  const wired = path.map((node, index) => ({ ...node, from: path[index - 1]?.name }));
  return { version: 1, name: 'Test', nodes: [...wired, ...others] };
}

export async function savedNode(page: Page, name: string) {
  const {
    kind: _kind,
    from: _from,
    position: _position,
    name: _name,
    ...keys
  } = (await savedFlow(page)).nodes.find((node: { name: string }) => node.name === name);
  return keys;
}
