import fc from 'fast-check';
import { expect, test } from 'vitest';
import { governAt, testGateway } from '../testing/gateway';
import { GovernClient } from './client';
import { requestMaker } from './request';

const OWN = { url: 'http://127.0.0.1:1', apiKey: 'k', apiSecret: '${secret}' };
const network = (parameters = {}) =>
  testGateway({
    parameters,
    properties: { ...governAt('http://127.0.0.1:1/govern/'), secret: 'own', base: 'http://127.0.0.1:2' },
  });
const made = (call, row, parameters) =>
  requestMaker({ name: 'CALL', path: '/a', ...call }, ['uid'], network(parameters)).make(row).request;
const body = (value) => ({ method: 'POST', parameters: [{ in: 'body', value }] });
const query = (name, value) => ({ parameters: [{ in: 'query', name, value }] });

test('any value stays one value in a path, a query and a JSON string', () => {
  const parameters = [
    { in: 'path', name: 'id', value: '/${uid}' },
    { in: 'query', name: 'q', value: '&${uid}' },
    { in: 'body', value: '{"a\\"": "${uid}", "b": ["\\\\", "${UID}!"]}' },
  ];
  const { make } = requestMaker(
    { name: 'CALL', method: 'PUT', path: '/x/{id}/y${uid}?p=${uid}', parameters },
    ['uid'],
    network(),
  );
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a./\\?#&=%+"${}@: \né'.split('')) }), (value) => {
      const { request } = make([value]);
      const { host, pathname, searchParams } = new URL(request.url);
      expect([host, ...pathname.split('/').map(decodeURIComponent)]).toEqual([
        '127.0.0.1:1',
        '',
        'govern',
        'x',
        `/${value}`,
        `y${value}`,
      ]);
      expect([...searchParams]).toEqual([
        ['p', value],
        ['q', `&${value}`],
      ]);
      expect(JSON.parse(request.body)).toEqual({ 'a"': value, b: ['\\', `${value}!`] });
    }),
    { seed: 7 },
  );
});

test('outside a JSON string only a number goes', () => {
  expect(made(body('[${uid}]'), [' -1.5e3 ']).body).toBe('[-1.5e3]');
  for (const value of ['', 'true', '1, 2', '007', '"a"'])
    expect(() => made(body('[${uid}]'), [value])).toThrow(/must be a number/);
});

test.each(['', '.', '..'])('a segment of "%s" is never sent', (value) => {
  expect(() => made({ path: '/a/${uid}/b' }, [value])).toThrow(/another endpoint/);
  expect(() => made({ path: '/a/{id}', parameters: [{ in: 'path', name: 'id', value: '${uid}' }] }, [value])).toThrow(
    /another endpoint/,
  );
});

test('${field:name} is the field, whatever else has that name', () => {
  expect(made({ path: '/${uid}/${field:uid}' }, ['row'], { uid: 'given' }).url).toBe(
    'http://127.0.0.1:1/govern/given/row',
  );
});

test("a node's own URL gets its own credentials, and a field only after the host", () => {
  expect(made({ ...OWN, url: '${base}/t/${uid}/' }, ['a/b'])).toMatchObject({
    url: 'http://127.0.0.1:2/t/a%2Fb/a',
    headers: { authorization: 'k;own' },
  });
});

test("a parameter cannot send the environment's credentials elsewhere", () => {
  expect(made({}, [], { governUrl: 'http://127.0.0.1:2' }).url).toBe('http://127.0.0.1:1/govern/a');
});

test.each([
  [{ path: '//127.0.0.1:2/a' }, /single slash/],
  [{ path: '@127.0.0.1:2/a' }, /single slash/],
  [{ path: 'http://127.0.0.1:2/a' }, /single slash/],
  [{ path: '/a/../b' }, /segment of dots/],
  [{ path: '/a/{id}' }, /\{id\} has no value/],
  [{ parameters: [{ in: 'path', name: 'id', value: 1 }] }, /no \{id\}/],
  [{ path: '/${constructor}' }, /is no execution parameter/],
  [{ path: '/${field:base}' }, /no column "base"/],
  [{ path: '/a?_pageNum=2' }, /follows every page/],
  [query('_includeTotals', false), /follows every page/],
  [query('q', '${governApiSecret}'), /goes only into/],
  [query('q', '${ governApiKey }'), /goes only into/],
  [body('{"a": ${uid}'), /not valid JSON/],
  [body('[${base}]'), /must be a number/],
  [{ ...body('{}'), method: 'GET' }, /GET has no body/],
  [{ url: OWN.url }, /its own apiKey/],
  [{ ...OWN, apiSecret: 'typed' }, /must hold no secret/],
  [{ ...OWN, url: 'http://${uid}/a' }, /would choose the host/],
  [{ ...OWN, url: '${base}${uid}' }, /would choose the host/],
  [{ ...OWN, url: 'http://ana:pw@127.0.0.1' }, /not a plain http/],
  [{ ...OWN, proxy: { url: 'http://${uid}' } }, /would choose the host/],
  [{ ...OWN, proxy: { url: OWN.url, authentication: 'basic' } }, /needs a user/],
  [{ url: '' }, /overrides the URL, but gives none/],
  [{ ...OWN, url: ' ' }, /overrides the URL, but gives none/],
  [{ ...OWN, url: '/' }, /not a plain http/],
  [{ proxy: { url: OWN.url } }, /does not override the URL/],
  [{ statusField: 'a', transform: { fields: { A: '$' } } }, /named "A"/],
  [{ transform: { rows: '$.[' } }, /is no JSONPath/],
])('%j is refused', (call, words) => {
  expect(() => new GovernClient({ name: 'CALL', path: '/a', ...call }, ['uid'], network())).toThrow(words);
});
