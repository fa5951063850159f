import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { build, type Plugin } from 'vite';

/** The name of an asset holds a hash already. */
function filesIn(folder: string): { url: string; revision: string | null }[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => {
      const path = join(parentPath, name);
      const url = relative(folder, path).replaceAll(sep, '/');
      return {
        url,
        revision: url.startsWith('assets/') ? null : createHash('sha256').update(readFileSync(path)).digest('hex'),
      };
    });
}

/** Builds the service worker, with the list of the finished app's files in it. */
export const serviceWorker = (): Plugin => ({
  name: 'service-worker',
  async writeBundle({ dir = '' }): Promise<void> {
    await build({
      configFile: false,
      publicDir: false,
      logLevel: 'warn',
      define: { APP_FILES: JSON.stringify(filesIn(dir)), 'process.env.NODE_ENV': '"production"' },
      build: {
        outDir: dir,
        emptyOutDir: false,
        lib: {
          entry: 'src/app/offline/service-worker.ts',
          formats: ['iife'],
          name: 'worker',
          fileName: () => 'service-worker.js',
        },
      },
    });
  },
});
