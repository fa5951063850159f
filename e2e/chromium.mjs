import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function onPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export const chromiumOnPath = () => onPath(['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']);

/**
 * Chromium as the tests start it: without its window's parts where it can be had so, and slow to optimise DuckDB,
 * since most tests end before that pays.
 * @param {string[]} flags for V8
 */
export const forTests = (...flags) => ({
  executablePath: onPath(['chromium-headless-shell']) ?? chromiumOnPath(),
  args: [`--js-flags=${['--wasm-tiering-budget=500000000', ...flags].join(' ')}`],
});
