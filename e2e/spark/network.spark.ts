import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sql } from '../../src/database/sql';
import { sparkAddress } from '../../src/database/spark/address';
import { SparkSession } from '../../src/database/spark/session.node';
import { Cluster } from '../../src/run/portable/cluster';
import { commandFolder } from '../../src/testing/command';
import { flowOf, IN, OUT } from '../../src/testing/runs';
import { hasSquid, squid } from '../../src/testing/squid';
import { newSchema, port, tablesIn, testSession, token } from './helpers';
import { startSpark } from './server';

const spark = await testSession();
await spark.execute('CREATE VIEW numbers AS SELECT * FROM range(5)');
const QUICK = { ping: 4000, answer: 3000, outage: 3000 };

type Watcher = (bytes: Buffer, isRequest: boolean) => 'lose' | undefined;

/** The way to the real server, which a test can break. */
async function startLine() {
  const sockets = new Set<Socket>();
  const line = {
    to: port,
    state: 'up' as 'up' | 'down' | 'silent',
    /** Sees each chunk before it is passed on. */
    watch: undefined as Watcher | undefined,
    cuts: 0,
    cut() {
      line.cuts++;
      for (const socket of sockets) socket.destroy();
    },
  };
  const pass = (from: Socket, to: Socket, isRequest: boolean): void => {
    sockets.add(from);
    from.on('error', () => undefined).on('close', () => line.state === 'silent' || to.destroy());
    from.on('data', (bytes) => {
      if (line.watch?.(bytes, isRequest) === 'lose') line.cut();
      else if (line.state === 'up') to.write(bytes);
    });
  };
  const server = createServer({ noDelay: true }, (near) => {
    if (line.state === 'down') return void near.destroy();
    const far = connect({ port: line.to, host: '127.0.0.1', noDelay: true });
    pass(near, far, true);
    pass(far, near, false);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    line.cut();
  });
  return Object.assign(line, { engine: `sc://localhost:${(server.address() as AddressInfo).port}/;token=${token}` });
}

type Line = Awaited<ReturnType<typeof startLine>>;

async function sessionOver({ engine }: Line, timing?: typeof QUICK): Promise<SparkSession> {
  const session = await SparkSession.open(sparkAddress(engine), undefined, timing);
  onTestFinished(() => session.close());
  return session;
}

/** Cuts the line at a statement that holds `text`: before the server has it, or before its answer is back. */
function cutAt(line: Line, text: string, lost: 'request' | 'reply', then: Line['state'] = 'up'): void {
  let isSent = false;
  line.watch = (bytes, isRequest) => {
    isSent ||= isRequest && bytes.includes(text);
    // Each reply names the session, as no ping does.
    if (!isSent || (lost === 'reply' && (isRequest || !/-\w{4}-\w{4}-/.test(bytes.toString('latin1')))))
      return undefined;
    Object.assign(line, { watch: undefined, state: then });
    return 'lose';
  };
}

const sleeping = (seconds: number): string =>
  `SELECT reflect('java.lang.Thread', 'sleep', ${seconds * 1000}L) AS slept`;

const runOver = (engine: string, out: string) =>
  commandFolder({ 'flow.json': flowOf(IN, OUT) }).sluice(
    'run',
    'flow.json',
    '--engine',
    engine,
    '--out',
    out,
    '--input',
    'IN=default.numbers',
  );

test.each(['request', 'reply'] as const)('a statement whose %s is lost runs once', async (lost) => {
  const [line, out] = [await startLine(), await newSchema(spark)];
  const session = await sessionOver(line);
  await spark.execute(`CREATE TABLE ${out}.t (v INT)`);
  cutAt(line, 'INSERT', lost);
  await session.execute(`INSERT INTO ${out}.t VALUES (1)`);
  expect([line.cuts, await tablesIn(spark, out)]).toEqual([1, { T: [{ v: 1 }] }]);
});

test('rows that arrive over several connections come once each, in order', async () => {
  const line = await startLine();
  const session = await sessionOver(line);
  let passed = 0;
  line.watch = ({ length }) => ((passed += length) > 300_000 * (line.cuts + 1) ? 'lose' : undefined);
  const rows = await session.execute<{ n: number }>('SELECT int(id) AS n FROM range(0, 300000, 1, 20)');
  expect(line.cuts).toBeGreaterThan(2);
  expect([rows.length, rows.findIndex(({ n }, i) => n !== i)]).toEqual([300_000, -1]);
});

