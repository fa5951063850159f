import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';
import { notices } from './build/notices.ts';
import { serviceWorker } from './build/offline.ts';
import { oneGrammar } from './build/one-grammar.ts';
import { flowSchema } from './build/schema.ts';

const cli = notices();
const app = notices([
  'apache-arrow',
  'flatbuffers',
  'dompurify',
  'marked',
  'workbox-core',
  'workbox-precaching',
  'workbox-routing',
  'workbox-strategies',
]);

export default defineConfig(({ isSsrBuild }) =>
  isSsrBuild
    ? {
        // The command line is bundled, because one file starts faster than hundreds.
        publicDir: false,
        plugins: [cli.collect(), cli.write, flowSchema()],
        ssr: { noExternal: true, external: ['@duckdb/node-bindings', '@supabase/pg-parser'] },
        build: {
          outDir: 'dist/cli',
          target: 'node20',
          rolldownOptions: { input: { sluice: 'src/cli/sluice.ts', api: 'src/api/index.ts' } },
        },
      }
    : {
        base: './',
        plugins: [react(), oneGrammar(), app.collect(), app.write, serviceWorker()],
        worker: { format: 'es', plugins: () => [oneGrammar(), app.collect()] },
        optimizeDeps: { exclude: ['@supabase/pg-parser'] },
        build: { outDir: 'dist/app', chunkSizeWarningLimit: 4000, reportCompressedSize: false },
        test: {
          include: ['src/**/*.test.ts'],
          testTimeout: 60_000,
          hookTimeout: 60_000,
          maxWorkers: 2,
          // Each worker loads the modules once, so a test must undo what it changes in them.
          isolate: false,
          restoreMocks: true,
        },
      },
);
