import { expect, test } from 'vitest';
import { loopback } from '../testing/gateway';
import { freePort } from '../testing/squid';
import { digestAnswer } from './digest.node';
import { exchange } from './exchange';
import { send } from './send.node';

const PATIENT = { seconds: 30, retried: [503], isRepeatable: true };
const get = ({ url }, patience = {}, signal = new AbortController().signal) =>
  exchange({ method: 'GET', url, headers: {} }, { ...PATIENT, ...patience }, { send }, signal);

test('a busy server is asked five times, and its last reply is given', async () => {
  const server = await loopback(() => ({ status: 503, headers: { 'retry-after': new Date(0).toUTCString() } }));
  expect((await get(server)).status).toBe(503);
  expect(server.requests).toHaveLength(5);
});

test('a lost connection is tried again only where that can do no harm', async () => {
  const server = await loopback((_, nth) => ({ drops: nth < 3, body: 'fine' }));
  await expect(get(server, { isRepeatable: false })).rejects.toThrow(/connection to \S+ broke.*may have arrived/);
  expect(server.requests).toHaveLength(1);
  expect((await get(server)).text).toBe('fine');
});

test('a call that cannot be repeated is said to have perhaps arrived, unless no connection was made', async () => {
  const silent = await loopback(() => new Promise(() => undefined));
  await expect(get(silent, { isRepeatable: false, seconds: 0.1 })).rejects.toThrow(/did not answer.*may have arrived/);
  const shut = { url: `http://127.0.0.1:${await freePort()}` };
  await expect(get(shut, { isRepeatable: false })).rejects.toThrow(/could not be reached(?!.*arrived)/);
});

test('a redirect is not followed', async () => {
  const elsewhere = await loopback(() => ({}));
  expect((await get(await loopback(() => ({ status: 307, headers: { location: elsewhere.url } })))).status).toBe(307);
  expect(elsewhere.requests).toEqual([]);
});

test('a silent server times out, and a long Retry-After is not waited for', async () => {
  await expect(get(await loopback(() => new Promise(() => {})), { seconds: 0.05 })).rejects.toThrow(
    /did not answer within/,
  );
  const busy = await loopback(() => ({ status: 503, headers: { 'retry-after': '3600' } }));
  await expect(get(busy)).rejects.toThrow(/busy for the next 60 minutes/);
});

test('Cancel ends the wait for another attempt', async () => {
  const cancel = new AbortController();
  const server = await loopback(() => {
    setTimeout(() => cancel.abort(), 100);
    return { status: 503, headers: { 'retry-after': '200' } };
  });
  await expect(get(server, {}, cancel.signal)).rejects.toMatchObject({ name: 'AbortError' });
});

test('an endless reply is cut off', async () => {
  const chunk = new Uint8Array(64_000_000);
  const endless = async () => new Response(new ReadableStream({ pull: (stream) => stream.enqueue(chunk) }));
  const request = { method: 'GET', url: 'http://127.0.0.1/', headers: {} };
  await expect(exchange(request, PATIENT, { send: endless }, new AbortController().signal)).rejects.toThrow(
    /larger than 256 MB/,
  );
});

test('a reply is read in its own character set, and never garbled', async () => {
  const body = Buffer.from('zoë', 'latin1');
  const headers = { 'content-type': 'text/csv; charset=ISO-8859-1' };
  expect((await get(await loopback(() => ({ body, headers })))).text).toBe('zoë');
  await expect(get(await loopback(() => ({ body })))).rejects.toThrow(/not text in utf-8/);
});

test.each([
  ['MD5', '8ca523f5e9506fed4657c9700eebdbec'],
  ['SHA-256', '753927fa0e85d155564e2e272a28d1802ca10daf4496794697cf8db5856cb6c1'],
])("Digest with %s gives the answer in RFC 7616's example", (algorithm, response) => {
  const challenge = `Digest realm="http-auth@example.org", qop="auth, auth-int", algorithm=${algorithm}, nonce="7ypf/xlj9XXwfDPEoM4URrv/xwf94BcCAzFZH4GiTo0v"`;
  const user = { user: 'Mufasa', password: 'Circle of Life' };
  const cnonce = 'f2/wE4q74E6zIJEtWaHKaf5wv/H5QzzpXusqGemxURZJ';
  expect(digestAnswer(challenge, { method: 'GET', uri: '/dir/index.html' }, user, cnonce)).toContain(
    `response="${response}"`,
  );
});
