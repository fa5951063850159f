import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, type Page, test as base } from '@playwright/test';

export const [KEY, SECRET] = ['key-of-the-steward', 'marigold-secret-77'];
export const TYPES = { name: 'people.csv', content: 'ID,uid\n1,terms\n2,gone\n3,\n' };

export interface Govern {
  url: string;
  requests: { method?: string; url: URL; headers: IncomingHttpHeaders; body: string }[];
  /** Writes after this many are answered 403. */
  writesAllowed: number;
  /** Requests after this many get no answer. */
  answersLeft: number;
}

const ASSETS = Array.from({ length: 14 }, (_, i) => ({
  AssetUid: `term-${i + 1}`,
  Name: `Term ${i + 1}`,
  Owner: `group-${1 + (i % 2)}`,
}));

function read({ pathname, searchParams }: URL): object | undefined {
  if (pathname === '/swagger/docs/v2') return { paths: { '/api/v2/glossary': { get: { summary: 'Own glossary' } } } };
  if (pathname === '/api/v2/assets/types') return [{ uid: 'terms', Name: 'Business Term' }];
  if (pathname === '/api/v2/membership/groups') return { Items: [{ Uid: 'group-1', Name: 'Business Stewards' }] };
  if (pathname === '/api/v2/membership/users') return { items: [], pageSize: 3, pageNum: 1, total: 0 };
  if (pathname !== '/api/v2/assets/terms') return undefined;
  const [owner, pageNum] = [searchParams.get('_ownedBy'), Number(searchParams.get('_pageNum') ?? 1)];
  const found = ASSETS.filter(({ Owner }) => !owner || Owner === owner);
  return { items: found.slice((pageNum - 1) * 3, pageNum * 3), pageSize: 3, pageNum, total: found.length };
}

/** Gives a test `govern`: a paging server on loopback. It allows no other origin, so only the relay can call it. */
export const test = base.extend<{ govern: Govern }>({
  async govern({ baseURL }, provide) {
    const govern: Govern = { url: '', requests: [], writesAllowed: Infinity, answersLeft: Infinity };
    const server = createServer(async (request, response) => {
      const { method, headers } = request;
      const url = new URL(request.url ?? '', baseURL);
      govern.requests.push({ method, url, headers, body: await text(request) });
      if (govern.answersLeft-- <= 0) return undefined;
      const answer = (status: number, json: object) =>
        response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
      if (headers.authorization !== `${KEY};${SECRET}`) return answer(401, { message: 'Who are you?' });
      if (method === 'POST') return govern.writesAllowed-- > 0 ? answer(200, [{ Success: true }]) : answer(403, {});
      const found = read(url);
      return found ? answer(200, found) : answer(404, { message: `Nothing here for ${headers.authorization}` });
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    govern.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await provide(govern);
    server.closeAllConnections();
    server.close();
  },
});

/** Opens the address that the server printed. */
export async function openWithToken(page: Page) {
  await page.goto(`./#token=${process.env.SLUICE_TEST_TOKEN}`);
  await expect(page).not.toHaveURL(/token/);
}

export async function connect(page: Page, { url }: Govern) {
  await page.getByRole('link', { name: 'Environment' }).click();
  await page.getByLabel('Govern Instance URL').fill(url);
  await page.getByLabel('API Key').fill(KEY);
  await page.getByLabel('API Secret', { exact: true }).fill(SECRET);
}

export async function pick(page: Page, label: string, option: string) {
  await page.getByRole('combobox', { name: label }).click();
  await page.getByRole('option', { name: option }).first().click();
}
