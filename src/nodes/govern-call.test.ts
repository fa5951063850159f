import { describe, expect, test } from 'vitest';
import { flowProblems } from '../flow/problems';
import { possibleInputs } from '../flow/wiring';
import { ASSETS_OF_A_TYPE, PUBLISH_RESULTS } from '../govern/ready-calls';
import { STAND_IN_PROPERTIES, standIn } from '../govern/stand-in';
import { contactsOf } from '../run/evaluation/calls';
import { analyse, draftEvaluation, nodeNamed } from '../run/inspection/analyse';
import { firstRow, tryCall } from '../run/inspection/trials';
import { CALL, governAt, loopback, SVC, testGateway, upperAt } from '../testing/gateway';
import { csv, flowHost, flowOf, IN, OUT } from '../testing/runs';

const { folder, jobRunner, filesOf } = await flowHost();

const NAMES = { rows: '$.items[*]', fields: { Asset: '$.Name' } };
const WRITE = { ...CALL, method: 'DELETE' };
const NN = { name: 'NN', kind: 'not-null', columns: ['uid'] };
const LIST = { ...CALL, path: '/list', transform: NAMES };
const FK = { name: 'FK', kind: 'foreign-key', columns: ['uid'], references: { node: 'CALL', columns: ['Asset'] } };
const items = (...names) => ({ items: names.map((Name) => ({ Name })) });

async function govern(answer) {
  const { url, requests } = await loopback(answer);
  const gateway = testGateway({ properties: governAt(url) });
  const runs = folder(gateway);
  const run = (nodes, ...lines) => runs.run(flowOf(...nodes), { 'in.csv': csv(...lines) });
  return { run, gateway, requests, urls: () => requests.map((request) => request.url) };
}

describe('a call for each row', () => {
  test('is made once however many targets it feeds, and no match gives a row of NULLs', async () => {
    const { run, requests } = await govern(({ url }) => ({ body: url.endsWith('a') ? items('A', 'B') : items() }));
    const { loaded, tables } = await run(
      [IN, { ...CALL, transform: NAMES }, OUT, { ...OUT, name: 'COPY', from: 'CALL' }],
      'uid',
      'a',
      'b',
    );
    expect(loaded).toEqual(['a,A', 'a,B', 'b,']);
    expect([tables.COPY, requests.length]).toEqual([tables.OUT, 2]);
  });

  test('writes JSON values as text, with every digit', async () => {
    const { run } = await govern(() => ({
      body: '{"id": 12345678901234567891, "on": false, "tags": ["a", "b"], "no": null}',
    }));
    const fields = { id: '$.id', on: '$.on', tags: '$.tags[*]', no: '$.no' };
    expect((await run([IN, { ...CALL, transform: { fields } }, OUT], 'uid', 'a')).loaded).toEqual([
      'a,12345678901234567891,false,["a","b"],',
    ]);
  });

  test("leaves the source's columns in the error table, though they were not passed through", async () => {
    const { run } = await govern(({ url }) => (url.endsWith('gone') ? { status: 404 } : { body: items('A', 'bad') }));
    const first = { ...CALL, passThrough: ['uid'], transform: NAMES };
    const second = {
      ...CALL,
      name: 'AGAIN',
      passThrough: ['Asset'],
      transform: { rows: '$.items[0]', fields: { First: '$.Name' } },
    };
    const rule = { name: 'CK', kind: 'condition', where: "Asset <> 'bad'" };
    const { loaded, tables } = await run([IN, first, second, rule, OUT], 'label,uid', 'x,gone', 'y,t');
    expect(loaded).toEqual(['A,A']);
    const data = (error) =>
      Object.entries(error)
        .slice(4, -5)
        .map((cell) => cell.join('='))
        .join(' ');
    expect(tables.E$_OUT.map(data)).toEqual(['label=x uid=gone Asset= First=', 'label=y uid=t Asset=bad First=A']);
  });

  test('with onError keep lets a failed row go on, but not one that could not be sent', async () => {
    const { run } = await govern(({ headers }) => ({ status: 404, body: `no ${headers.authorization}` }));
    const { loaded, errors } = await run(
      [IN, { ...CALL, onError: 'keep', statusField: 'S', bodyField: 'B' }, OUT],
      'uid',
      'a',
      '..',
    );
    expect([loaded, errors]).toEqual([['a,404,no [hidden]'], ['3 CALL']]);
  });

  test('gives pages as one reply', async () => {
    const { run, urls } = await govern((_, nth) => ({ body: { items: [nth], pageSize: 1, pageNum: nth, total: 2 } }));
    const { tables } = await run([IN, { ...CALL, bodyField: 'Body' }, OUT], 'uid', 'a');
    expect(JSON.parse(tables.OUT[0].Body).items).toEqual([1, 2]);
    expect(urls()).toEqual(['/assets/a', '/assets/a?_pageSize=1&_pageNum=2']);
  });

  test.each([
    [{ body: { items: [1], pageSize: 1, pageNum: 1, total: 3 } }, /is not that page/],
    [{ body: { items: [2], pageSize: 1, pageNum: 2, total: 2 } }, /shrank/],
    [{ status: 404 }, /page 2 answered 404/],
  ])('fails the run where the second page is %j', async (second, words) => {
    const { run } = await govern((_, nth) =>
      nth === 1 ? { body: { items: [1], pageSize: 1, pageNum: 1, total: 3 } } : second,
    );
    await expect(run([IN, CALL, OUT], 'uid', 'a')).rejects.toThrow(words);
  });

  test('knows the system parameters', async () => {
    const { run, urls } = await govern(() => ({}));
    const { summary } = await run(
      [IN, { ...CALL, path: '/${workId}/${year}/${refEndTimeYear}/${trigger}' }, OUT],
      'uid',
      'a',
    );
    const year = summary.ranAt.slice(0, 4);
    expect(urls()).toEqual([`/1/${year}/${year}/manual`]);
  });
});

