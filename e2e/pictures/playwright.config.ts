import { defineConfig } from '@playwright/test';
import base, { webServer } from '../../playwright.config';

export default defineConfig({
  testMatch: '*.pictures.ts',
  timeout: 300_000,
  expect: base.expect,
  reporter: 'list',
  outputDir: '../../test-results/pictures',
  use: {
    ...base.use,
    viewport: { width: 1280, height: 720 },
    timezoneId: 'UTC',
    actionTimeout: 30_000,
  },
  webServer: { ...webServer, cwd: '../..' },
});
