import { expect, type Page } from '@playwright/test';
import axeCore from 'axe-core';

/** In the page. Describing the elements that pass would take most of the time. */
async function violationsOf(runOnly?: string[]): Promise<string[]> {
  const { violations } = await axe.run({ runOnly, resultTypes: ['violations'] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Axe finds nothing on the page as it stands, in dark and in light. */
export async function expectAccessible(page: Page): Promise<void> {
  await expect(page.locator('[data-fresh=false]')).toHaveCount(0);
  for (const frame of page.frames())
    if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(axeCore.source);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    // Only the colours differ between the two.
    const found = await page.evaluate(violationsOf, colorScheme === 'dark' ? ['color-contrast'] : undefined);
    expect(found, colorScheme).toEqual([]);
  }
}
