import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';

const BASE = '/tools/sluice';

/** Serves a build under a sub-path, as a plain web server would. `own` answers first. */
export async function staticHost(root = 'dist/app', own = new Hono()) {
  const files = serveStatic({ root, rewriteRequestPath: (path) => path.slice(BASE.length) });
  const app = new Hono().route(BASE, own).get(`${BASE}/*`, files);
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  return {
    home: `http://127.0.0.1:${server.address().port}${BASE}/`,
    close: () => server.close().closeAllConnections(),
  };
}
