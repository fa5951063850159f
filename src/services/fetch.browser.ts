import { fail } from '../http/exchange';
import type { Network } from '../http/network';

const BY_SERVER = 'start `sluice serve` and open the whole address that it prints';

export const NO_PROXY = {
  cause: 'A browser cannot choose a proxy.',
  remedy: `To call through one, ${BY_SERVER}, or run the flow from the command line.`,
};

/** Calls straight from the browser: with no cookie or stored sign-in, no referrer and no redirect. */
export function browserSender(): Network['send'] {
  const answered = new Set<string>();
  return async ({ url, proxy, ...request }, signal) => {
    const { host } = new URL(url);
    if (proxy) fail(NO_PROXY.cause, NO_PROXY.remedy);
    const response = await fetch(url, {
      ...request,
      signal,
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      redirect: 'manual',
      cache: 'no-store',
    }).catch((error: unknown) => {
      // A browser does not say why a call failed. A host that has answered before does accept this page.
      if (signal.aborted || answered.has(host)) throw error;
      return fail(
        `${host} is down, or does not accept calls from this page (a cross-origin refusal).`,
        `Check the address and the server. Then have it allow the origin ${location.origin} and the headers Content-Type and Authorization (CORS), or ${BY_SERVER}.`,
      );
    });
    if (response.type === 'opaqueredirect')
      fail(`${host} answered with a redirect, which Sluice never follows.`, 'Use the final address.');
    answered.add(host);
    return response;
  };
}
