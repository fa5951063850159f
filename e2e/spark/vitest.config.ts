import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['e2e/spark/*.spark.ts'],
    globalSetup: 'e2e/spark/setup.ts',
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
