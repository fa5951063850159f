import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { Agent, buildConnector, type Dispatcher } from 'undici';
import { digestAnswer } from './digest.node';
import { fail } from './exchange';
import type { HttpRequest, ProxySettings, Received } from './network';
import { basicToken } from './secrets';

type Answered = Pick<Dispatcher.ResponseData, 'statusCode' | 'headers'>;

/** The engine keeps the time. */
const UNTIMED = { headersTimeout: 0, bodyTimeout: 0 };
const direct = new Agent(UNTIMED);
const tunnels = new Map<string, Agent>();

/** Asks a proxy, and answers its challenge. A request that meets a challenge has gone no further, so it can be repeated. */
async function authenticated<Reply extends Answered>(
  proxy: ProxySettings,
  target: { method: string; uri: string },
  ask: (headers: Record<string, string>) => Promise<Reply>,
  discard: (reply: Reply) => unknown,
): Promise<Reply> {
  const isBasic = proxy.authentication === 'basic';
  let reply = await ask(isBasic ? { 'proxy-authorization': `Basic ${basicToken(proxy.user, proxy.password)}` } : {});
  const challenge =
    reply.statusCode === 407 && proxy.authentication === 'digest' && reply.headers['proxy-authenticate'];
  const answer = challenge && digestAnswer([challenge].flat().join(', '), target, proxy);
  if (answer) {
    await discard(reply);
    reply = await ask({ 'proxy-authorization': answer });
  }
  if (reply.statusCode !== 407) return reply;
  await discard(reply);
  const cause = `The proxy ${new URL(proxy.url).host} did not accept the credentials (407).`;
  return fail(cause, 'Check its kind of authentication, the user and the password.', 407);
}

function notPassedOn({ url }: ProxySettings, host: string, status: number): never {
  const cause = `The proxy ${new URL(url).host} could not or would not reach ${host} (${status}).`;
  return fail(cause, 'Check that the host is up, and that the proxy allows it.');
}

async function tunnelTo(uri: string, proxy: ProxySettings): Promise<Socket> {
  const { origin } = new URL(proxy.url);
  const { statusCode, socket } = await authenticated(
    proxy,
    { method: 'CONNECT', uri },
    (headers) => direct.connect({ origin, path: uri, headers: { ...headers, host: uri } }),
    (refused) => refused.socket.on('error', () => undefined).destroy(),
  );
  if (statusCode === 200) return socket as Socket;
  socket.on('error', () => undefined).destroy();
  return notPassedOn(proxy, uri, statusCode);
}

/** undici's own ProxyAgent hides a proxy's challenge, which Digest needs. */
function tunnelling(proxy: ProxySettings): Agent {
  const key = JSON.stringify(proxy);
  const known = tunnels.get(key);
  if (known) return known;
  const secure = buildConnector({});
  const agent = new Agent({
    ...UNTIMED,
    connect(options, done): void {
      tunnelTo(options.port ? `${options.host}` : `${options.host}:443`, proxy).then(
        (httpSocket) => secure({ ...options, httpSocket }, done),
        (error: Error) => done(error, null),
      );
    },
  });
  tunnels.set(key, agent);
  return agent;
}

function dispatch(
  { method, url, headers, body, proxy }: HttpRequest,
  signal: AbortSignal,
): Promise<Dispatcher.ResponseData> {
  const { origin, host, protocol, pathname, search } = new URL(url);
  const options = { origin, path: pathname + search, method, headers, body, signal };
  if (!proxy) return direct.request(options);
  if (protocol === 'https:') return tunnelling(proxy).request(options);
  // Proxies tunnel only to secure ports, as a rule, and want a plain request with its whole URL.
  const viaProxy = { ...options, origin: new URL(proxy.url).origin, path: origin + options.path };
  return authenticated(
    proxy,
    { method, uri: viaProxy.path },
    (more) => direct.request({ ...viaProxy, headers: { ...headers, ...more, host } }),
    (refused) => refused.body.dump(),
  );
}

/** `Network.send` for Node. */
export async function send(request: HttpRequest, signal: AbortSignal): Promise<Received> {
  const { statusCode, headers, body } = await dispatch(request, signal);
  // A proxy's own error page must not pass for the server's reply.
  if (request.proxy && (headers['x-squid-error'] || /\berror=/.test(String(headers['proxy-status'])))) {
    await body.dump();
    notPassedOn(request.proxy, new URL(request.url).host, statusCode);
  }
  return {
    status: statusCode,
    headers: new Headers(Object.entries(headers).map(([name, value]) => [name, String(value)] as [string, string])),
    body: Readable.toWeb(body) as Received['body'],
  };
}
