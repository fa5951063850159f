import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { type Page, test as base } from '@playwright/test';

export interface Loopback {
  url: string;
  /** Every request that reached it, a browser's preflights too. */
  requests: { method?: string; url?: string; headers: IncomingHttpHeaders; body: string }[];
  behaviour: 'sound' | 'short' | 'foreign' | 'moved' | 'quoting';
}

function answerTo(code: string): string {
  if (code.includes('?')) return ',BAD_CODE,INVALID';
  return code === code.toUpperCase() ? `${code},GOOD_CODE,VALID` : `${code.toUpperCase()},RAISED,CLEANSED`;
}

/** Gives a test `service`: a real DQ service on loopback, which writes codes in capitals. */
export const test = base.extend<{ service: Loopback }>({
  async service({ baseURL }, provide) {
    const service: Loopback = { url: '', requests: [], behaviour: 'sound' };
    const server = createServer(async (request, response) => {
      const { method, url, headers } = request;
      const body = await text(request);
      service.requests.push({ method, url, headers, body });
      if (service.behaviour !== 'foreign') response.setHeader('access-control-allow-origin', new URL(baseURL!).origin);
      response.setHeader('access-control-allow-headers', 'content-type, authorization');
      if (method !== 'POST') return response.end();
      if (service.behaviour === 'moved') return response.writeHead(307, { location: '/elsewhere' }).end();
      if (service.behaviour === 'quoting') return response.writeHead(400).end(`Cannot take ${url}`);
      const rows = body.trim().split('\n').map(answerTo);
      return response.end(
        ['out_code,tag_value,tag_category', ...rows.slice(service.behaviour === 'short' ? 1 : 0)].join('\n'),
      );
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    service.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/codes`;
    await provide(service);
    server.closeAllConnections();
    server.close();
  },
});

export const goTo = (page: Page, tab: 'Flows' | 'Services' | 'Environment') =>
  page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name: tab }).click();

export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

export const printout = (page: Page, name: string | RegExp) => page.getByRole('group', { name });

export async function uploadScript(page: Page, name: string, source: string) {
  const chooser = page.waitForEvent('filechooser');
  await press(page, 'Upload a script');
  await (await chooser).setFiles({ name, mimeType: 'text/x-python', buffer: Buffer.from(source) });
}

/** All that the workspace keeps in the browser, but for files, as one text. */
export function storedText(page: Page) {
  return page.evaluate(async () => {
    const answer = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open('sluice'));
    const tables = [...database.objectStoreNames].map((name) =>
      answer(database.transaction(name).objectStore(name).getAll()),
    );
    return JSON.stringify([await Promise.all(tables), localStorage, sessionStorage]);
  });
}
