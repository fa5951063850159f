import { createHash, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { auth as basicCredentials } from 'hono/utils/basic-auth';
import { HttpRefusal } from './refusal';

export const LOOPBACK = '127.0.0.1';

/** A site elsewhere can point its own name at this address, and would then count as the same origin. */
export const localHostOnly: MiddlewareHandler = (context, next) => {
  if (/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(context.req.header('host') ?? '')) return next();
  throw new HttpRefusal(403, 'Sluice answers only as localhost.', 'Use the address that it printed.');
};

/** Programs other than browsers send no Origin. */
export const ownOriginOnly: MiddlewareHandler = (context, next) => {
  const { origin, host } = context.req.header();
  if (origin === undefined || origin === `http://${host}`) return next();
  throw new HttpRefusal(403, 'Sluice takes no calls from pages of other sites.', 'Use the address that it printed.');
};

/** Digests have one length, so the time taken says nothing about the token. */
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export function assertToken(given: unknown, token: string): void {
  if (typeof given === 'string' && timingSafeEqual(digest(given), digest(token))) return;
  throw new HttpRefusal(
    401,
    "The server's token is missing or wrong; without a project, it makes a new one each time it starts.",
    'Open the address that `sluice serve` printed, or send the token in it as "Authorization: Bearer TOKEN".',
  );
}

export const bearersOnly =
  (token: string): MiddlewareHandler =>
  (context, next) => {
    assertToken(/^Bearer +(.*)/i.exec(context.req.header('authorization') ?? '')?.[1], token);
    return next();
  };

/** A service's definition can only sign in with a user and a password, so the token may be that password. */
export const bearersOrPasswords =
  (token: string): MiddlewareHandler =>
  (context, next) => {
    const basic = basicCredentials(context.req.raw);
    if (!basic) return bearersOnly(token)(context, next);
    assertToken(basic.password, token);
    return next();
  };