describe('writes', () => {
  test('are not sent on a path that is past its limit, and every row is still accounted for', async () => {
    const { run, requests } = await govern(() => ({}));
    const later = { name: 'TC', kind: 'table-check', where: 'COUNT(*) > 0' };
    const { summary, errors, problems } = await run(
      [IN, NN, WRITE, later, { ...OUT, maxErrors: 0 }],
      'id,uid',
      '1,a',
      '2,',
    );
    expect([requests, errors, problems[0].field]).toEqual([[], ['3 NN'], 'maxErrors']);
    expect(summary).toMatchObject({
      status: 'error',
      targets: { OUT: { read: 2, passed: 1, rejected: 1, inserted: 0 } },
    });
  });

  test('stop as soon as their own errors pass the limit', async () => {
    const { run, urls } = await govern(({ url }) => ({ status: url.endsWith('a') ? 200 : 400 }));
    const { summary } = await run([IN, WRITE, { ...OUT, maxErrors: 1 }], 'uid', 'a', 'b', 'c', 'd');
    expect(urls()).toEqual(['/assets/a', '/assets/b', '/assets/c']);
    expect(summary).toMatchObject({ status: 'error', targets: { OUT: { read: 4, added: 0, passed: 2, rejected: 2 } } });
  });

  test('are on record after a failed run, the unanswered one too', async () => {
    const { run, gateway, requests } = await govern(
      (_, nth) => [{ status: 503, headers: { 'retry-after': '0' } }, {}, { drops: true }][nth - 1],
    );
    await expect(run([IN, WRITE, OUT], 'uid', 'a', 'b', 'c')).rejects.toThrow(/CALL: .* broke.*may have arrived/);
    expect(gateway.writes.map(({ subject, path, status }) => [subject, path, status])).toEqual([
      ['Row 2', '/assets/a', 200],
      ['Row 3', '/assets/b', undefined],
    ]);
    expect(requests).toHaveLength(3);
  });
});

describe('a reference list', () => {
  test.each([{ status: 404 }, { body: items() }, { body: 'no JSON' }])('fails the run on %j', async (answer) => {
    const { run } = await govern(() => answer);
    await expect(run([{ ...LIST, onError: 'keep' }, IN, FK, OUT], 'uid', 'a')).rejects.toThrow(
      /CALL: .*would reject every row/,
    );
  });

  test('rejects nothing in an analysis, where its key waits', async () => {
    const flow = flowOf(LIST, IN, NN, FK, OUT);
    const { counts, problems } = await jobRunner.job('draft', {}, (job) =>
      analyse(flow, filesOf({ 'in.csv': csv('id,uid', '1,a', '2,') }), job),
    );
    expect(problems).toEqual([]);
    expect(counts).toMatchObject({
      NN: { violations: 1 },
      FK: { violations: 0, isWaiting: true },
      OUT: { in: 0, isWaiting: true },
    });
  });
});

