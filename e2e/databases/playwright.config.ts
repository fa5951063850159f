import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

// Each test starts a `sluice serve` of its own, since some have it hold a connection.
export default defineConfig({
  testMatch: '*.browser.ts',
  timeout: 300_000,
  expect: base.expect,
  workers: 1,
  reporter: 'list',
  outputDir: '../../test-results/databases',
  use: { ...base.use, viewport: { width: 1280, height: 720 }, actionTimeout: 30_000 },
});
