import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testService } from '../run/inspection/trials';
import { commandFolder } from '../testing/command';
import { testGateway, upperAt } from '../testing/gateway';
import { ownServer, recordingHost } from '../testing/own-server';
import stored from './fixtures/registry-1.json';

const MODEL = 'com.tibco.tdq.common.model';
const [{ source }] = stored.scripts;
const [{ id: storedId, workspace: _workspace, version: _version, ...definition }] = stored.services;
const { location } = definition;
const MODULE = '/api/v1/custom/module/codes';

const ok = (responseType, response) => ({
  status: 'OK',
  code: 200,
  message: null,
  developerMessage: null,
  responseType,
  response,
  exception: null,
});
const deleted = (body) =>
  ok('org.springframework.http.ResponseEntity', { body, statusCode: 'OK', statusCodeValue: 200 });
const refused = (code, words) => ({ code, response: null, message: expect.stringContaining(words) });
const withFixture = () => ownServer({}, { 'state/registry.json': stored });

test('a script is deployed, tested, registered, kept over a restart, and deleted', async () => {
  const first = await ownServer();
  expect(await first.rest('POST', `/${MODULE}`, source)).toEqual(ok('java.lang.String', 'codes'));
  expect(await first.rest('GET', '//api/v1/custom/catalog')).toEqual(ok('java.util.ArrayList', [location]));
  expect(await first.rest('POST', '/api/v1/service/test?input=zo%C3%AB', { location })).toEqual(
    ok(`${MODEL}.butler.ServiceValidationResponse`, {
      url: location,
      payload: 'zoë',
      response: 'out_code,tag_value,tag_category\nZOË,RAISED,CLEANSED',
    }),
  );
  const added = await first.rest('POST', '/api/v1/service', definition);
  expect(added).toEqual(
    ok(`${MODEL}.rules.Service`, { ...definition, id: expect.any(String), workspace: 'custom', version: 1 }),
  );
  first.close();

  const file = join(first.stateFolder, 'registry.json');
  expect(JSON.parse(readFileSync(file, 'utf8').replace(added.response.id, storedId))).toEqual(stored);
  expect(statSync(file).mode & 0o077).toBe(0);

  const { rest, client } = await ownServer({ stateFolder: first.stateFolder });
  expect(await rest('GET', '/api/v1/service?name=shout&workspace=custom')).toEqual(added);
  expect(await client.registered()).toEqual({ services: [added.response], scripts: stored.scripts });
  expect(await rest('DELETE', MODULE)).toMatchObject({ status: 'CONFLICT', ...refused(409, 'shout') });
  expect(await rest('DELETE', `/api/v1/service/${added.response.id}`)).toEqual(deleted(1));
  expect(await rest('DELETE', MODULE)).toEqual(deleted('codes'));
  expect(await client.registered()).toEqual({ services: [], scripts: [] });
});

test('what cannot be done is refused with its cause, and changes nothing', async () => {
  const { rest, client } = await withFixture();
  const cases = [
    ['POST', MODULE, 'x = 1\ndef idq_shout(:', refused(422, 'line 2')],
    ['POST', MODULE, 'import no_such_package', refused(422, 'pip install no_such_package')],
    ['POST', MODULE, 'def shout(): pass', refused(400, 'idq_')],
    ['POST', MODULE, 'def idq_other(): pass', refused(409, 'shout')],
    ['DELETE', `${MODULE}2`, undefined, refused(404, 'codes2')],
    ['POST', '/api/v1/service', definition, refused(409, 'already')],
    ['POST', '/api/v1/service', { ...definition, name: 'cleanse_email' }, refused(409, 'built-in')],
    ['POST', '/api/v1/service', { ...definition, name: 'b', location: `${location}2` }, refused(404, 'idq_shout2')],
    [
      'POST',
      '/api/v1/service',
      { ...definition, name: 'b', credentials: { password: '${governApiSecret}' } },
      refused(400, 'governUrl'),
    ],
    ['POST', '/api/v1/service', { ...definition, outputColumns: [] }, refused(400, 'outputColumns')],
    ['POST', '/api/v1/service', '{"name":', refused(400, 'not JSON')],
    ['POST', '/api/v1/service/test', { location }, refused(400, 'input')],
    ['POST', '/api/v1/service/test?input=a', { location: '${base}/a' }, refused(400, '${base}')],
    ['GET', '/api/v1/service?name=cleanse_email&workspace=custom', undefined, refused(404, 'cleanse_email')],
    ['DELETE', '/api/v1/service/cleanse_email', undefined, refused(409, 'built-in')],
    ['DELETE', '/api/v1/service/7', undefined, refused(404, 'id 7')],
    ['PUT', '/api/v1/service', undefined, refused(404, 'PUT')],
  ];
  for (const [method, path, body, answer] of cases) expect(await rest(method, path, body)).toMatchObject(answer);
  expect(await client.registered()).toEqual({ services: stored.services, scripts: stored.scripts });
  expect((await rest('GET', '/api/v1/service?name=cleanse_email')).response).toMatchObject({ workspace: 'DQCore' });
});

