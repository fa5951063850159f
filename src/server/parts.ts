import type { Held } from './held';
import type { Interpreters } from './interpreters';
import type { Registry } from './registry';

/** What the routes work with. */
export interface Parts {
  token: string;
  held: Held;
  registry: Registry;
  interpreters: Interpreters;
}
