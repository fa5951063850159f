import { describe, expect, test, vi } from 'vitest';
import { flowProblems } from '../flow/problems';
import { analyse, draftEvaluation, nodeNamed } from '../run/inspection/analyse';
import { effectInFlow } from '../run/inspection/effect';
import { testService } from '../run/inspection/trials';
import { mergedTable } from '../run/loading/merge';
import { evaluateFlow } from '../run/outcome';
import { builtInNamed } from '../services/lookup';
import { loopback, REPLY_HEADER, SVC, testGateway, upperAt } from '../testing/gateway';
import { cellsOf, csv, flowHost, flowOf, IN, OUT } from '../testing/runs';

const { run, folder, jobRunner, filesOf } = await flowHost();

const email = (name, column, more) => ({
  name,
  kind: 'dq-service',
  service: 'cleanse_email',
  inputs: { in_email: column },
  outputs: { out_email: column },
  ...more,
});
const judged = (code) => (code.includes('?') ? ',BAD_SIGN,INVALID' : `${code.toUpperCase()},RAISED,CLEANSED`);
const honest = ({ body }) => ({ body: csv(REPLY_HEADER, ...body.split(/[\n+]/).map(judged)) });
const flowWith = (service, ...nodes) => ({ ...flowOf(IN, ...nodes), services: [service] });
const runOn = (flow, input, gateway = testGateway()) => folder(gateway).run(flow, { 'in.csv': input });

describe('built-in services', () => {
  const PEOPLE = csv('id,home,work', '1,a@X.org,b@x.org', '2,bad,worse', '3,c@X.org,bad', '4,bad,d@x.org');
  const both = [IN, email('HOME', 'home'), email('WORK', 'work'), OUT];

  test('in a row reject together, and list a row as it came in', async () => {
    const { loaded, errors, tables, summary } = await run(flowOf(...both), PEOPLE);
    expect(loaded).toEqual(['1,a@x.org,b@x.org']);
    expect(errors).toEqual(['3 HOME', '3 WORK', '4 WORK', '5 HOME']);
    expect(tables.E$_OUT[2]).toMatchObject({
      home: 'c@X.org',
      work: 'bad',
      ODI_CONS_TYPE: 'DQ',
      ODI_ERR_MESS: expect.stringMatching(/work is "bad".*INVALID \(\w+\)/),
    });
    expect(summary.targets.OUT).toMatchObject({ read: 4, passed: 1, rejected: 3 });
  });

  test("leave a branch after the first with only that one's rejections", async () => {
    const { tables } = await run(flowOf(...both, { name: 'SIDE', kind: 'target', from: 'HOME' }), PEOPLE);
    expect(tables.SIDE.map(({ id }) => id)).toEqual(['1', '3']);
  });

  test('in a row each count the rows that they reject', async () => {
    const { counts } = await run(flowOf(...both), PEOPLE);
    expect([counts.HOME, counts.WORK]).toMatchObject([
      { in: 4, rejected: 2 },
      { in: 4, rejected: 2, out: 1 },
    ]);
  });

  test("keep a phone's extension in the number, unless it has a column", async () => {
    const loadedWith = async (more, phone) => {
      const node = { ...email('PHONE', 'phone'), service: 'cleanse_phone', inputs: { in_phone: 'phone' } };
      const outputs = { out_phone: 'phone', tag_value: 'tag', ...more };
      return (await run(flowOf(IN, { ...node, outputs }, OUT), csv('phone', phone))).loaded[0];
    };
    expect(await loadedWith({}, '+1 202 456 1111 x204')).toBe('+12024561111 ext. 204,EXTENSION_KEPT');
    expect(await loadedWith({}, '+12024561111 ext. 204')).toBe('+12024561111 ext. 204,VALID_PHONE');
    expect(await loadedWith({ out_extension: 'ext' }, '+1 202 456 1111 x204')).toBe(
      '+12024561111,EXTENSION_SPLIT_OFF,204',
    );
  });

  test('never empty an INVALID value that is kept, but do put a default in its place', async () => {
    const keeping = (parameters) => flowOf(IN, email('HOME', 'home', { reject: [], parameters }), OUT);
    expect((await run(keeping({}), csv('home', 'bad'))).loaded).toEqual(['bad']);
    expect((await run(keeping({ default_email: 'x@x.org' }), csv('home', 'bad'))).loaded).toEqual(['x@x.org']);
  });

  test('count in an analysis, once for each distinct input and not again after an edit', async () => {
    const service = builtInNamed('cleanse_email');
    const cleanse = vi.fn((await service.load({})).cleanse);
    vi.spyOn(service, 'load').mockResolvedValue({ cleanse });
    const files = filesOf({ 'in.csv': PEOPLE });
    const analysed = (...later) =>
      jobRunner.job('draft', {}, (job) => analyse(flowOf(IN, email('HOME', 'home'), ...later, OUT), files, job));
    const { counts } = await analysed();
    expect(counts.HOME).toMatchObject({
      in: 4,
      out: 2,
      rejected: 2,
      changed: 2,
      service: { categories: { VALID: 0, CLEANSED: 2, INVALID: 2 } },
    });
    expect(counts.HOME.service.tags.find(({ category }) => category === 'CLEANSED').examples[0]).toEqual({
      before: ['a@X.org'],
      after: ['a@x.org'],
    });
    await analysed({ name: 'NN', kind: 'not-null', columns: ['id'] });
    expect(cleanse).toHaveBeenCalledTimes(3);
  });

  test('recycle their rejected rows without piling them up', async () => {
    const flow = flowOf(...both.slice(0, 3), { ...OUT, mode: 'incremental', updateKey: ['home'], recycleErrors: true });
    const runs = folder();
    const first = await runs.run(flow, { 'in.csv': PEOPLE });
    expect((await runs.run(flow, { 'in.csv': PEOPLE })).errors).toEqual(first.errors);
  });

  test("are merged with the source's rows, the rejected ones too", async () => {
    const { evaluation } = await run(flowOf(...both), PEOPLE);
    const rows = await jobRunner.job('merge', {}, async (job) =>
      cellsOf(await mergedTable(evaluation.graph.find('WORK'), evaluation, job), job),
    );
    expect(rows).toHaveLength(4);
    expect(rows[2]).toMatchObject({
      dq_recid: '4',
      home: 'c@X.org',
      'HOME.out_email': 'c@x.org',
      'WORK.tag_category': 'INVALID',
    });
  });
});

