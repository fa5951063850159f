import * as z from 'zod';
import { METHODS } from '../govern/call';
import { isSuccess, LARGEST_REPLY, tooLarge } from '../http/exchange';
import type { HttpRequest } from '../http/network';
import { hider, SHORTEST_IN_DATA } from '../http/secrets';
import { send } from '../http/send.node';
import type { ReplyHead } from './api';
import { type Held, withHeldValues } from './held';

const address = z.url({ protocol: /^https?$/, error: 'an http(s) address' });

/** Other headers, such as Host, could steer a held value past the host that it is meant for. */
const SENT_HEADERS = ['accept', 'authorization', 'content-type'] as const;
const RETURNED_HEADERS = ['content-type', 'retry-after'];

export const relayedRequest: z.ZodType<HttpRequest> = z.strictObject({
  method: z.enum(METHODS),
  url: address,
  headers: z.partialRecord(z.enum(SENT_HEADERS), z.string().regex(/^[ -~]*$/, 'plain ASCII')),
  body: z.string().optional(),
  proxy: z
    .strictObject({
      url: address,
      authentication: z.enum(['none', 'basic', 'digest']),
      user: z.string(),
      password: z.string(),
    })
    .optional(),
});

async function bytesOf(body: ReadableStream<Uint8Array> | null, host: string): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > LARGEST_REPLY) tooLarge(host);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Sends a request once, with held values put in, and takes those out of the reply again. */
export async function relay(
  given: HttpRequest,
  held: Held,
  signal: AbortSignal,
): Promise<ReplyHead & { body: Buffer<ArrayBuffer> }> {
  const { request, secrets } = withHeldValues(given, held);
  const { status, headers, body } = await send(request, signal);
  const bytes = await bytesOf(body, new URL(request.url).host);
  // A row's own value that happens to spell a password is still that row's value.
  const foreign = secrets.filter((secret) => !given.body?.toLowerCase().includes(secret.toLowerCase()));
  // Latin-1 has a character for each byte, so a reply in any encoding comes through unchanged.
  const spellings = foreign.flatMap((secret) => [secret, Buffer.from(secret).toString('latin1')]);
  const hide = isSuccess(status) ? hider(spellings, SHORTEST_IN_DATA) : hider(spellings);
  const kept = [...headers].filter(([name]) => RETURNED_HEADERS.includes(name));
  return {
    status,
    headers: Object.fromEntries(kept.map(([name, value]) => [name, hide(value)])),
    body: foreign.length > 0 ? Buffer.from(hide(bytes.toString('latin1')), 'latin1') : bytes,
  };
}
