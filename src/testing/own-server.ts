import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { tokenIn } from '../server/api';
import { type ServerClient, serverClient } from '../server/client';
import type { Envelope } from '../server/envelope';
import { type ServerOptions, startServer } from '../server/server';
import { commandFolder } from './command';

interface OwnServer {
  origin: string;
  token: string;
  stateFolder: string;
  client: ServerClient;
  /** A call of the REST API. A plain object is sent as JSON. */
  rest: (method: string, path: string, body?: string | object) => Promise<Envelope>;
  close: () => void;
}

/** `sluice serve` in this process, for the length of one test. Its folder has `app`, `state` and the given files. */
export async function ownServer(
  options: Partial<ServerOptions> = {},
  files: Record<string, string | object> = {},
): Promise<OwnServer> {
  const { path } = commandFolder({ 'app/index.html': '<title>Sluice</title>', ...files });
  const { stateFolder = join(path, 'state') } = options;
  const defaults = { port: 0, appFolder: join(path, 'app'), stateFolder, properties: {}, allowedHosts: [] };
  const { address, close } = await startServer({ ...defaults, ...options });
  onTestFinished(close);
  const { origin, hash } = new URL(address);
  const token = tokenIn(hash) ?? '';
  const rest: OwnServer['rest'] = async (method, route, body) => {
    const headers = { authorization: `Bearer ${token}` };
    const isSentAsIs = typeof body !== 'object' || body instanceof FormData || body instanceof URLSearchParams;
    return (await fetch(origin + route, { method, headers, body: isSentAsIs ? body : JSON.stringify(body) })).json();
  };
  return { origin, token, stateFolder, client: serverClient(origin, token), rest, close };
}

type Seen = Pick<IncomingMessage, 'method' | 'url' | 'headers'> & { body: string };

/** A server on loopback that keeps each request, for the length of one test. */
export async function recordingHost(
  answer: (response: ServerResponse, request: Seen) => unknown = (response) => response.end(),
): Promise<{ url: string; host: string; seen: Seen[] }> {
  const seen: Seen[] = [];
  const server = createServer(async (incoming, response) => {
    const request = {
      method: incoming.method,
      url: incoming.url,
      headers: incoming.headers,
      body: await text(incoming),
    };
    seen.push(request);
    answer(response, request);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: `http://${host}`, host, seen };
}
