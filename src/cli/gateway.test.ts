import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { withGateway } from '../api/gateway';
import { PUBLISH_RESULTS } from '../govern/ready-calls';
import { commandFolder } from '../testing/command';
import { CALL, governAt, loopback, SVC, upperAt } from '../testing/gateway';
import { csv, flowOf, IN, OUT } from '../testing/runs';

const RUN = ['run', 'flow.json', '--out', 'out'];
const serviceFlow = (location) => ({ ...flowOf(IN, SVC, OUT), services: [upperAt(location)] });

afterEach(() => vi.unstubAllEnvs());

function useGovern({ url }) {
  for (const [name, value] of Object.entries(governAt(url))) vi.stubEnv(`SLUICE_PROPERTY_${name}`, value);
}

const PANDAS = `
import io, os
import pandas as pd
from marks import TAG

def idq_upper(csvstr, params):
    assert not any(name.startswith("SLUICE_PROPERTY_") for name in os.environ)
    given = pd.read_csv(io.StringIO(csvstr), header=None, names=["in_code"], dtype=str).fillna("")
    print(given)
    return pd.DataFrame({"out_code": given.in_code.str.upper(), "tag_value": TAG, "tag_category": "CLEANSED"}).to_csv()
`;

test('a pandas script runs from the folder that --scripts names, and only then', async ({ skip }) => {
  const python = ['python3', '/usr/bin/python3'].find((path) => spawnSync(path, ['-c', 'import pandas']).status === 0);
  skip(!python, "it needs a python3 with pandas, such as Debian's python3-pandas");
  if (python !== 'python3') vi.stubEnv('PATH', dirname(python) + delimiter + process.env.PATH);
  vi.stubEnv('SLUICE_PROPERTY_password', 'hunter2');
  const { sluice, read, path } = commandFolder({
    'flow.json': serviceFlow('/idq/custom/codes/idq_upper'),
    'in.csv': csv('id,code', '1,zoë', '2,', '3,"0,7"'),
    'py/codes.py': PANDAS,
    'py/marks.py': 'TAG = "RAISED"',
  });
  expect(await sluice(...RUN)).toMatchObject({ exit: 2, stderr: expect.stringMatching(/SVC: .*--scripts/) });
  expect(await sluice(...RUN, '--scripts', 'py')).toMatchObject({ exit: 0, stderr: '' });
  expect(read('out/OUT.csv').split(/\r?\n/)).toEqual(['id,code', '1,ZOË', '2,', '3,"0,7"', '']);
  expect(readdirSync(join(path, 'py'))).toEqual(['codes.py', 'marks.py']);
});

test.each([
  ['http://127.0.0.1:9/', true],
  ['http://[::1]/', true],
  ['https://govern.example/', true],
  ['https://dq.example:8443/', true],
  ['https://one-port.example/', true],
  ['https://one-port.example:444/', false],
  ['https://127.0.0.1.example/', false],
  ['https://localhost.example/', false],
  ['https://www.dq.example/', false],
])('%s is allowed: %s', async (url, isAllowed) => {
  const allowHosts = ['dq.example', 'one-port.example:443'];
  const options = { allowHosts, properties: { governUrl: 'https://govern.example' } };
  const asking = withGateway(options, { folder: '.', session: 1 }, async (gateway) =>
    gateway.assertAllowed(new URL(url)),
  );
  await (isAllowed ? expect(asking).resolves.toBeUndefined() : expect(asking).rejects.toThrow(/--allow-host/));
});

test('a failed run loads nothing, but leaves the record of its writes', async () => {
  useGovern(await loopback(({ headers }, nth) => ({ status: nth === 1 ? 201 : 403, body: headers.authorization })));
  const { sluice, read, path } = commandFolder({
    'flow.json': flowOf(IN, { ...CALL, method: 'PUT' }, OUT),
    'in.csv': csv('uid', 'a', 'b', 'c'),
  });
  const { exit, stderr } = await sluice(...RUN);
  expect([exit, readdirSync(join(path, 'out'))]).toEqual([1, ['.sluice', 'writes.log']]);
  expect(stderr).toMatch(/writes\.log lists the 2 writes[^]*CALL: .*403/);
  expect(read('out/writes.log')).toMatch(
    /Row 2\tPUT \/assets\/a\tmade \(201\)\n.*Row 3\tPUT \/assets\/b\tfailed: it answered 403: \[hidden\]\n$/,
  );
});

