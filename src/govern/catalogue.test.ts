import { expect, test } from 'vitest';
import { governAt, loopback, testGateway } from '../testing/gateway';
import { ENDPOINTS } from './catalogue';
import { callOf, endpointsMatching } from './endpoints';
import { endpointsIn } from './open-api';
import { callProblems } from './problems';
import { GovernReader } from './reading';
import { STAND_IN_PROPERTIES, standIn } from './stand-in';

const { signal } = new AbortController();

test('every built-in endpoint gives a sound call, once its values are typed in', () => {
  for (const { parameters, ...call } of ENDPOINTS.map(callOf)) {
    const typed = parameters.map((parameter) => ({ ...parameter, value: parameter.value || 'x' }));
    expect(callProblems({ name: 'CALL', ...call, parameters: typed })).toEqual([]);
  }
  expect(endpointsMatching(ENDPOINTS, 'get ASSETS of a type')[0].path).toBe('/api/v2/assets/{assetTypeUid}');
});

test("an instance's Swagger 2 document gives its endpoints, without paging", async () => {
  const get = { summary: 'Tags', parameters: [{ $ref: '#/parameters/tag' }, { name: '_pageSize', in: 'query' }] };
  const paths = { '/tags': { get, post: { parameters: [{ name: 'tag', in: 'body' }] } } };
  const server = await loopback(() => ({
    body: { basePath: '/api/v2', paths, parameters: { tag: { name: '_tag', in: 'query', required: true } } },
  }));
  expect(await new GovernReader(testGateway({ properties: governAt(server.url) }), signal).endpoints()).toEqual([
    { method: 'GET', path: '/api/v2/tags', summary: 'Tags', query: [{ name: '_tag', isRequired: true }] },
    { method: 'POST', path: '/api/v2/tags', summary: '', query: [], body: '{ "Value": "" }' },
  ]);
});

test("an OpenAPI 3 document gives its server's path, never its host", () => {
  const document = { servers: [{ url: 'https://other.example/v3/' }], paths: { '/a': { put: { requestBody: {} } } } };
  expect(endpointsIn(JSON.stringify(document))).toMatchObject([{ method: 'PUT', path: '/v3/a', body: '{}' }]);
  expect(() => endpointsIn('<html>')).toThrow(/not an OpenAPI document/);
});

test('the stand-in lists its types and rules, to those who have its key', async () => {
  const reader = (more) =>
    new GovernReader(
      testGateway({ properties: { ...STAND_IN_PROPERTIES, ...more }, send: async (request) => standIn(request) }),
      signal,
    );
  expect(await reader().assetTypes()).toContainEqual({ uid: 'rules', name: 'Data Quality Rule' });
  expect(await reader().assets('countries')).toHaveLength(12);
  await expect(reader({ governApiKey: 'other' }).assetTypes()).rejects.toThrow(/401.*stand-in/);
});
