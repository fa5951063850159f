import { expect, test, vi } from 'vitest';
import { duplicated, pasted, copiedText } from '../flow/copies';
import { flowProblems } from '../flow/problems';
import { CALL, governAt, loopback, testGateway } from '../testing/gateway';
import { csv, flowHost, flowOf, IN, OUT } from '../testing/runs';
import { GovernReader } from './reading';
import { PUBLISH_RESULTS } from './ready-calls';
import { STAND_IN_PROPERTIES, standIn } from './stand-in';

const { folder } = await flowHost();
const NAMES = { rows: '$.items[*]', fields: { Asset: '$.Name' } };
const LIST = { ...CALL, path: '/list', transform: NAMES };
const NN = { name: 'NN', kind: 'not-null', columns: ['uid'], governUid: 'rules-1' };

async function govern(answer, parameters = {}) {
  const { url, requests } = await loopback(answer);
  const gateway = testGateway({ properties: governAt(url), parameters });
  const run = (nodes, ...uids) => folder(gateway).run(flowOf(...nodes), { 'in.csv': csv('uid', ...uids) });
  return { run, requests, reader: new GovernReader(gateway, new AbortController().signal) };
}

const UNTRUE = [
  { headers: { 'content-type': 'text/html' }, body: '<form>Sign in</form>' },
  { body: '<!DOCTYPE html><title>Sign in</title>' },
  { body: 'OK' },
  { body: '' },
  { body: { status: 'error' } },
  { body: { ok: true } },
  { body: [{}] },
];

test.each(UNTRUE)('a 200 with %j has published nothing, and is no connection', async (answer) => {
  const { run, reader } = await govern(() => answer);
  const { summary } = await run([IN, NN, OUT, PUBLISH_RESULTS.node], 'a');
  expect(summary).toMatchObject({ loadStands: true, published: { PUBLISH: { sent: [], unsent: ['NN'] } } });
  await expect(reader.assetTypes()).rejects.toThrow(/URL/);
});

test('a sign-in page fails a read that only asks whether something exists', async () => {
  const { run } = await govern(() => UNTRUE[0]);
  await expect(run([IN, { ...CALL, onError: 'keep' }, OUT], 'a')).rejects.toThrow(/signing in/);
});

test("a run's date is not ahead of Govern's in a zone that is", async ({ onTestFinished }) => {
  vi.stubEnv('TZ', 'Pacific/Kiritimati');
  onTestFinished(() => void vi.unstubAllEnvs());
  const gateway = testGateway({ properties: STAND_IN_PROPERTIES, send: async (request) => standIn(request) });
  const { summary } = await folder(gateway).run(flowOf(IN, NN, OUT, PUBLISH_RESULTS.node), {
    'in.csv': csv('uid', 'a'),
  });
  expect(Date.parse(`${summary.ranAt}Z`) - Date.now()).toBeGreaterThan(13 * 3_600_000);
  expect(summary.published.PUBLISH.sent).toEqual(['NN']);
});

test('a copy of a rule has no Govern rule unless the original is gone, and a clash is refused', () => {
  const flow = flowOf(IN, NN, OUT, PUBLISH_RESULTS.node);
  const uids = ({ flow: { nodes } }) => nodes.filter(({ kind }) => kind === 'not-null').map((node) => node.governUid);
  expect(uids(duplicated(flow, ['NN']))).toEqual(['rules-1', undefined]);
  expect(uids(pasted(flowOf(IN, OUT), copiedText(flow, ['NN'])))).toEqual(['rules-1']);
  const twin = { ...NN, name: 'TWIN', governUid: ' RULES-1' };
  expect(flowProblems(flowOf(IN, NN, twin, OUT, PUBLISH_RESULTS.node))).toMatchObject([{ node: 'TWIN' }]);
  expect(flowProblems(flowOf(IN, NN, { ...twin, enabled: false }, OUT, PUBLISH_RESULTS.node))).toEqual([]);
});

const pagesOf = (names, more) => (_, pageNum) => ({
  body: {
    items: Array.from(names.slice(2 * pageNum - 2, 2 * pageNum), (Name) => ({ Name, AssetUid: Name })),
    pageSize: 2,
    pageNum,
    ...more,
  },
});

test.each([{}, { total: null }, { total: 0 }])('full pages with %j are followed', async (more) => {
  for (const names of ['ABC', 'ABCD'])
    expect((await (await govern(pagesOf(names, more))).run([LIST, OUT])).loaded.join('')).toBe(names);
});

test.each([{}, { total: 4 }])('a uid on two pages with %j fails the run', async (more) => {
  await expect((await govern(pagesOf('ABBD', more))).run([LIST, OUT])).rejects.toThrow(/uid B came twice/);
});

