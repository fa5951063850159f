import { hostWithPort, isAmong } from '../http/hosts';
import type { HttpRequest } from '../http/network';
import { basicToken } from '../http/secrets';
import { valueIn } from '../http/values';
import { HttpRefusal } from './refusal';

/** What the operator entrusted to the server. */
export interface Held {
  properties(): Record<string, string>;
  governUrl?: URL;
  /** Each is a host's name, or NAME:PORT for one port only. */
  allowedHosts: string[];
}

/** What `standIn` in api.ts makes. */
const STAND_IN = /sluice_held_([\da-f]+)_/g;
const nameIn = (hex: string): string => Buffer.from(hex, 'hex').toString();
/** A user's name may well be in the data too, and must stay there. */
const isSecret = (name: string): boolean => !/user(name)?$/i.test(name);

function refuse(cause: string, remedy: string): never {
  throw new HttpRefusal(403, cause, remedy);
}

function isWithin(url: URL, base: URL): boolean {
  return url.origin === base.origin && `${url.pathname}/`.startsWith(base.pathname.replace(/\/*$/, '/'));
}

/** `route` has every host that would see the value: the receiver, then any proxy. */
function assertMayGo(name: string, route: URL[], { governUrl, allowedHosts }: Held, isForProxy: boolean): void {
  if (/^governApi(Key|Secret)$/i.test(name)) {
    const [receiver, proxy] = route;
    if (governUrl && receiver && isWithin(receiver, governUrl) && !proxy && !isForProxy) return;
    refuse(
      `The server's ${name} goes only straight to its own governUrl, which is ${governUrl?.href ?? 'not set'}.`,
      'Use that address with no proxy, or give this environment its own key and secret.',
    );
  }
  for (const url of route) {
    if (isAmong(url, allowedHosts)) continue;
    const withPort = hostWithPort(url);
    refuse(
      `The server holds ${name}, and has not been allowed to send it to ${withPort}.`,
      `If you trust that host, start \`sluice serve\` with --allow-host ${withPort}.`,
    );
  }
}

/** Anywhere but in credentials, a value might be stored or quoted back, and so reach the page. */
function assertNoStandIn(texts: (string | undefined)[]): void {
  const [, hex] = texts.flatMap((text) => text?.matchAll(STAND_IN).next().value ?? []);
  if (hex === undefined) return;
  refuse(
    `The server holds ${nameIn(hex)}, and uses it only as a user, a password, an API key or a secret.`,
    "To use it elsewhere in a call, set it in the app's environment.",
  );
}

/** Puts held values in for their stand-ins, where they may go. `secrets` are what a reply must not show. */
export function withHeldValues(request: HttpRequest, held: Held): { request: HttpRequest; secrets: string[] } {
  const { authorization, ...headers } = request.headers;
  assertNoStandIn([request.url, request.body, request.proxy?.url, ...Object.values(headers)]);
  const proxyRoute = request.proxy ? [new URL(request.proxy.url)] : [];
  const route = [new URL(request.url), ...proxyRoute];
  const secrets: string[] = [];

  const filled = (text: string, isForProxy = false): string =>
    text.replace(STAND_IN, (_, hex: string) => {
      const name = nameIn(hex);
      const value = valueIn(held.properties(), name);
      if (value === undefined) refuse(`The server no longer holds ${name}.`, 'Load the page again.');
      assertMayGo(name, isForProxy ? proxyRoute : route, held, isForProxy);
      if (isSecret(name)) secrets.push(value);
      return value;
    });

  if (authorization !== undefined) {
    const basic = /^Basic (.*)/.exec(authorization)?.[1];
    const given = basic === undefined ? authorization : Buffer.from(basic, 'base64').toString();
    const real = filled(given);
    const sent = basic === undefined ? real : Buffer.from(real).toString('base64');
    headers.authorization = real === given ? authorization : basic === undefined ? sent : `Basic ${sent}`;
    if (real !== given) secrets.push(sent);
  }
  if (!request.proxy) return { request: { ...request, headers }, secrets };
  const [user, password] = [filled(request.proxy.user, true), filled(request.proxy.password, true)];
  if (user !== request.proxy.user || password !== request.proxy.password) secrets.push(basicToken(user, password));
  return { request: { ...request, headers, proxy: { ...request.proxy, user, password } }, secrets };
}
