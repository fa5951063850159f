import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sql } from '../../src/database/sql';
import { Cluster, type Execute } from '../../src/run/portable/cluster';
import { commandFolder } from '../../src/testing/command';
import { flowOf, IN, OUT } from '../../src/testing/runs';
import { ENGINE, log, newSchema, port, tablesIn, testSession, token } from './helpers';

const spark = await testSession();
const FILLED = { name: 'FILLED', kind: 'not-null', columns: ['id'] };
await spark.execute(
  "CREATE TABLE people AS FROM VALUES (1, 'Ann'), (NULL, NULL), (NULL, 'Bo') AS given (id, name) SELECT /*+ COALESCE(1) */ *",
);

const runOf = (flow: object, out: string, input = 'people', engine = ENGINE) =>
  commandFolder({ 'flow.json': flow }).sluice(
    'run',
    'flow.json',
    '--engine',
    engine,
    '--out',
    out,
    '--input',
    `IN=${input}`,
  );

/** Spark logs this when a job starts to write. */
const WRITING = 'OutputCommitter';

const logSince = (): (() => string) => {
  const start = readFileSync(log, 'utf8').length;
  return () => readFileSync(log, 'utf8').slice(start);
};

test('a load stays whole through a stop, a failure and a cancel, and the next one replaces it', async () => {
  const out = await newSchema(spark);
  const flow = flowOf(IN, FILLED, OUT);
  expect(await runOf(flow, out)).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining('3 read = 1 passed + 2 rejected'),
  });
  const loaded = await tablesIn(spark, out);
  expect(loaded).toEqual({
    OUT: [{ id: '1', name: 'Ann' }],
    E_OUT: [expect.anything(), expect.anything()],
    SNP_CHECK_TAB: [expect.objectContaining({ CONS_NAME: 'FILLED', ERR_COUNT: '2' })],
  });
  expect(loaded.E_OUT).toContainEqual(expect.objectContaining({ ODI_ROW_ID: '3', name: null, ODI_SESS_NO: '1' }));
  expect(loaded.E_OUT).toContainEqual(expect.objectContaining({ ODI_ROW_ID: '4', name: 'Bo', ODI_SESS_NO: '1' }));

  await spark.execute("CREATE VIEW broken AS SELECT if(id < 5, id, raise_error('a bad disk')) AS id FROM range(9)");
  expect(await runOf(flow, out, 'broken')).toMatchObject({ exit: 1, stderr: expect.stringContaining('a bad disk') });
  expect(await tablesIn(spark, out)).toEqual(loaded);

  await spark.execute(
    "CREATE VIEW endless AS SELECT reflect('java.lang.Thread', 'sleep', 50L) AS id FROM range(1000000)",
  );
  const written = logSince();
  const running = runOf(flow, out, 'endless');
  await vi.waitUntil(() => new RegExp(`${WRITING}[^]*Running task`).test(written()), { timeout: 120_000 });
  running.child.kill('SIGINT');
  expect(await running).toMatchObject({ exit: 130, stderr: 'Cancelled. No target was changed.\n' });
  await vi.waitUntil(() => /Job \d+ cancelled[^]*TaskKilled/.test(written()), { timeout: 120_000 });
  expect(await tablesIn(spark, out)).toEqual(loaded);

  const stopped = await runOf(flowOf(IN, FILLED, { ...OUT, maxErrors: 0 }), out);
  expect(stopped).toMatchObject({ exit: 1, stderr: expect.stringContaining('past its limit') });
  expect(await tablesIn(spark, out)).toMatchObject({
    OUT: loaded.OUT,
    E_OUT: [{ ODI_SESS_NO: '2' }, { ODI_SESS_NO: '2' }],
  });

  expect(await runOf(flowOf(IN, OUT), out, `${out}.out`)).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('it also reads'),
  });
  await runOf(flowOf(IN, OUT), `spark_catalog.${out}`);
  expect(await tablesIn(spark, out)).toEqual({
    OUT: [expect.anything(), expect.anything(), expect.anything()],
    E_OUT: [],
    SNP_CHECK_TAB: [],
  });
});

test('a source with no rows does not wipe a table, unless that is allowed', async () => {
  const out = await newSchema(spark);
  await spark.execute('CREATE VIEW no_rows AS SELECT * FROM people LIMIT 0');
  await runOf(flowOf(IN, FILLED, OUT), out);
  const stopped = await runOf(flowOf(IN, FILLED, OUT), out, 'no_rows');
  expect(stopped).toMatchObject({ exit: 1, stderr: expect.stringContaining('allowEmpty') });
  expect((await tablesIn(spark, out)).OUT).toHaveLength(1);
  await runOf(flowOf(IN, FILLED, { ...OUT, allowEmpty: true }), out, 'no_rows');
  expect((await tablesIn(spark, out)).OUT).toEqual([]);
});

