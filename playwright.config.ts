import { defineConfig } from '@playwright/test';
import { forTests } from './e2e/chromium.mjs';

const port = Number(process.env.SLUICE_TEST_PORT ?? 9813);

export const webServer = {
  command: `node dist/cli/sluice.js serve --port ${port} --state test-results/server-state`,
  // Tests find the token in process.env.SLUICE_TEST_TOKEN.
  wait: { stdout: /#token=(?<sluice_test_token>\w+)\s/ },
  ...(process.env.SLUICE_TEST_PORT !== undefined && { port, reuseExistingServer: true }),
};

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    // Each test is a first visit, and would store the whole app.
    serviceWorkers: 'block',
    launchOptions: forTests(),
  },
  webServer,
});