describe('a call after a target', () => {
  const RESULTS = { ...CALL, method: 'POST', path: '/${rule}/${passed}/${failed}/${resultType}' };

  test('counts rows, not errors, also past the limit', async () => {
    const { run, urls } = await govern(() => ({}));
    const rules = [
      { ...NN, columns: ['a', 'b'] },
      { ...NN, name: 'OFF', enabled: false },
      { ...NN, name: 'WARN', columns: ['a'], severity: 'warn' },
    ];
    const { summary } = await run([IN, ...rules, { ...OUT, maxErrors: 0 }, RESULTS], 'id,a,b', '1,,', '2,x,y', '3,x,');
    expect(summary.loadStands).toBeUndefined();
    expect(urls()).toEqual(['/NN/1/2/error', '/WARN/2/1/error']);
  });

  test('works with the ready calls, and skips a rule that has no uid', async () => {
    const gateway = testGateway({ properties: STAND_IN_PROPERTIES, send: async (request) => standIn(request) });
    const list = { ...ASSETS_OF_A_TYPE.node, parameters: [{ in: 'path', name: 'assetTypeUid', value: 'countries' }] };
    const key = { ...FK, references: { node: list.name, columns: ['Name'] }, governUid: 'rules-3' };
    const { loaded, summary } = await folder(gateway).run(flowOf(list, IN, NN, key, OUT, PUBLISH_RESULTS.node), {
      'in.csv': csv('uid', 'US', 'XX'),
    });
    expect(loaded).toEqual(['US']);
    expect(summary).toMatchObject({
      status: 'warning',
      published: { PUBLISH: { sent: ['FK'], skipped: ['NN'] } },
    });
  });

  test('is refused before the load, and ends the flow', async () => {
    await expect((await govern(() => ({}))).run([IN, NN, OUT, CALL], 'uid', 'a')).rejects.toThrow(
      /CALL: \$\{uid\} is no/,
    );
    const flow = flowOf(IN, OUT, RESULTS, NN);
    expect(flowProblems(flow)[0]).toMatchObject({ node: 'NN', cause: 'It follows CALL, where the flow ends.' });
    expect(possibleInputs(flow, 'NN')).toEqual(['IN']);
    expect(possibleInputs(flowOf(IN, OUT, RESULTS), 'CALL')).toEqual(['IN', 'OUT']);
  });
});

test('a trial sends the first row that reaches the node, and shows no secret', async () => {
  const { gateway, urls } = await govern(() => ({ body: items('A') }));
  const flow = flowOf(IN, NN, { ...CALL, transform: NAMES });
  const trial = await jobRunner.job('trial', {}, async (job) => {
    const [node, evaluation] = [
      nodeNamed(flow, 'CALL'),
      draftEvaluation(flow, filesOf({ 'in.csv': csv('id,uid', '1,', '2,b', '3,c') }), job),
    ];
    return tryCall(node, await firstRow(node, evaluation), evaluation, gateway);
  });
  expect(urls()).toEqual(['/assets/b']);
  expect(trial).toMatchObject({
    rows: [['A']],
    reply: { status: 200 },
    request: { headers: { authorization: '[hidden]' } },
  });
});

test("a flow's hosts, proxies and scripts are listed without any call", async () => {
  const own = {
    ...CALL,
    name: 'OWN',
    url: 'https://${tenant}.example/${uid}',
    proxy: { url: 'http://proxy.example:3128' },
  };
  const services = [
    upperAt('https://dq.example/a'),
    upperAt('/idq/custom/codes/idq_a', { name: 'hosted' }),
    upperAt('https://unused.example', { name: 'unused' }),
  ];
  const flow = { ...flowOf(IN, SVC, { ...SVC, name: 'PY', service: 'hosted' }, CALL, own), services };
  expect(
    await contactsOf(flow, { parameters: { tenant: 'acme' }, properties: governAt('https://govern.example') }),
  ).toEqual({
    hosts: ['dq.example', 'govern.example', 'acme.example', 'proxy.example:3128'],
    scripts: ['codes'],
  });
});