describe('an external service', () => {
  test('gets batches, a few at a time, and its rows keep their order', async () => {
    let [open, most] = [0, 0];
    const server = await loopback(async (request, nth) => {
      most = Math.max(most, ++open);
      await new Promise((go) => setTimeout(go, nth % 3 === 1 ? 60 : 0));
      open--;
      return honest(request);
    });
    const codes = Array.from({ length: 9500 }, (_, i) => `c${i}`);
    const { loaded } = await runOn(flowWith(upperAt(server.url), SVC, OUT), csv('code', ...codes));
    expect(loaded).toEqual(codes.map((code) => code.toUpperCase()));
    expect(server.requests).toHaveLength(10);
    expect(most).toBeLessThanOrEqual(4);
  });

  test('may split a row, and each part is judged by itself', async () => {
    const service = upperAt((await loopback(honest)).url, { batchSize: 1 });
    const split = { ...SVC, outputs: { out_code: 'code', dq_recid: 'record' } };
    const result = await runOn(
      flowWith(service, split, { name: 'UK', kind: 'unique-key', columns: ['code'] }, OUT),
      csv('code', 'a+?+b', 'b+c'),
    );
    expect(result.loaded).toEqual(['A,2', 'C,3']);
    expect(result.tables.E$_OUT.map(({ ODI_ROW_ID, code }) => `${ODI_ROW_ID} ${code}`)).toEqual([
      '2 a+?+b',
      '2 B',
      '3 B',
    ]);
    expect(result.summary.targets.OUT).toMatchObject({ read: 2, added: 3, passed: 2, rejected: 3 });
    await expect(
      jobRunner.job('merge', {}, (job) => mergedTable(result.evaluation.graph.find('SVC'), result.evaluation, job)),
    ).rejects.toThrow(/cannot be merged/);
  });

  test('is asked anew in each run, again after an error, and not at all about no rows', async () => {
    const server = await loopback((request, nth) => (nth === 1 ? { status: 500 } : honest(request)));
    const [flow, files] = [flowWith(upperAt(server.url), SVC, OUT), filesOf({ 'in.csv': csv('code', 'a') })];
    for (const session of [1, 2])
      await jobRunner.job('run', {}, (job) => evaluateFlow(flow, files, session, job, { gateway: testGateway() }));
    expect((await runOn(flow, csv('code'))).loaded).toEqual([]);
    expect(server.requests).toHaveLength(3);
  });

  test('is never called by an analysis, which knows its columns and marks what waits', async () => {
    const server = await loopback(honest);
    const rule = { name: 'NN', kind: 'not-null', columns: ['state'] };
    const enough = { name: 'TC', kind: 'table-check', where: 'COUNT(*) > 0' };
    const flow = flowWith(upperAt(server.url), { ...SVC, outputs: { tag_category: 'state' } }, rule, enough, OUT);
    const files = filesOf({ 'in.csv': csv('code', 'a') });
    const { counts, columns, problems, accounts } = await jobRunner.job('draft', {}, (job) =>
      analyse(flow, files, job),
    );
    expect([problems, accounts, columns.NN.in]).toEqual([[], {}, ['code', 'state']]);
    expect(Object.values(counts).map(({ isWaiting }) => isWaiting)).toEqual([undefined, true, true, true, true]);
    expect([counts.SVC.in, counts.TC.violations]).toEqual([1, 0]);
    const effect = await jobRunner.job('effect', {}, (job) =>
      effectInFlow(nodeNamed(flow, 'NN'), { limit: 5 }, draftEvaluation(flow, files, job)),
    );
    expect(effect.isWaiting).toBe(true);
    expect(server.requests).toEqual([]);
  });

  test('is not called where a later node is refused', async () => {
    const server = await loopback(honest);
    const flow = flowWith(upperAt(server.url), SVC, { name: 'CK', kind: 'condition', where: 'cdoe > 1' }, OUT);
    await expect(runOn(flow, csv('code', 'a'))).rejects.toThrow(/CK: There is no column "cdoe"/);
    expect(server.requests).toEqual([]);
  });

  test('can be cancelled while it is silent', async () => {
    const server = await loopback(() => new Promise(() => jobRunner.cancel()));
    await expect(runOn(flowWith(upperAt(server.url), SVC, OUT), csv('code', 'a'))).rejects.toMatchObject({
      name: 'AbortError',
    });
  });

  test('that quotes its credentials back shows them nowhere', async () => {
    const server = await loopback(({ headers }) => ({
      status: 401,
      body: `hunter2 is wrong: ${headers.authorization}`,
    }));
    const service = upperAt(server.url, { credentials: { user: '${user}', password: '${password}' } });
    const gateway = testGateway({ properties: { user: 'ana', password: 'hunter2' } });
    await expect(runOn(flowWith(service, SVC, OUT), csv('code', 'a'), gateway)).rejects.toThrow(
      'answered 401: [hidden] is wrong: Basic [hidden].',
    );
    const trial = await testService(service, { inputs: { in_code: 'a' } }, gateway, new AbortController().signal);
    expect(trial).toMatchObject({
      request: { body: 'a' },
      reply: { status: 401 },
      problem: { remedy: 'Check its credentials.' },
    });
    expect(JSON.stringify(trial)).not.toMatch(new RegExp(`hunter2|${btoa('ana:hunter2')}`));
  });
});

test.each([
  [{}, { inputs: {} }, {}, /in_code of upper has no column/],
  [{}, { outputs: { out_cod: 'code' } }, {}, /no output "out_cod"/],
  [{}, { parameters: { fall_back: 1 } }, {}, /no parameter "fall_back"/],
  [{}, { outputs: { out_code: 'a', tag_value: 'A' } }, {}, /Two outputs/],
  [{ credentials: { user: '${user}', password: 'hunter2' } }, {}, {}, /must hold no secret/],
  [{ credentials: { user: '${user}', password: '${governApiSecret}' } }, {}, {}, /goes only into/],
  [{}, email('SVC', 'code', { parameters: { default_email: '${who}' } }), {}, /cannot wait for \$\{who\}/],
  [{ name: 'cleanse_email' }, email('SVC', 'code'), {}, /name of a built-in/],
  [{ batchSize: 1 }, {}, { mode: 'append', updateKey: ['id'], recycleErrors: true }, /SVC can add rows/],
])('a flow is refused: %#', (service, node, target, words) => {
  const flow = flowWith(upperAt('http://127.0.0.1/', service), { ...SVC, ...node }, { ...OUT, ...target });
  expect(flowProblems(flow)[0].cause).toMatch(words);
});
