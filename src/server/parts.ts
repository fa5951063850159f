import type { Held } from './held';
import type { Interpreters } from './interpreters';
import type { Links } from './links';
import type { RegistryFile } from './registry';

/** What the routes work with. */
export interface Parts {
  token: string;
  held: Held;
  links: Links;
  registry: RegistryFile;
  interpreters: Interpreters;
}