test('a target may have the name of a table in the default schema, even of the one that it reads', async () => {
  const out = await newSchema(spark);
  const flow = flowOf(IN, { ...OUT, name: 'PEOPLE' });
  for (const _ of ['first', 'again']) expect(await runOf(flow, out)).toMatchObject({ exit: 0, stderr: '' });
  expect((await tablesIn(spark, out)).PEOPLE).toHaveLength(3);
  expect(await spark.execute('SELECT * FROM default.people')).toHaveLength(3);
});

test('where one table cannot be put in place, the earlier ones come back', async () => {
  const out = await newSchema(spark);
  for (const name of ['a', 'b']) await spark.execute(`CREATE TABLE ${out}.${name} AS SELECT 'old' AS v`);
  let renames = 0;
  const failing: Execute = (statement) =>
    spark.execute(statement.startsWith('ALTER') && ++renames === 4 ? 'SELECT raise_error("no room")' : statement);
  const cluster = new Cluster(failing, out);
  const stored = new Map<string, string>();
  for (const name of ['a', 'b']) stored.set(name, await cluster.store(sql`SELECT 'new' AS v`, 1));
  await expect(cluster.swapIn(stored)).rejects.toThrow('no room');
  await cluster.clear();
  expect(await tablesIn(spark, out)).toEqual({ A: [{ v: 'old' }], B: [{ v: 'old' }] });
});

test('a refusal names its node, and comes before any job', async () => {
  const out = await newSchema(spark);
  await spark.execute(`CREATE TABLE ${out}.theirs (id INT)`);
  const written = logSince();
  const late = (node: object) => flowOf(IN, FILLED, { name: 'LATE', kind: 'condition', ...node }, OUT);
  const refusals = {
    'LATE: There is no column "age"': await runOf(late({ where: 'age > 1' }), out),
    'LATE: The pattern "a(" is not a valid': await runOf(late({ where: "MATCHES(name, 'a(')" }), out),
    'LATE: Spark has nothing that means the same': await runOf(late({ where: "IS_DATE(name, 'YYYY\0MM')" }), out),
    'IN: Spark reported: [TABLE_OR_VIEW_NOT_FOUND]': await runOf(flowOf(IN, OUT), out, 'nobody'),
    'THEIRS: The run would replace the table THEIRS': await runOf(flowOf(IN, { ...OUT, name: 'THEIRS' }), out),
    'Give --out a schema that exists': await runOf(flowOf(IN, OUT), 'nowhere'),
    'a.b.c. Give --out a schema': await runOf(flowOf(IN, OUT), 'a.b.c'),
  };
  for (const [text, ended] of Object.entries(refusals))
    expect(ended).toMatchObject({ exit: 2, stderr: expect.stringContaining(text) });
  expect(written()).not.toContain(WRITING);
});

test('a token and TLS work as the connection string says', async () => {
  const { path, read } = commandFolder({});
  const certificate =
    '-x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout key.pem -out cert.pem';
  execFileSync('openssl', ['req', ...certificate.split(' ')], { cwd: path, stdio: 'ignore' });
  // Spark Connect leaves TLS to a proxy in front of it.
  const proxy = createServer({ key: read('key.pem'), cert: read('cert.pem'), ALPNProtocols: ['h2'] }, (socket) =>
    pipeline(socket, connect(port, '127.0.0.1'), socket, () => undefined),
  );
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void (proxy.close(), vi.unstubAllEnvs()));
  const secure = `sc://localhost:${(proxy.address() as AddressInfo).port}/;use_ssl=true`;
  const out = await newSchema(spark);
  const ending = async (engine: string): Promise<string> => {
    const { exit, stderr } = await runOf(flowOf(IN, OUT), out, 'people', engine);
    expect(stderr).not.toContain(token);
    return `${exit} ${stderr}`;
  };

  expect(await ending(`sc://localhost:${port}`)).toMatch(/^1 .*turned the run away/);
  expect(await ending(`sc://127.0.0.1:${port}/;token=${token}`)).toMatch(/^1 [^]*cannot be reached/);
  expect(await ending(`${secure};token=${token}`)).toMatch(/^1 .*cannot be reached.*self-signed/);
  vi.stubEnv('GRPC_DEFAULT_SSL_ROOTS_FILE_PATH', undefined);
  vi.stubEnv('NODE_EXTRA_CA_CERTS', join(path, 'cert.pem'));
  expect(await ending(`${secure};token=wrong`)).toMatch(/^1 .*turned the run away/);
  vi.stubEnv('SPARK_CONNECT_AUTHENTICATE_TOKEN', token);
  expect(await ending(secure)).toBe('0 ');
});