test('results are published after the load, which stands if that fails', async () => {
  const rules = [
    { name: 'A', kind: 'not-null', columns: ['uid'], governUid: 'r1' },
    { name: 'B', kind: 'unique-key', columns: ['uid'] },
  ];
  const flow = flowOf(IN, ...rules, OUT, { ...CALL, method: 'POST', path: '/results/${ruleUid}' });
  const { sluice, read, path } = commandFolder({ 'flow.json': flow, 'in.csv': csv('uid', 'a') });
  useGovern(
    await loopback(() => ({ body: [{ Success: false, Message: `loaded: ${existsSync(join(path, 'out/OUT.csv'))}` }] })),
  );
  const { exit, stdout, stderr } = await sluice(...RUN, '--junit');
  expect([exit, JSON.parse(read('out/summary.json')).status]).toEqual([1, 'error']);
  expect(stderr).toMatch(/CALL: The result of A was not published.*loaded: true. The load stands/);
  expect(stdout).toMatch(/B was skipped[^]*Loaded, but publishing failed/);
  expect(read('out/report.html')).toMatch(/Loaded, but publishing failed[^]*A was not published[^]*It skipped B/);
  expect(read('out/report.html')).not.toContain('Last 2 runs');
  expect(read('out/junit.xml')).toMatch(/failures="1"[^]*"Load OUT"><\/testcase>[^]*"Publish with CALL"><failure/);
});

test('check refuses what a run would, and makes no call', async () => {
  const { url, requests } = await loopback(() => ({ body: {} }));
  const { sluice } = commandFolder({
    'flow.json': flowOf(IN, { ...CALL, path: '/${kind}/${uid}/${workId}' }, OUT),
    'hosted.json': serviceFlow('/idq/custom/codes/idq_upper'),
    'in.csv': csv('uid,code', 'a,b'),
    'py/codes.py': 'def idq_upper(csvstr, params): raise ValueError()',
  });
  const instance = Object.entries(governAt(url)).flatMap((pair) => ['--property', pair.join('=')]);
  const refusal = (message) => ({ exit: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(await sluice('check', 'flow.json', ...instance)).toMatchObject(refusal(/CALL: \$\{kind\}/));
  expect(await sluice('check', 'flow.json', ...instance, '--param', 'kind=x')).toMatchObject({ exit: 0 });
  expect(requests).toEqual([]);
  expect(await sluice('check', 'hosted.json')).toMatchObject(refusal(/SVC: .*--scripts/));
  expect(await sluice('check', 'hosted.json', '--scripts', 'py')).toMatchObject({ exit: 0 });
}, 60_000);

test('publish sends only what the run could not, with the uid as mended, and loads nothing', async () => {
  const govern = await loopback(({ body }) => ({ body: [{ Success: !body.includes('typo') }] }));
  useGovern(govern);
  const flowWith = (...uids) =>
    flowOf(
      IN,
      ...uids.map((governUid, i) => ({ name: `R${i}`, kind: 'range', column: 'id', max: 5, governUid })),
      { ...OUT, mode: 'append' },
      PUBLISH_RESULTS.node,
    );
  const { sluice, read, path } = commandFolder({
    'flow.json': flowWith('a', 'typo', 'c'),
    'in.csv': csv('id', '1', '7654321'),
  });
  const publish = () => sluice('publish', 'flow.json', '--out', 'out');
  expect(await sluice(...RUN, '--no-examples', '--junit')).toMatchObject({
    exit: 1,
    stdout: expect.stringMatching(/2 of 3 rules\n.*R1.*sluice publish/),
  });
  expect(await publish()).toMatchObject({ exit: 1, stderr: expect.stringMatching(/R1 was not published/) });
  writeFileSync(join(path, 'flow.json'), JSON.stringify(flowWith('a', 'b', 'c')));
  expect(await publish()).toMatchObject({ exit: 0, stdout: expect.stringMatching(/results of 3 rules/) });
  expect(govern.requests.map(({ body }) => JSON.parse(body)[0].OwningAssetUid)).toEqual([
    'a',
    'typo',
    'c',
    'typo',
    'b',
  ]);
  expect(read('out/OUT.csv')).toBe('id\n1\n');
  const summary = JSON.parse(read('out/summary.json'));
  expect([summary.status, summary.session, summary.loadStands, summary.published]).toEqual([
    'warning',
    1,
    undefined,
    { PUBLISH: { sent: ['R0', 'R2', 'R1'], skipped: [] } },
  ]);
  expect(read('out/report.html')).toMatch(/results of\s+3 rules/);
  expect(read('out/report.html') + read('out/junit.xml')).not.toMatch(/7654321|not published/);
  expect(await publish()).toMatchObject({ exit: 2, stderr: expect.stringMatching(/no results left/) });
});
