import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { Write } from '../http/network';
import { send } from '../http/send.node';
import type { ServiceDefinition } from '../services/definition';
import type { Gateway } from '../services/gateway';
import { LocalPython } from '../services/python.node';

interface Asked {
  method: string;
  /** With its query. */
  url: string;
  headers: IncomingHttpHeaders;
  body: string;
}

/** A body that is not text or bytes is sent as JSON. With `drops`, the connection is cut instead. */
interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
  drops?: boolean;
}

interface Loopback {
  url: string;
  requests: Asked[];
}

/** A real server, for the length of one test. `nth` counts from 1. */
export async function loopback(answer: (request: Asked, nth: number) => Answer | Promise<Answer>): Promise<Loopback> {
  const requests: Asked[] = [];
  const server = createServer(async (incoming, outgoing) => {
    const { method = '', url = '', headers } = incoming;
    const request = { method, url, headers, body: await text(incoming) };
    const { status = 200, body = '', ...more } = await answer(request, requests.push(request));
    if (more.drops) outgoing.destroy();
    else
      outgoing
        .writeHead(status, more.headers)
        .end(typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body));
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}

type Given = Partial<Pick<Gateway, 'properties' | 'parameters' | 'send'>> & { modules?: Record<string, string> };

/** Node's network and python3, for the length of one test. It can reach only loopback. */
export function testGateway({ modules = {}, ...given }: Given = {}): Gateway & { writes: Write[] } {
  const python = new LocalPython('.');
  onTestFinished(() => python.close());
  const writes: Write[] = [];
  return {
    properties: {},
    parameters: {},
    send: (request, signal) =>
      new URL(request.url).hostname === '127.0.0.1' ? send(request, signal) : Promise.reject(new Error('not loopback')),
    assertAllowed: () => undefined,
    scripts: {
      source: async (module) => modules[module] ?? '',
      ask: (request, signal) => python.ask(request, signal),
      packageRemedy: (name) => python.packageRemedy(name),
    },
    writes,
    onWrite: (write) => writes.push(write),
    ...given,
  };
}

/** The service `upper`, from `in_code` to `out_code`. */
export const upperAt = (location: string, more?: Partial<ServiceDefinition>): ServiceDefinition => ({
  name: 'upper',
  location,
  inputColumns: [{ name: 'in_code' }],
  outputColumns: [{ name: 'out_code' }, { name: 'tag_value' }, { name: 'tag_category' }],
  parameters: [{ name: 'fallback' }],
  ...more,
});

export const SVC = {
  name: 'SVC',
  kind: 'dq-service',
  service: 'upper',
  inputs: { in_code: 'code' },
  outputs: { out_code: 'code' },
};

export const REPLY_HEADER = 'out_code,tag_value,tag_category';

export const CALL = { name: 'CALL', kind: 'govern-call', path: '/assets/${uid}' };

export const governAt = (governUrl: string): Record<string, string> => ({
  governUrl,
  governApiKey: 'KEY',
  governApiSecret: 's3cret/+',
});
