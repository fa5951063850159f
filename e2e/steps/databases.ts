import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { type Server, startServer, type System } from '../databases/servers';

interface OfTest {
  /** Starts a `sluice serve` that holds these properties, opens the app with its token, and gives its origin. */
  serve: (held?: Record<string, string>) => Promise<string>;
}

const running =
  (system: System) =>
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async ({}, give: (server: Server) => Promise<void>): Promise<void> => {
    const { server, stop } = await startServer(system);
    await give(server).finally(stop);
  };

export const test = base.extend<OfTest, Record<System, Server>>({
  postgres: [running('postgres'), { scope: 'worker', timeout: 120_000 }],
  mysql: [running('mysql'), { scope: 'worker', timeout: 120_000 }],
  async serve({ page }, give, info) {
    const ended = new AbortController();
    await give(async (held = {}) => {
      const properties = Object.entries(held).map(([name, value]) => [`SLUICE_PROPERTY_${name}`, value]);
      const child = spawn('node', ['dist/cli/sluice.js', 'serve', '--port', '0', '--state', info.outputPath('state')], {
        env: { ...process.env, ...Object.fromEntries(properties) },
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      ended.signal.addEventListener('abort', () => child.kill());
      let address: string | undefined;
      while (!address) address = /http:\S+#token=\w+/.exec(String(await once(child.stdout, 'data')))?.[0];
      await page.goto(address);
      await expect(page).not.toHaveURL(/token/);
      return new URL(address).origin;
    });
    ended.abort();
  },
});

export const dialog = (page: Page): Locator => page.getByRole('dialog');

export const click = (scope: Page | Locator, name: string): Promise<void> =>
  scope.getByRole('button', { name, exact: true }).click();

/** The connection's own schema is listed first. */
export const pickTable = (page: Page, table: string): Promise<void> =>
  dialog(page).getByRole('group', { name: 'Tables' }).getByRole('button', { name: table, exact: true }).first().click();
