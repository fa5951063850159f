import { createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { type Context, Hono } from 'hono';
import * as z from 'zod';
import { explained } from '../api/system-errors';
import { ROWS_MB } from '../server/app-routes';
import { HttpRefusal, jsonBody, limitedTo } from '../server/refusal';
import { PROJECT_PATHS, STAMP_HEADER } from '../workspace/project/calls';
import { filePath, saveFile, stampOfFile } from '../workspace/project/files.node';
import type { Project } from '../workspace/project/project.node';
import { pathOfFileId } from '../workspace/project/results.node';
import type { Handlers } from './calls';
import type { Holds } from './holds';

type Request = Context<{ Bindings: HttpBindings }>;
type AnyCalls = Handlers<Record<string, (...args: unknown[]) => Promise<unknown>>>;

const CHUNKS = { highWaterMark: 2 ** 20 };
const word = z.string().regex(/^[\w-]{1,100}$/);
const fileQuery = z.object({ flow: word, name: z.string().min(1), stamp: word.optional() });

function queryOf<Query>({ req }: Request, shape: z.ZodType<Query>): Query {
  const { data } = shape.safeParse(req.query());
  if (data) return data;
  throw new HttpRefusal(400, "The request's query does not have the right shape.", 'Load the page again.');
}

const receive = ({ env }: Request, place: string): Promise<void> =>
  pipeline(env.incoming, createWriteStream(place, CHUNKS));

/** Node's own streams are several times as fast as the web's. */
async function send({ env }: Request, place: string, stamp = ''): Promise<Response> {
  const file = await open(place);
  const { size, mtime } = await file.stat();
  env.outgoing.writeHead(200, {
    'content-type': 'application/octet-stream',
    'content-length': size,
    'cache-control': 'no-store',
    'last-modified': mtime.toUTCString(),
    [STAMP_HEADER]: stamp,
  });
  // The caller sees a reply that is cut short.
  await pipeline(file.createReadStream(CHUNKS), env.outgoing).catch(() => undefined);
  return RESPONSE_ALREADY_SENT;
}

/** The requests of workspace/project/calls.ts. The server's guards come before them. */
export function projectRoutes(project: Project, holds: Holds, calls: object): Hono {
  const routes = new Hono<{ Bindings: HttpBindings }>().onError((error) => Promise.reject(explained(error)));
  for (const [name, [shape, call]] of Object.entries(calls as AnyCalls))
    routes.post(`${PROJECT_PATHS.calls}/${name}`, limitedTo(ROWS_MB), async (context) =>
      context.json({ result: await call(...(await jsonBody(context, shape))) }),
    );
  routes
    .get(PROJECT_PATHS.file, (context) => {
      const { flow, name, stamp: known } = queryOf(context, fileQuery);
      const stamp = stampOfFile(project, flow, name);
      if (stamp !== undefined && stamp !== known) return send(context, project.at(filePath(flow, name)), stamp);
      return context.body(null, 204, { [STAMP_HEADER]: stamp ?? '' });
    })
    .put(PROJECT_PATHS.file, async (context) => {
      const { flow: flowId, name, stamp } = queryOf(context, fileQuery.required());
      await saveFile(project, { flowId, name, stamp }, (place) => receive(context, place));
      return context.body(null, 204);
    })
    .get(PROJECT_PATHS.bytes, (context) => {
      const path = pathOfFileId(project, queryOf(context, z.object({ id: z.string() })).id);
      return path === undefined ? context.body(null, 204) : send(context, project.at(path));
    })
    .post(PROJECT_PATHS.hold, async (context) => {
      const { flow, key } = queryOf(context, z.object({ flow: word, key: word }));
      const { outgoing } = context.env;
      const closed = new Promise((resolve) => outgoing.once('close', resolve));
      await holds.take(key, flow);
      void closed.then(() => holds.release(key));
      outgoing.writeHead(200, { 'content-type': 'application/octet-stream' }).write('held');
      return RESPONSE_ALREADY_SENT;
    })
    .put(PROJECT_PATHS.upload, async (context) => {
      const { key, upload } = queryOf(context, z.object({ key: word, upload: z.coerce.number().int() }));
      await receive(context, holds.placeOf(key, upload));
      return context.body(null, 204);
    });
  return new Hono().route('/', routes);
}
