import { Hono } from 'hono';
import * as z from 'zod';
import { placeIn } from '../connectors/address';
import { SluiceError } from '../errors/sluice-error';
import { NoReply } from '../http/exchange';
import { type ServerFeatures, PATHS, type ErrorReply, REPLY_HEADER } from './api';
import { pythonVersion } from './interpreters';
import type { Parts } from './parts';
import { jsonBody, limitedTo } from './refusal';
import { relay, relayedRequest } from './relay';

/** A service may want a whole data set in one request. */
export const ROWS_MB = 256;

const pythonRequest = z.strictObject({
  module: z.string().regex(/^\w+$/, 'letters, digits and _'),
  source: z.string(),
  call: z
    .strictObject({
      function: z.string().startsWith('idq_'),
      text: z.string(),
      parameters: z.record(z.string(), z.string()),
    })
    .optional(),
});

/** The calls of api.ts. */
export function appRoutes({ held, registry, interpreters }: Parts): Hono {
  return new Hono()
    .get(PATHS.offer, async (context) =>
      context.json({
        python: await pythonVersion(),
        governUrl: held.governUrl?.href.replace(/\/$/, '') ?? null,
        properties: Object.keys(held.properties()),
        connections: Object.entries(held.properties()).flatMap(([name, value]) => {
          const place = placeIn(value);
          return place ? { name, place } : [];
        }),
        allowedHosts: held.allowedHosts,
      } satisfies ServerFeatures),
    )
    .get(PATHS.registry, (context) => context.json(registry.listing()))
    .post(PATHS.relay, limitedTo(ROWS_MB), async (context) => {
      const request = await jsonBody(context, relayedRequest);
      try {
        const { body, ...head } = await relay(request, held, context.req.raw.signal);
        const headers = {
          'content-type': 'application/octet-stream',
          [REPLY_HEADER]: encodeURIComponent(JSON.stringify(head)),
        };
        return context.body(body, 200, headers);
      } catch (error) {
        if (error instanceof NoReply)
          return context.json({ problem: error.problem, isNoReply: true } satisfies ErrorReply, 502);
        if (error instanceof SluiceError) throw error;
        // An error's message may quote the request, held values and all.
        const unreachable = String((error as NodeJS.ErrnoException).code ?? 'ERR_NO_REPLY');
        const problem = { cause: `${new URL(request.url).host} could not be reached.`, remedy: 'Check the address.' };
        return context.json({ problem, unreachable } satisfies ErrorReply, 502);
      }
    })
    .post(`${PATHS.python}/:session`, limitedTo(ROWS_MB), async (context) => {
      const request = await jsonBody(context, pythonRequest);
      return context.json(await interpreters.ask(context.req.param('session'), request, context.req.raw.signal));
    })
    .delete(`${PATHS.python}/:session`, (context) => {
      interpreters.end(context.req.param('session'));
      return context.body(null, 204);
    });
}