test('a list with no value for the key fails the run', async () => {
  const key = { name: 'FK', kind: 'foreign-key', columns: ['uid'], references: { node: 'CALL', columns: ['asset'] } };
  const { run } = await govern(() => ({ body: { items: [{ Title: 'a' }, { Name: ' ' }] } }));
  await expect(run([LIST, IN, key, OUT], 'a')).rejects.toThrow(/CALL: No item .* Asset/);
});

test('a batch is judged by its results, once it has ended', async () => {
  const ENDINGS = {
    a: { Error: 0, Results: [{ Success: true }] },
    b: { Error: 1, Results: [{ Success: false, Message: 'Name is taken' }] },
    c: { Error: 1 },
  };
  const asked = new Set();
  const { run } = await govern(({ method, url }) => {
    if (method === 'POST') return { body: { ExecutionID: url.at(-1), Uri: '/elsewhere' } };
    const [, id] = /^\/api\/v2\/assets\/executions\/(\w)\/status$/.exec(url);
    return {
      body: {
        Total: 1,
        CompletedOn: null,
        ...(asked.size === asked.add(id).size && { CompletedOn: '2027-01-01', ...ENDINGS[id] }),
      },
    };
  });
  const batch = {
    ...CALL,
    method: 'POST',
    path: '/api/v2/assets/batch/${uid}',
    transform: { fields: { id: '$.ExecutionID' } },
  };
  const { loaded, tables } = await run([IN, batch, OUT], 'a', 'b', 'c');
  expect(loaded).toEqual(['a,a']);
  expect(tables.E$_OUT.map(({ ODI_ERR_MESS }) => ODI_ERR_MESS)).toEqual([
    expect.stringMatching(/Name is taken/),
    expect.stringMatching(/1 item failed/),
  ]);
});

const BATCH = { ...CALL, method: 'POST', path: '/api/v2/assets/batch/type' };
const queuing =
  (status) =>
  ({ method }) =>
    method === 'POST' ? { body: { ExecutionID: 'e1' } } : status;

test.each([
  [() => ({ body: { Message: 'Queued' } }), /no result: .*Queued/],
  [queuing({ body: { Total: 2, Processed: 0, Error: 0, CompletedOn: '2027-01-01' } }), /ended after 0 of 2 items/],
])('a batch that nothing confirms is not made (%#)', async (answer, message) => {
  const { loaded, tables } = await (await govern(answer)).run([IN, BATCH, OUT], 'a');
  expect([loaded, tables.E$_OUT[0].ODI_ERR_MESS]).toEqual([[], expect.stringMatching(message)]);
});

test('a batch whose status is cut off is said to be queued', async () => {
  const { run } = await govern(queuing({ drops: true }));
  await expect(run([IN, BATCH, OUT], 'a')).rejects.toThrow(/queued the batch e1, but .* broke.*Look that execution up/);
});

test.each([
  ['businessKey', 'a,Customer'],
  ['gateToken', 'a,[hidden]'],
])('where a reply quotes the value of %s, the row is %s', async (name, row) => {
  const { run } = await govern(() => ({ body: { Name: 'Customer' } }), { [name]: 'Customer' });
  const lookUp = {
    ...CALL,
    path: `/a?find=\${${name}}`,
    transform: { fields: { N: '$.Name' } },
  };
  expect((await run([IN, lookUp, OUT], 'a')).loaded).toEqual([row]);
});

test("under keep, a 403 after an earlier row's success is that row's status, however late that reply comes", async () => {
  const { run } = await govern(({ url }) =>
    url.endsWith('shut') ? { status: 403 } : new Promise((reply) => setTimeout(reply, 50, {})),
  );
  const keeping = { ...CALL, onError: 'keep', statusField: 'S' };
  expect((await run([IN, keeping, OUT], 'open', 'shut')).loaded).toEqual(['open,200', 'shut,403']);
  await expect(run([IN, keeping, OUT], 'shut', 'open')).rejects.toThrow(/credentials/);
  await expect(run([IN, CALL, OUT], 'open', 'shut')).rejects.toThrow(/credentials/);
});

test('owners are groups and users, by name', async () => {
  const users = { items: [{ uid: 'u', FirstName: 'First', LastName: 'Last' }], pageSize: 5, pageNum: 1, total: 1 };
  const { reader } = await govern(({ url }) => ({
    body: url.endsWith('groups') ? { Items: [{ Uid: 'g', Name: 'Stewards' }] } : users,
  }));
  expect(await reader.owners()).toEqual([
    { uid: 'g', name: 'Stewards' },
    { uid: 'u', name: 'First Last' },
  ]);
});
