import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['e2e/databases/*.db.ts'], globalSetup: 'e2e/databases/setup.ts', testTimeout: 120_000 },
});
