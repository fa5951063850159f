import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig(({ isSsrBuild }) =>
  isSsrBuild
    ? {
        // The command line is bundled, because one file starts faster than hundreds.
        publicDir: false,
        ssr: { noExternal: true, external: ['@duckdb/node-api', '@supabase/pg-parser'] },
        build: { outDir: 'dist/cli', target: 'node20' },
      }
    : {
        base: './',
        plugins: [react()],
        worker: { format: 'es' },
        optimizeDeps: { exclude: ['@supabase/pg-parser'] },
        build: { outDir: 'dist/app', chunkSizeWarningLimit: 4000, reportCompressedSize: false },
        test: { include: ['src/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 60_000 },
      },
);
