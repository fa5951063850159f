import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE_FOLDER = /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice|thirdpartynotices)/i;

/** Other projects' code in a package's WebAssembly, which the package itself does not name. */
const COMPILED_IN: Record<string, string> = {
  '@duckdb/duckdb-wasm': 'DuckDB (MIT), https://github.com/duckdb/duckdb',
  '@supabase/pg-parser':
    "libpg_query (BSD-3-Clause) and PostgreSQL's parser, https://www.postgresql.org/about/licence/",
  pyodide: 'CPython and its standard library, https://docs.python.org/3/license.html',
};

interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
  repository?: string | { url: string };
}

function noticeOf(folder: string): string {
  const { name, version, license, author, repository }: Manifest = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  );
  const facts = Object.entries({
    Licence: license,
    Author: typeof author === 'object' ? author.name : author,
    Source: typeof repository === 'object' ? repository.url : repository,
  }).flatMap(([label, value]) => (value ? [`${label}: ${value}`] : []));
  if (name in COMPILED_IN) facts.push(`Holds: ${COMPILED_IN[name]}`);
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  if (texts.length === 0) facts.push(`Terms: https://spdx.org/licenses/${license}.html`);
  return [`==== ${name} ${version}`, facts.join('\n'), ...texts].join('\n\n');
}

/**
 * The licence notices of bundled libraries. Vite's own list leaves out what only a worker holds, so `collect` goes into
 * every bundle, and `write` into the last. `inside` names the libraries that come already built into others.
 */
export function notices(inside: string[] = []): { collect: () => Plugin; write: Plugin } {
  const folders = new Set(inside.map((name) => join('node_modules', name)));
  return {
    collect: () => ({
      name: 'collect-notices',
      apply: 'build',
      buildEnd(): void {
        for (const id of this.getModuleIds()) {
          const [folder] = PACKAGE_FOLDER.exec(id) ?? [];
          if (folder) folders.add(folder);
        }
      },
    }),
    write: {
      name: 'write-notices',
      generateBundle(): void {
        const source = `${[...new Set([...folders].map(noticeOf))].sort().join('\n\n\n')}\n`;
        this.emitFile({ type: 'asset', fileName: 'licences.txt', source });
      },
    },
  };
}
