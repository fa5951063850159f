import { expect, type Locator, type Page } from '@playwright/test';
import { results } from './results';

export const STAFF_FLOW = {
  version: 1,
  name: 'Staff',
  nodes: [
    { name: 'staff', kind: 'source', file: 'staff.csv' },
    { name: 'UK_ID', kind: 'unique-key', from: 'staff', columns: ['ID'] },
    { name: 'TALL', kind: 'condition', from: 'UK_ID', where: 'HEIGHT <= 200' },
    { name: 'LAND', kind: 'one-of', from: 'TALL', column: 'COUNTRY', values: ['Germany', 'France'] },
    { name: 'STAFF', kind: 'target', from: 'LAND' },
  ],
};

export const staffFile = (
  lines = [
    '1,Ann,Sales,1750,Germany',
    '2,Bo,Sales,1750,Germny',
    '3,Cy,Legal,1750,France',
    '4,Di,Legal,n/a,France',
    '5,Ed,Sales,180,Germny',
    '6,Flo,Legal,170,France',
    '7,Gil,Legal,160,France',
    '7,Gil,Legal,160,France',
  ],
) => ({ name: 'staff.csv', content: `ID,NAME,TEAM,HEIGHT,COUNTRY\n${lines.join('\n')}\n` });

export const fixErrorsView = (page: Page): Locator => page.getByRole('region', { name: 'Fix errors' });

export async function openFixErrors(page: Page): Promise<void> {
  await results(page).getByRole('button', { name: 'Fix errors' }).click({ timeout: 60_000 });
  await expect(fixErrorsView(page).getByRole('list', { name: 'Failing values' })).toBeVisible({ timeout: 30_000 });
}
