import { expect, type Locator, type Page } from '@playwright/test';

export const canvas = (page: Page): Locator => page.getByRole('region', { name: 'Canvas' });

export const paletteEntry = (page: Page, label: string): Locator =>
  page.getByRole('region', { name: 'Nodes' }).getByRole('button', { name: label, exact: true });

const escaped = (text: string) => text.replaceAll(/[$()*+.?[\\\]^{|}]/g, String.raw`\$&`);

/** A node's card, or an error table's, by its name. */
export const node = (page: Page, name: string): Locator =>
  canvas(page).getByRole('group', { name: new RegExp(`^(?!Checkpoint).+ ${escaped(name)}$`) });

export const checkpoint = (page: Page, firstRule: string): Locator =>
  canvas(page).getByRole('group', { name: `Checkpoint from ${firstRule}`, exact: true });

export const wire = (page: Page, from: string, to: string): Locator =>
  canvas(page).getByRole('img', { name: `Wire from ${from} to ${to}`, exact: true });

export const port = (piece: Locator, side: 'in' | 'out'): Locator => piece.locator(`[data-handleid="${side}"]`);

export const selectNode = (page: Page, name: string): Promise<void> =>
  node(page, name).click({ position: { x: 14, y: 14 } });

export interface Point {
  x: number;
  y: number;
}

/** An element's centre, or a point that far from it, once the view has come to rest. */
export async function pointOn(element: Locator, { x = 0, y = 0 }: Partial<Point> = {}): Promise<Point> {
  const box = await element.evaluate(async (target) => {
    const place = () => JSON.stringify(target.getBoundingClientRect());
    for (let still = 0, last = ''; still < 8; last = place()) {
      await new Promise(requestAnimationFrame);
      still = place() === last ? still + 1 : 0;
    }
    return JSON.parse(place());
  });
  return { x: box.x + box.width / 2 + x, y: box.y + box.height / 2 + y };
}

/** Drags with the mouse. `whileHeld` looks at the page before the button is let go. */
export async function drag(page: Page, from: Point, to: Point, whileHeld?: () => Promise<void>): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + 5, from.y + 5);
  await page.mouse.move(to.x, to.y, { steps: 6 });
  await page.mouse.move(to.x, to.y);
  await whileHeld?.();
  await page.mouse.up();
}

export async function dragFromPalette(page: Page, label: string, to: Point): Promise<void> {
  await paletteEntry(page, label).scrollIntoViewIfNeeded();
  await drag(page, await pointOn(paletteEntry(page, label)), to);
}

/** The nodes from left to right, and down each checkpoint. It suits a flow of one path. */
export async function expectPath(page: Page, ...names: string[]): Promise<void> {
  const drawn = () =>
    canvas(page)
      .locator('.react-flow__node-card, .react-flow__node-rule')
      .evaluateAll((cards) =>
        cards
          .map((card) => ({ box: card.getBoundingClientRect(), name: card.ariaLabel?.split(' ').at(-1) }))
          .sort((a, b) => a.box.x - b.box.x || a.box.y - b.box.y)
          .map(({ name }) => name),
      );
  await expect.poll(drawn).toEqual(names);
}
