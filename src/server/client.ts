import type { Connect } from '../connectors/link';
import { remoteLink } from '../connectors/remote';
import { SluiceError } from '../errors/sluice-error';
import { NoReply } from '../http/exchange';
import type { Network } from '../http/network';
import { valueIn } from '../http/values';
import type { Scripts } from '../services/gateway';
import type { ProjectAccess } from '../workspace/project/calls';
import { type ServerFeatures, PATHS, type ErrorReply, type Registered, REPLY_HEADER, type ReplyHead } from './api';

export interface ServerClient {
  project(): Promise<Omit<ProjectAccess, 'token'> | null>;
  offer(): Promise<ServerFeatures>;
  registered(): Promise<Registered>;
  /** The relay, as a `Network` wants it. */
  send: Network['send'];
  /** Reaches the databases whose addresses, or stand-ins, `properties` hold. */
  connect(properties: Readonly<Record<string, string>>): Connect;
  /** A new interpreter for one run. It starts with the first `ask`; `end` it when the run is over. */
  python(): { ask: Scripts['ask']; end(): Promise<void> };
}

const cutOff = (): SluiceError =>
  new SluiceError(
    {
      cause: 'The way to the database was cut off.',
      remedy: 'Check that the database and `sluice serve` are running.',
    },
    'failed',
  );

/** The calls of api.ts. A refusal is thrown as a SluiceError. */
export function serverClient(origin: string, token: string): ServerClient {
  async function call(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Response> {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const response = await fetch(new URL(path, origin), {
      method,
      headers,
      signal,
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
    if (response.ok) return response;
    const { problem, unreachable, isNoReply }: ErrorReply = await response.json();
    if (isNoReply) throw new NoReply(problem);
    if (unreachable === undefined) throw new SluiceError(problem, response.status === 400 ? 'refused' : 'failed');
    throw Object.assign(new Error(problem.cause), { code: unreachable });
  }
  return {
    project: async () => (await call('GET', PATHS.project)).json(),
    offer: async () => (await call('GET', PATHS.offer)).json(),
    registered: async () => (await call('GET', PATHS.registry)).json(),
    async send(request, signal) {
      const { headers, body } = await call('POST', PATHS.relay, request, signal);
      const head: ReplyHead = JSON.parse(decodeURIComponent(headers.get(REPLY_HEADER) ?? ''));
      return { status: head.status, headers: new Headers(head.headers), body };
    },
    connect: (properties) => async (connection, access) => {
      const post = (path: string, body: object): Promise<Response> =>
        call('POST', PATHS.database + path, body).catch((error: unknown) =>
          Promise.reject(error instanceof TypeError ? cutOff() : error),
        );
      const { id, place } = (await (
        await post('', { connection, access, address: valueIn(properties, connection) ?? '' })
      ).json()) as Record<'id' | 'place', string>;
      return remoteLink(place, (method, body) => post(`/${id}/${method}`, body), cutOff);
    },
    python() {
      const path = `${PATHS.python}/${crypto.randomUUID()}`;
      return {
        ask: async (request, signal) => (await call('POST', path, request, signal)).json(),
        async end() {
          await call('DELETE', path);
        },
      };
    },
  };
}