test('an external service is tested too, and its redirect is not followed', async () => {
  const host = await recordingHost((response, { url, body }) =>
    response.writeHead(url === '/old' ? 307 : 200, { location: '/' }).end(`got ${body}`),
  );
  const { rest } = await ownServer();
  expect(
    (await rest('POST', '/api/v1/service/test?input=a,b&fallback=x', { location: host.url })).response.response,
  ).toBe('got a,b');
  expect(await rest('POST', '/api/v1/service/test?input=a', { location: `${host.url}/old` })).toMatchObject(
    refused(502, '307'),
  );
  expect(host.seen.map(({ url }) => url)).toEqual(['/?fallback=x', '/old']);
});

test('signing in takes the token as the password, in JSON or in a form', async () => {
  const { origin, token } = await ownServer();
  const signIn = (body) => fetch(`${origin}/api/v1/auth`, { method: 'POST', body });
  for (const encode of [JSON.stringify, (fields) => new URLSearchParams(fields)]) {
    expect(await (await signIn(encode({ username: 'me', password: token }))).json()).toMatchObject({
      access_token: token,
    });
    expect((await signIn(encode({ username: 'me', password: 'guess' }))).status).toBe(401);
  }
});

test('a write that fails leaves the registry whole', async () => {
  const { rest, client, stateFolder } = await withFixture();
  mkdirSync(join(stateFolder, `registry.json.${process.pid}.draft`));
  expect(await rest('DELETE', `/api/v1/service/${storedId}`)).toMatchObject(refused(422, 'nothing was changed'));
  expect((await client.registered()).services).toEqual(stored.services);
});

test.each([
  ['{"version":', 'not JSON'],
  ['{"version":2}', 'another version'],
])('the registry %s stops the start, and is left alone', async (text, cause) => {
  const { path, read } = commandFolder({ 'registry.json': text });
  await expect(ownServer({ stateFolder: path })).rejects.toThrow(cause);
  expect(read('registry.json')).toBe(text);
});

test('a script may come as the one file of a form, and any other form is told how to send it', async () => {
  const { rest } = await ownServer();
  const form = new FormData();
  form.append('note', 'text');
  expect(await rest('POST', MODULE, form)).toMatchObject(refused(400, 'multipart form'));
  expect(await rest('POST', MODULE, new URLSearchParams({ source }))).toMatchObject(refused(400, '--data-binary'));
  form.append('file', new File([source], 'codes.py'));
  expect(await rest('POST', MODULE, form)).toEqual(ok('java.lang.String', 'codes'));
  expect(await rest('GET', '/api/v1/custom/catalog')).toMatchObject({ response: [location] });
  form.append('file', new File([source], 'more.py'));
  expect(await rest('POST', MODULE, form)).toMatchObject(refused(400, 'exactly one file'));
});

test('a hosted function is served at its location, to those who have the token', async () => {
  const { origin, token, rest } = await withFixture();
  const script = 'def idq_join(text, params): return text + params["end"]';
  await rest('POST', '/api/v1/custom/module/more', script);
  const bearer = { authorization: `Bearer ${token}` };
  const post = (path, headers = bearer) => fetch(origin + path, { method: 'POST', headers, body: 'zoë' });

  const reply = await post(location);
  expect([reply.headers.get('content-type'), await reply.text()]).toEqual([
    'text/csv; charset=utf-8',
    'out_code,tag_value,tag_category\nZOË,RAISED,CLEANSED',
  ]);
  expect(await (await post('/idq/custom/more/idq_join?end=%26%20b')).text()).toBe('zoë& b');
  const cases = [
    [location, {}, refused(401, 'token')],
    [location, { authorization: `Basic ${btoa('ana:guess')}` }, refused(401, 'token')],
    [location, { ...bearer, origin: 'https://example.com' }, refused(403, 'other sites')],
    ['/idq/custom/codes/print', bearer, refused(404, 'no function print')],
    ['/idq/custom/none/idq_shout', bearer, refused(404, 'no script none')],
    ['/idq/custom/more/idq_join', bearer, refused(422, "KeyError: 'end'")],
  ];
  for (const [path, headers, answer] of cases) expect(await (await post(path, headers)).json()).toMatchObject(answer);
});

test("a flow's service can be a function on the server, with the token as its password", async () => {
  const { origin, token } = await withFixture();
  const service = upperAt(origin + location, { credentials: { password: '${token}' } });
  const gateway = testGateway({ properties: { token } });
  const { rows } = await testService(service, { inputs: { in_code: 'a' } }, gateway, new AbortController().signal);
  expect(rows).toEqual([{ out_code: 'A', tag_value: 'RAISED', tag_category: 'CLEANSED' }]);
});

test('a location may lack its first slash', async () => {
  const { rest } = await withFixture();
  const bare = { location: location.slice(1) };
  expect((await rest('POST', '/api/v1/service/test?input=a', bare)).response.response).toContain('A,RAISED');
  await rest('DELETE', `/api/v1/service/${storedId}`);
  expect(await rest('POST', '/api/v1/service', { ...definition, ...bare })).toMatchObject({ response: bare });
  expect(await rest('DELETE', MODULE)).toMatchObject(refused(409, 'shout'));
});
