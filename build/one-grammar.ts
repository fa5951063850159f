import type { Plugin } from 'vite';

const UNUSED = /\/wasm\/1[56]\/pg-parser\.js$/;
const EMPTY = '\0unused-grammar';

/** The parser comes with the grammars of PostgreSQL 15, 16 and 17, and Sluice loads only the last. */
export const oneGrammar = (): Plugin => ({
  name: 'one-grammar',
  apply: 'build',
  enforce: 'pre',
  resolveId: { filter: { id: UNUSED }, handler: () => EMPTY },
  load: { filter: { id: /unused-grammar$/ }, handler: () => 'export default undefined' },
});
