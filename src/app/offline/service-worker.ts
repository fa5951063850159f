import { getCacheKeyForURL, matchPrecache, precache, type PrecacheEntry } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';

declare const self: ServiceWorkerGlobalScope;
declare const APP_FILES: PrecacheEntry[];

const { scope } = self.registration;

function fileOf({ origin, pathname }: URL): string {
  return origin + pathname === scope ? `${scope}index.html` : origin + pathname;
}

// A new build's worker waits until the last tab has closed, and only then drops the files of the earlier build.
precache(APP_FILES);
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

// An asset never changes, so a copy that any build's worker stored will do.
registerRoute(
  ({ url }) => url.href.startsWith(`${scope}assets/`),
  async ({ request }) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request),
);

// The page comes from the host while there is one, so each load has the latest build. No other address is touched.
registerRoute(
  ({ url }) => getCacheKeyForURL(fileOf(url)) !== undefined,
  ({ request, url }) => fetch(request).catch(async () => (await matchPrecache(fileOf(url))) ?? Response.error()),
);
