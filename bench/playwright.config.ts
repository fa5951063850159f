import { defineConfig } from '@playwright/test';
import { chromiumOnPath } from '../e2e/chromium.mjs';
import tests, { webServer } from '../playwright.config';

// The benchmark uses the test runner for its browser and its checks of the counts. It asserts nothing about time.
export default defineConfig({
  ...tests,
  testDir: '.',
  testMatch: '*.bench.ts',
  timeout: 3_600_000,
  expect: { timeout: 900_000 },
  workers: 1,
  fullyParallel: false,
  use: { ...tests.use, launchOptions: { executablePath: chromiumOnPath() } },
  webServer: { ...webServer, cwd: '..' },
});
