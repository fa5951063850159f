import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { getPath } from 'hono/utils/url';
import { problemOf, SluiceError } from '../errors/sluice-error';
import type { ProjectAccess } from '../workspace/project/calls';
import { PATHS, type ErrorReply } from './api';
import { appRoutes, ROWS_MB } from './app-routes';
import { databaseRoutes } from './database-routes';
import { failure } from './envelope';
import { bearersOnly, bearersOrPasswords, localHostOnly, LOOPBACK, ownOriginOnly } from './guards';
import { Interpreters } from './interpreters';
import { Links } from './links';
import type { Parts } from './parts';
import { HttpRefusal, limitedTo, statusOf } from './refusal';
import { RegistryFile } from './registry';
import { auth, hostedRoutes, restRoutes } from './rest-routes';

/** What a project folder adds to the server. */
export interface ServedProject {
  about: Omit<ProjectAccess, 'token'>;
  token: string;
  routes: Hono;
  /** Starts its own work, until the answer is called. */
  start(): () => void;
}

export interface ServerOptions {
  project?: ServedProject;
  port: number;
  appFolder: string;
  stateFolder: string;
  properties: Record<string, string>;
  allowedHosts: string[];
}

const DEFINITION_MB = 2;

const commonHeaders: MiddlewareHandler = async (context, next) => {
  await next();
  const { path } = context.req;
  // An asset's name holds a hash of its content.
  const ofFile = path.startsWith('/assets/') && context.res.ok ? 'max-age=31536000, immutable' : 'no-cache';
  context.header('Cache-Control', /^\/(api|idq|sluice)\//.test(path) ? 'no-store' : ofFile);
  context.header('X-Content-Type-Options', 'nosniff');
  context.header('X-Frame-Options', 'SAMEORIGIN');
};

function application(parts: Parts, { appFolder, project }: ServerOptions): Hono {
  // ibi's manual prints some paths with two slashes, and its users' scripts have copied them.
  return new Hono({ getPath: (request) => getPath(request).replace(/^\/+/, '/') })
    .use(commonHeaders, localHostOnly)
    .use('/sluice/*', ownOriginOnly, bearersOnly(parts.token))
    .use('/api/*', ownOriginOnly)
    .post('/api/v1/auth', limitedTo(0.01), (context) => auth(context, parts.token))
    .use('/api/*', bearersOnly(parts.token), limitedTo(DEFINITION_MB))
    .route('/api/v1', restRoutes(parts))
    .use('/idq/*', ownOriginOnly, bearersOrPasswords(parts.token), limitedTo(ROWS_MB))
    .route('/idq', hostedRoutes(parts))
    .route('/', appRoutes(parts))
    .route('/', databaseRoutes(parts))
    .get(PATHS.project, (context) => context.json(project?.about ?? null))
    .route('/', project?.routes ?? new Hono())
    .get('*', serveStatic({ root: appFolder }))
    .notFound(({ req }) => {
      throw new HttpRefusal(404, `There is nothing to ${req.method} at this address.`, 'Check its path.');
    })
    .onError((error, context) => {
      const [problem, status] = [problemOf(error), statusOf(error)];
      if (status === 401) context.header('WWW-Authenticate', 'Bearer');
      const isRest = /^\/(api|idq)\//.test(context.req.path);
      return context.json(isRest ? failure(status, problem) : ({ problem } satisfies ErrorReply), status);
    });
}

function governAddress(text = ''): URL | undefined {
  if (!text.trim()) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // The page is told this address, so it must hold no secret.
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) return url;
  const remedy = 'Write it as https://host, with no user, password or query.';
  throw new SluiceError({ cause: 'The property governUrl is not a plain http(s) address.', remedy });
}

function partsFor({
  stateFolder,
  properties: { governUrl, ...properties },
  allowedHosts,
  project,
}: ServerOptions): Parts {
  const registry = new RegistryFile(join(stateFolder, 'registry.json'));
  return {
    token: project?.token ?? randomBytes(24).toString('hex'),
    registry,
    links: new Links(),
    interpreters: new Interpreters(join(stateFolder, 'python')),
    held: {
      properties: () => ({ ...registry.credentials(), ...properties }),
      governUrl: governAddress(governUrl),
      allowedHosts,
    },
  };
}

/** Serves the app and its APIs on loopback. The address has the token in its fragment, which browsers never send. */
export async function startServer(options: ServerOptions): Promise<{ address: string; close: () => void }> {
  const { port } = options;
  const parts = partsFor(options);
  const server = serve({ fetch: application(parts, options).fetch, hostname: LOOPBACK, port }) as Server;
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === 'EADDRINUSE'
        ? `Port ${port} is in use, perhaps by another Sluice.`
        : `Port ${port} cannot be used: ${error.message}.`;
    throw new SluiceError({ cause, remedy: 'Choose another with --port.' });
  });
  const bound = server.address() as AddressInfo;
  const stopProject = options.project?.start();
  return {
    address: `http://${bound.address}:${bound.port}/#token=${parts.token}`,
    close(): void {
      stopProject?.();
      parts.interpreters.endAll();
      parts.links.endAll();
      server.close().closeAllConnections();
    },
  };
}
