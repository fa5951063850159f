import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type * as z from 'zod';
import { SluiceError } from '../errors/sluice-error';

export class HttpRefusal extends SluiceError {
  constructor(
    readonly status: ContentfulStatusCode,
    cause: string,
    remedy: string,
  ) {
    super({ cause, remedy });
  }
}

export function statusOf(error: unknown): ContentfulStatusCode {
  if (error instanceof HttpRefusal) return error.status;
  if (!(error instanceof SluiceError)) return 500;
  return error.outcome === 'refused' ? 400 : 422;
}

export const limitedTo = (megabytes: number): MiddlewareHandler =>
  bodyLimit({
    maxSize: megabytes * 1e6,
    onError(): never {
      throw new HttpRefusal(413, `The request is larger than ${megabytes} MB.`, 'Send less at a time.');
    },
  });

/** A request's JSON, or a refusal that names the key at fault. */
export async function jsonBody<T>(context: Context, schema: z.ZodType<T>): Promise<T> {
  const json: unknown = await context.req.json().catch(() => {
    throw new HttpRefusal(400, "The request's body is not JSON.", 'Check its quotes, commas and brackets.');
  });
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join('.') || 'the body'} (${message})`);
  throw new HttpRefusal(400, "The request's body does not have the right shape.", `Check ${faults.join(', ')}.`);
}
