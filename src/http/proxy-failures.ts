import type { Dispatcher } from 'undici';
import { SluiceError } from '../errors/sluice-error';
import { fail, NoReply } from './exchange';

/** A proxy as messages know it. */
export interface NamedProxy {
  host: string;
  /** The environment variable that it is from, unless a node gave it. */
  variable?: string;
}

export const proxyName = ({ host, variable }: NamedProxy): string =>
  `The proxy ${host}${variable ? `, from ${variable},` : ''}`;

export function notAccepted(proxy: NamedProxy): never {
  const cause = `${proxyName(proxy)} did not accept the credentials (407).`;
  if (!proxy.variable) return fail(cause, 'Check its kind of authentication, the user and the password.', 407);
  // It is no denial of the flow's own secrets, so the app must not ask for those again.
  const remedy = `Write ${proxy.variable} as http://USER:PASSWORD@${proxy.host}. The proxy must take Basic authentication.`;
  return fail(cause, remedy);
}

export function notPassedOn(proxy: NamedProxy, host: string, status: number): never {
  const bypass = proxy.variable ? ' To call it directly, add it to NO_PROXY.' : '';
  const problem = {
    cause: `${proxyName(proxy)} could not or would not reach ${host} (${status}).`,
    remedy: `Check that the host is up, and that the proxy allows it.${bypass}`,
  };
  throw status >= 500 ? new NoReply(problem) : new SluiceError(problem, 'failed');
}

/** A proxy's own error page must not pass for the server's reply. */
export async function serversReply(
  reply: Dispatcher.ResponseData,
  proxy: NamedProxy,
  host: string,
): Promise<Dispatcher.ResponseData> {
  const { statusCode, headers, body } = reply;
  if (!headers['x-squid-error'] && !/\berror=/.test(String(headers['proxy-status']))) return reply;
  await body.dump();
  return notPassedOn(proxy, host, statusCode);
}
