import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { SluiceError } from '../errors/sluice-error';

const LOOPBACK = '127.0.0.1';

function application(appFolder: string): Hono {
  return new Hono()
    .use(async (context, next) => {
      // A page elsewhere can point its own name at this address.
      if (![LOOPBACK, 'localhost'].includes(new URL(context.req.url).hostname))
        return context.text('Sluice answers only as localhost.', 403);
      await next();
      // An asset's name holds a hash of its content.
      const isLasting = context.req.path.startsWith('/assets/') && context.res.ok;
      context.header('Cache-Control', isLasting ? 'max-age=31536000, immutable' : 'no-cache');
      context.header('X-Content-Type-Options', 'nosniff');
      return undefined;
    })
    .get('*', serveStatic({ root: appFolder }));
}

/** Serves the built app on loopback, and gives its address. */
export async function startServer(appFolder: string, port: number): Promise<string> {
  const server = serve({ fetch: application(appFolder).fetch, hostname: LOOPBACK, port });
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === 'EADDRINUSE'
        ? `Port ${port} is in use, perhaps by another Sluice.`
        : `Port ${port} cannot be used: ${error.message}.`;
    throw new SluiceError({ cause, remedy: 'Choose another with --port.' });
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
