import { Hono } from 'hono';
import * as z from 'zod';
import type { Csv, Link } from '../connectors/link';
import type { LinkMethod } from '../connectors/remote';
import { chunksIn, streamOf } from '../files/chunks';
import { valueIn } from '../http/values';
import { parsed } from '../run/workspace/state';
import { PATHS, standIn } from './api';
import type { Parts } from './parts';
import { HttpRefusal, jsonBody, limitedTo } from './refusal';

const LONGEST_ARGUMENTS = 4_000_000;

const opening = z.strictObject({ connection: z.string(), address: z.string(), access: z.enum(['read', 'write']) });

const [text, texts] = [z.string(), z.array(z.string())];
const readRequest = z
  .strictObject({ table: text, query: text, columns: texts, decimalMark: z.enum(['.', ',']) })
  .partial();

function method<Args extends unknown[]>(schema: z.ZodType<Args>, work: (link: Link, args: Args, csv: Csv) => unknown) {
  return (link: Link, args: unknown, csv: Csv): unknown => {
    const { data } = schema.safeParse(args);
    if (!data) throw new HttpRefusal(400, "The call's arguments are not valid.", 'Load the page again.');
    return work(link, data, csv);
  };
}

/** An error before the first row is still a refusal. A later one cuts the reply off, which the page notices. */
async function streamed(csv: Csv): Promise<Response> {
  const pieces = csv[Symbol.asyncIterator]();
  const start = [await pieces.next(), await pieces.next()];
  async function* all(): AsyncGenerator<Uint8Array> {
    for (const { done, value } of start) if (!done) yield value;
    yield* { [Symbol.asyncIterator]: () => pieces };
  }
  return new Response(streamOf(all()), {
    headers: { 'content-type': 'application/octet-stream', 'transfer-encoding': 'chunked' },
  });
}

const METHODS = {
  beat: method(z.tuple([]), () => undefined),
  tables: method(z.tuple([]), (link) => link.tables()),
  describe: method(z.tuple([text]), (link, args) => link.describe(...args)),
  hasRows: method(z.tuple([text]), (link, args) => link.hasRows(...args)),
  read: method(z.tuple([readRequest]), (link, args) => streamed(link.read(...args))),
  empty: method(z.tuple([text]), (link, args) => link.empty(...args)),
  create: method(z.tuple([text, texts, texts]), (link, args) => link.create(...args)),
  load: method(
    z.tuple([z.strictObject({ table: text, columns: texts, limit: z.int(), key: texts.optional() })]),
    (link, args, csv) => link.load(...args, csv),
  ),
  writeErrors: method(
    z.tuple([z.strictObject({ table: text, columns: texts, originColumn: text, origins: texts })]),
    (link, args, csv) => link.writeErrors(...args, csv),
  ),
  shapeErrors: method(z.tuple([text, texts]), (link, args) => link.shapeErrors(...args)),
  mark: method(z.tuple([text, z.boolean()]), (link, args) => link.mark(...args)),
  hasCommitted: method(z.tuple([text]), (link, args) => link.hasCommitted(...args)),
  commit: method(z.tuple([]), (link) => link.commit()),
} satisfies Record<Exclude<LinkMethod, 'close'> | 'beat', unknown>;

async function argumentsAndCsv(body: ReadableStream<Uint8Array>): Promise<[unknown, Csv]> {
  const pieces = chunksIn(body);
  let start = Buffer.alloc(0);
  while (!start.includes('\n')) {
    const { done, value } = await pieces.next();
    if (done || start.length > LONGEST_ARGUMENTS) return [undefined, pieces];
    start = Buffer.concat([start, value]);
  }
  const end = start.indexOf('\n');
  async function* csv(): Csv {
    if (end + 1 < start.length) yield start.subarray(end + 1);
    yield* pieces;
  }
  return [parsed(start.toString('utf8', 0, end)), csv()];
}

export function databaseRoutes({ links, held }: Parts): Hono {
  return new Hono()
    .post(PATHS.database, limitedTo(0.1), async (context) => {
      const { connection, address, access } = await jsonBody(context, opening);
      links.assertRoom();
      const real = address === standIn(connection) ? (valueIn(held.properties(), connection) ?? '') : address;
      const link = await (await import('../connectors/connect.node')).connectWith({ [connection]: real })(
        connection,
        access,
      );
      return context.json({ id: links.add(link), place: link.place });
    })
    .post(`${PATHS.database}/:id/:method`, async (context) => {
      const [{ id, method: name }, { body }] = [context.req.param(), context.req.raw];
      if (name === 'close') return context.json({ result: await links.end(id) });
      if (!Object.hasOwn(METHODS, name) || !body) return context.notFound();
      const [args, csv] = await argumentsAndCsv(body);
      const result = await METHODS[name as keyof typeof METHODS](links.get(id), args, csv);
      return result instanceof Response ? result : context.json({ result });
    });
}
