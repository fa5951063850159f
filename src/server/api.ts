/**
 * What the app calls on `sluice serve`. It touches no host, so the page and its workers can import it; `client.ts`
 * wraps these calls. Every call carries `Authorization: Bearer TOKEN`. One that is refused is answered with a 4xx or 5xx
 * status and a `Refusal`.
 */
import type { Problem } from '../errors/sluice-error';
import type { ServiceDefinition } from '../services/definition';

export const PATHS = {
  /** GET gives the `Offer`. */
  offer: '/sluice/offer',
  /** POST an `HttpRequest` as JSON. Whatever the host answered comes back as 200, with its body and `REPLY_HEADER`. */
  relay: '/sluice/relay',
  /**
   * POST a `PythonRequest` to `/sluice/python/SESSION` for a `PythonReply`. The caller makes up SESSION, one for each run,
   * and each has its own interpreter. DELETE ends it, and so does dropping a request.
   */
  python: '/sluice/python',
  /** GET gives what is `Registered`. */
  registry: '/sluice/registry',
  /**
   * POST a `connection`, its `address` (or the stand-in of a held one) and an `access`, for the `id` and `place` of a new
   * link. connectors/remote.ts then POSTs to `/sluice/database/ID/METHOD`.
   */
  database: '/sluice/database',
  /** GET gives the project folder's `path` and `account`, or null where the server has none. */
  project: '/sluice/project',
} as const;

/** The token in an address's fragment, `#token=...`. */
export const tokenIn = (fragment: string): string | undefined =>
  new URLSearchParams(fragment.replace(/^#/, '')).get('token') ?? undefined;

export interface ServerFeatures {
  /** Such as "Python 3.11.3", or null where the machine has no python3. */
  python: string | null;
  /** The server's own Govern instance, which is the only property whose value it tells. */
  governUrl: string | null;
  /** The names of the other properties that it holds. Give the engine `standIn(name)` as the value of each. */
  properties: string[];
  /** Those of them that are a database's address, each with its server and database. */
  connections: { name: string; place: string }[];
  /** The hosts that its operator allowed with --allow-host. */
  allowedHosts: string[];
}

/**
 * What the page uses in place of a held property's value. No escaping changes it. The relay puts the value in where it is
 * a credential (in the Authorization header, Basic included, or a proxy's user or password), and refuses it elsewhere.
 * `governApiKey` and `governApiSecret` go only to `governUrl`, with no proxy; any other only to the allowed hosts.
 */
export function standIn(name: string): string {
  const hex = Array.from(new TextEncoder().encode(name), (byte) => byte.toString(16).padStart(2, '0'));
  return `sluice_held_${hex.join('')}_`;
}

/** Holds a `ReplyHead` as URI-encoded JSON. */
export const REPLY_HEADER = 'sluice-reply';

export interface ReplyHead {
  status: number;
  headers: Record<string, string>;
}

export interface RegisteredScript {
  module: string;
  source: string;
  /** The names of its `idq_` functions. */
  functions: string[];
}

/** What came in by the REST API. The app only reads it. A service's credentials name properties that the server holds. */
export interface Registered {
  services: ServiceDefinition[];
  scripts: RegisteredScript[];
}

export interface ErrorReply {
  problem: Problem;
  /** Set where the relay could not reach the host, which may be worth another try: a code such as ECONNREFUSED. */
  unreachable?: string;
  /** Set where the problem is a `NoReply`, which is worth another try too. */
  isNoReply?: true;
}
