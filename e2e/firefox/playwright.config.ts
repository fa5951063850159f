import { defineConfig } from '@playwright/test';

// Playwright only runs these tests. It cannot drive the Firefox that people have, and Puppeteer can.
export default defineConfig({
  testMatch: '*.firefox.ts',
  timeout: 300_000,
  reporter: 'list',
  outputDir: '../../test-results/firefox',
});