test('a connection that goes silent is replaced, and ends with its cause where none can be had', async () => {
  const line = await startLine();
  const session = await sessionOver(line, { ...QUICK, outage: 30_000 });
  const slow = session.execute(sleeping(2));
  await pause(500);
  line.state = 'silent';
  await pause(QUICK.ping + QUICK.answer + 1000);
  line.state = 'up';
  expect(await slow).toHaveLength(1);

  const impatient = await sessionOver(line, QUICK);
  line.state = 'silent';
  await expect(impatient.execute('SELECT 1')).rejects.toThrow(/connection to Spark .* was lost.*No answer within 3/);
  await expect(sessionOver(line, QUICK)).rejects.toThrow(/cannot be reached: No answer within 3/);
  line.state = 'down';
  line.cut();
});

test('the server bears the pings during a long statement', async () => {
  const line = await startLine();
  const session = await sessionOver(line, { ...QUICK, ping: 2500, answer: 30_000 });
  let goodbyes = 0;
  line.watch = (bytes) => void (goodbyes += Number(bytes.includes('too_many_pings')));
  expect([(await session.execute(sleeping(14))).length, goodbyes]).toEqual([1, 0]);
});

test('a statement outlives a server that hangs up over the pings', async () => {
  const line = await startLine();
  const session = await sessionOver(line, { ping: 100, answer: 30_000, outage: 30_000 });
  let goodbyes = 0;
  line.watch = (bytes) => void (goodbyes += Number(bytes.includes('too_many_pings')));
  expect(await session.execute(sleeping(3))).toHaveLength(1);
  expect(goodbyes).toBeGreaterThan(0);
});

test('a loss in the midst of the renames says where the earlier table is', async () => {
  const [line, out] = [await startLine(), await newSchema(spark)];
  await spark.execute(`CREATE TABLE ${out}.a AS SELECT 'old' AS v`);
  const session = await sessionOver(line, QUICK);
  const cluster = new Cluster((statement) => session.execute(statement), out);
  const stored = new Map([['a', await cluster.store(sql`SELECT 'new' AS v`, 1)]]);
  // The second rename is sent only once the first has been made.
  cutAt(line, 'RENAME TO `a`', 'request', 'down');
  const message = await cluster.swapIn(stored).catch(String);
  expect(message).toMatch(/was lost.* whole in \w+NAME/);
  const [, prefix] = /whole in (\w+)NAME/.exec(String(message)) ?? [];
  expect((await tablesIn(spark, out))[`${prefix}a`.toUpperCase()]).toEqual([{ v: 'old' }]);
});

test('a server that was restarted is not trusted to have the session', async () => {
  const line = await startLine();
  const session = await sessionOver(line);
  const other = await startSpark('local[1]');
  onTestFinished(() => other.stop());
  line.to = other.port;
  line.cut();
  await expect(session.execute('SELECT 1')).rejects.toThrow("no longer has the run's session");
});

test('a run gets past a refused start and a cut, and ends with the cause of a lasting one', async () => {
  const [line, out] = [await startLine(), await newSchema(spark)];
  cutAt(line, 'PRI * HTTP/2', 'request');
  const running = runOver(line.engine, out);
  await vi.waitUntil(() => line.cuts === 1, { timeout: 60_000, interval: 5 });
  cutAt(line, 'RENAME', 'reply');
  expect([await running, line.cuts]).toMatchObject([{ exit: 0, stderr: '' }, 2]);
  const loaded = await tablesIn(spark, out);
  expect([Object.keys(loaded).sort(), loaded.OUT?.length]).toEqual([['E_OUT', 'OUT', 'SNP_CHECK_TAB'], 5]);

  cutAt(line, 'CREATE TABLE', 'request', 'down');
  const stderr = expect.stringMatching(/may be left[^]*The connection to Spark at \S+ was lost, and did not come back/);
  expect(await runOver(line.engine, out)).toMatchObject({ exit: 1, stderr });
  expect(await tablesIn(spark, out)).toEqual(loaded);
});

test('a command ends though the server never finishes its greeting', async () => {
  const line = await startLine();
  line.state = 'silent';
  const stderr = expect.stringContaining('cannot be reached: No answer within');
  expect(await runOver(`${line.engine};use_ssl=true`, 'none')).toMatchObject({ exit: 1, stderr });
});

test.runIf(hasSquid)('a run goes through the proxy in https_proxy', async () => {
  const [{ url, user, password }, out] = [await squid('basic'), await newSchema(spark)];
  const engine = `sc://localhost:${port}/;token=${token}`;
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('https_proxy', url);
  expect(await runOver(engine, out)).toMatchObject({ exit: 1, stderr: expect.stringContaining('407') });
  vi.stubEnv('https_proxy', url.replace('//', `//${user}:${encodeURIComponent(password)}@`));
  expect(await runOver(engine, out)).toMatchObject({ exit: 0, stderr: '' });
});
