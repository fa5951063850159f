import { buildConnector, type Dispatcher, EnvHttpProxyAgent } from 'undici';
import { codeOf, fail, isBroken, NoReply } from './exchange';
import { isLoopback } from './hosts';
import { type NamedProxy, notAccepted, notPassedOn, proxyName, serversReply } from './proxy-failures';

/** In undici's order. */
const PLAIN = ['http_proxy', 'HTTP_PROXY'];
const SECURE = ['https_proxy', 'HTTPS_PROXY', ...PLAIN];

interface CompanyProxy extends NamedProxy {
  url: string;
}

/** The proxy that the environment has for an address, before NO_PROXY is heard. */
export function companyProxy(target: URL, environment = process.env): CompanyProxy | undefined {
  const variable = (target.protocol === 'https:' ? SECURE : PLAIN).find((name) => environment[name]?.trim());
  if (!variable) return undefined;
  const given = environment[variable]?.trim() ?? '';
  const url = URL.parse(given.includes('://') ? given : `http://${given}`);
  // A proxy on another machine would take loopback for its own.
  if (isLoopback(target) && !(url && isLoopback(url))) return undefined;
  if (url && /^https?:\/\/[^/]+\/$/.test(url.href) && !/%(?![\da-f]{2})/i.test(url.href))
    return { variable, host: url.host, url: url.href };
  // The value may hold a password, so the message does not quote it.
  const remedy = 'Write it like http://USER:PASSWORD@HOST:PORT, with %23 for a # in the password, and so on.';
  return fail(`${variable} is not the address of an HTTP proxy.`, remedy);
}

/** undici does not say which way a request went, but it calls `connect` only for the hosts that NO_PROXY lists. */
function routeThrough(url: string): { agent: Dispatcher; directHosts: Set<string | undefined> } {
  const [directHosts, connect] = [new Set<string | undefined>(), buildConnector({})];
  const agent = new EnvHttpProxyAgent({
    httpProxy: url,
    httpsProxy: url,
    // Proxies tunnel only to secure ports, as a rule.
    proxyTunnel: false,
    connect(options, done): void {
      directHosts.add(options.host);
      connect(options, done);
    },
  });
  return { agent, directHosts };
}

const routes = new Map<string, ReturnType<typeof routeThrough>>();

function explain(error: unknown, proxy: CompanyProxy, host: string): never {
  // undici has a proxy's status only in its message.
  const status = Number(/^Proxy .*\((\d{3})\)/.exec(error instanceof Error ? error.message : '')?.[1]);
  if (status === 407) notAccepted(proxy);
  if (status) notPassedOn(proxy, host, status);
  const remedy = /CERT|SIGNATURE/.test(codeOf(error))
    ? "If your company signs with its own authority, name that one's certificate in NODE_EXTRA_CA_CERTS."
    : `Check ${proxy.variable}, and that the proxy is up. To call the host directly, add it to NO_PROXY.`;
  const what = isBroken(error) ? 'lost the' : 'gave no';
  throw new NoReply({ cause: `${proxyName(proxy)} ${what} connection to ${host}${codeOf(error)}.`, remedy });
}

export async function viaCompanyProxy(
  options: Dispatcher.RequestOptions,
  { host }: URL,
  proxy: CompanyProxy,
): Promise<Dispatcher.ResponseData> {
  const key = JSON.stringify([proxy.url, process.env.no_proxy ?? process.env.NO_PROXY]);
  const route = routes.get(key) ?? routeThrough(proxy.url);
  routes.set(key, route);
  const reply = await route.agent.request(options).catch((error: unknown) => {
    if (route.directHosts.has(host)) throw error;
    return explain(error, proxy, host);
  });
  return route.directHosts.has(host) ? reply : serversReply(reply, proxy, host);
}
