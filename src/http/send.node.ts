import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { Agent, buildConnector, type Dispatcher } from 'undici';
import { companyProxy, viaCompanyProxy } from './company-proxy.node';
import { digestAnswer } from './digest.node';
import type { HttpRequest, ProxySettings, Received } from './network';
import { type NamedProxy, notAccepted, notPassedOn, serversReply } from './proxy-failures';
import { basicToken } from './secrets';

type Answered = Pick<Dispatcher.ResponseData, 'statusCode' | 'headers'>;

/** The engine keeps the time. */
const UNTIMED = { headersTimeout: 0, bodyTimeout: 0 };
const direct = new Agent(UNTIMED);
const tunnels = new Map<string, Agent>();

const named = ({ url }: ProxySettings): NamedProxy => ({ host: new URL(url).host });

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
  return notAccepted(named(proxy));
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
  return notPassedOn(named(proxy), uri, statusCode);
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

function viaOwnProxy(
  options: Omit<Dispatcher.RequestOptions, 'headers'> & Pick<HttpRequest, 'headers'>,
  { origin, host, protocol }: URL,
  proxy: ProxySettings,
): Promise<Dispatcher.ResponseData> {
  if (protocol === 'https:') return tunnelling(proxy).request(options);
  // Proxies tunnel only to secure ports, as a rule, and want a plain request with its whole URL.
  const viaProxy = { ...options, origin: new URL(proxy.url).origin, path: origin + options.path };
  return authenticated(
    proxy,
    { method: options.method, uri: viaProxy.path },
    (more) => direct.request({ ...viaProxy, headers: { ...options.headers, ...more, host } }),
    (refused) => refused.body.dump(),
  );
}

async function dispatch(
  { method, url, headers, body, proxy }: HttpRequest,
  signal: AbortSignal,
): Promise<Dispatcher.ResponseData> {
  const target = new URL(url);
  const { origin, host, pathname, search } = target;
  // undici's proxy agent writes into the headers that it is given.
  const options = { ...UNTIMED, origin, path: pathname + search, method, headers: { ...headers }, body, signal };
  if (proxy) return serversReply(await viaOwnProxy(options, target, proxy), named(proxy), host);
  const company = companyProxy(target);
  return company ? viaCompanyProxy(options, target, company) : direct.request(options);
}

/** `Network.send` for Node. */
export async function send(request: HttpRequest, signal: AbortSignal): Promise<Received> {
  const { statusCode, headers, body } = await dispatch(request, signal);
  return {
    status: statusCode,
    headers: new Headers(Object.entries(headers).map(([name, value]) => [name, String(value)] as [string, string])),
    body: Readable.toWeb(body) as Received['body'],
  };
}
