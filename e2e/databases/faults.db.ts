import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connectWith } from '../../src/connectors/connect.node';
import { commandFolder } from '../../src/testing/command';
import { csv, flowOf, IN, OUT } from '../../src/testing/runs';
import { from, HEIGHT, into, PEOPLE, place, servers } from './loads';
import { addressOf, newDatabase, PASSWORD } from './servers';

const HEAP = 'CREATE TABLE people (id INT, height INT);';

/** Passes bytes on to a server, and lets `onSent` decide what becomes of each piece from the client. */
async function relayTo(server, onSent) {
  const relay = createServer((client) => {
    const upstream = connect(server.port, '127.0.0.1');
    const cut = () => [client.destroy(), upstream.end()];
    for (const socket of [client, upstream]) socket.on('error', cut).on('close', cut);
    upstream.on('data', (bytes) => client.write(bytes));
    client.on('data', (bytes) => onSent(bytes.toString('latin1'), { pass: () => upstream.write(bytes), cut }));
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => void relay.close());
  return { ...server, port: relay.address().port };
}

/** A command whose first statement that fits `at` meets `fault`. */
async function faulty(server, at, fault, target = {}) {
  const database = newDatabase(server, HEAP);
  let [running, hasStruck] = [undefined, false];
  const relay = await relayTo(server, (text, way) => {
    if (hasStruck || !at.test(text)) return way.pass();
    hasStruck = true;
    fault({ ...way, kill: () => running.child.kill('SIGKILL') });
  });
  const folder = commandFolder({
    'flow.json': flowOf(IN, HEIGHT, into('append', target)),
    'in.csv': csv('id,height', '1,180', '2,250'),
  });
  const run = (...more) =>
    (running = folder.sluice(
      'run',
      'flow.json',
      '--out',
      'out',
      '--property',
      `db=${addressOf(relay, database.name)}`,
      ...more,
    ));
  return { ...folder, run, people: () => database.rows('SELECT id FROM people').flat() };
}

const COMMIT = /COMMIT\0?$/;

describe.each(servers)('%s', (system, server) => {
  test('a run that is killed before the database commits has loaded nothing', async () => {
    const { run, people, read } = await faulty(server, COMMIT, ({ kill }) => kill());
    await run();
    expect(people()).toEqual([]);
    expect(await run()).toMatchObject({ exit: 0, stderr: expect.stringMatching(/Run 1 was cut off.*loaded nothing/) });
    expect([people(), JSON.parse(read('out/summary.json')).targets.OUT.errors.new]).toEqual([['1'], 1]);
  });

  test('a run that is killed after the database commits is not loaded twice', async () => {
    const { run, people, sluice } = await faulty(server, COMMIT, ({ pass, kill }) => [kill(), pass()]);
    await run();
    expect((await sluice('undo', 'out')).exit).toBe(2);
    expect(await run()).toMatchObject({ exit: 2, stderr: expect.stringMatching(/Its load stands[^]*in OUT already/) });
    expect(people()).toEqual(['1']);
  });

  test('a commit whose answer is lost is found to stand', async () => {
    const { run, people } = await faulty(server, COMMIT, ({ pass, cut }) => [pass(), cut()]);
    expect([(await run()).exit, people()]).toEqual([0, ['1']]);
  });

  test.each([COMMIT, /INSERT INTO \S+people/, /DELETE FROM \S+SNP/])(
    'a connection that is lost at %s fails the run, and the next loads once',
    async (at) => {
      const { run, people, path } = await faulty(server, at, ({ cut }) => cut());
      expect(await run()).toMatchObject({ exit: 1, stderr: expect.stringMatching(/The connection to .* failed/) });
      expect([people(), existsSync(join(path, 'out/OUT.csv'))]).toEqual([[], false]);
      expect([(await run()).exit, people()]).toEqual([0, ['1']]);
    },
  );

  test.runIf(system === 'mysql')('where the database cannot tell, the user is asked', async () => {
    const { run, people, sluice } = await faulty(server, COMMIT, ({ kill }) => kill(), { errorTable: false });
    await run();
    expect(await run('--take-over')).toMatchObject({ exit: 2, stderr: expect.stringMatching(/may have its rows/) });
    expect((await sluice('undo', 'out')).stdout).toContain('OUT counts as not loaded');
    expect([(await run()).exit, people()]).toEqual([0, ['1']]);
  });

  test.each([
    ['a deadlock', { postgres: "ERRCODE = '40P01'", mysql: 'MYSQL_ERRNO = 1213' }],
    ['a full disk', { postgres: "ERRCODE = '53100'", mysql: 'MYSQL_ERRNO = 1114' }],
  ])("the server's code for %s fails the run, and blames no row", async (_, codes) => {
    const trigger = {
      postgres: `CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE USING ${codes.postgres}; END $$;
        CREATE TRIGGER t BEFORE INSERT ON people FOR EACH ROW EXECUTE FUNCTION f();`,
      mysql: `CREATE TRIGGER t BEFORE INSERT ON people FOR EACH ROW SIGNAL SQLSTATE '45000' SET ${codes.mysql};`,
    }[system];
    const { load, people } = place(server, `${HEAP} INSERT INTO people VALUES (1, 1); ${trigger}`);
    await expect(load([into('replace')], ['id', '2'], { takeOver: true })).rejects.toMatchObject({
      outcome: 'failed',
      message: /could not go on/,
    });
    expect(people()).toEqual(['1,1']);
  });

  test('each failure names its cause, and never the password', async () => {
    const { name } = newDatabase(server, PEOPLE);
    const { sluice, path, write } = commandFolder({});
    const cases = [
      [addressOf(server, name, 'steward', `${PASSWORD}x`), 'people', /turned the connection away/],
      [addressOf(server, name, 'guest'), 'people', /lacks a right|turned the connection away/],
      [addressOf(server, name), 'peple', /no table peple.*Did you mean people/],
      [
        addressOf(await relayTo(server, (_, { cut }) => cut()), name),
        'people',
        /connection to 127.0.0.1:\d+\/\w+ failed/,
      ],
      [`${addressOf(server, name).replace('127.0.0.1', 'localhost')}?sslmode=verify-full`, 'people', /verified TLS/],
      [decodeURIComponent(addressOf(server, name)), 'people', /%23/],
      [addressOf(server, name).replace(system, 'oracle'), 'people', /no database that Sluice knows/],
    ];
    for (const [address, table, message] of cases) {
      write({ 'flow.json': flowOf(from({ table }), OUT) });
      const { stdout, stderr } = await sluice(
        'run',
        'flow.json',
        '--out',
        'out',
        '--junit',
        '--property',
        `db=${address}`,
      );
      expect(stderr).toMatch(message);
      const files = readdirSync(path, { recursive: true })
        .map((file) => join(path, file))
        .filter((file) => statSync(file).isFile());
      expect([stdout, stderr, ...files.map((file) => readFileSync(file, 'latin1'))].join()).not.toContain('sesame');
    }
  });

  test('TLS is verified against the authority that the address names, and against the host', async () => {
    const address = `${newDatabase(server, PEOPLE).address}?sslrootcert=${server.folder}/cert.pem`;
    const link = await connectWith({ db: address.replace('127.0.0.1', 'localhost') })('db', 'read');
    expect(await link.hasRows('people')).toBe(false);
    await link.close();
    await expect(connectWith({ db: address })('db', 'read')).rejects.toThrow(/verified TLS/);
  });

  test.each([
    'DELETE FROM people',
    'SELECT 1; DELETE FROM people',
    'SELECT 1) AS x; COMMIT; DELETE FROM people; SELECT * FROM (SELECT 1',
    'WITH gone AS (DELETE FROM people RETURNING id) SELECT * FROM gone',
    'SELECT wipe()',
  ])('the query %s changes nothing', async (query) => {
    const wipe = {
      postgres: 'CREATE FUNCTION wipe() RETURNS INT LANGUAGE sql AS $$ DELETE FROM people RETURNING id $$;',
      mysql: '\nDELIMITER //\nCREATE FUNCTION wipe() RETURNS INT BEGIN DELETE FROM people; RETURN 1; END//',
    }[system];
    const { folder, people } = place(server, `${HEAP} INSERT INTO people VALUES (1, 1); ${wipe}`);
    await expect(folder.run(flowOf(from({ query }), OUT), {})).rejects.toMatchObject({ outcome: 'refused' });
    expect(people()).toEqual(['1,1']);
  });

  test('check writes nothing, and profile takes tables', async () => {
    const { address, rows } = newDatabase(server, `${PEOPLE} INSERT INTO people VALUES (1, 180, 'a'), (2, 170, 'b');`);
    const { sluice, read, write } = commandFolder({
      'flow.json': flowOf(from({ table: 'people' }), into('append', { table: 'copy' })),
    });
    const given = ['--property', `db=${address}`];
    expect((await sluice('check', 'flow.json', ...given)).stdout).toContain('ready to run');
    expect(() => rows('SELECT * FROM copy')).toThrow(/exist/);
    write({ 'flow.json': flowOf(from({ query: 'SELECT 1 AS id, 2 AS age' }), into('append')) });
    expect(await sluice('check', 'flow.json', ...given)).toMatchObject({
      exit: 2,
      stderr: expect.stringMatching(/no column "age"/),
    });
    expect((await sluice('profile', 'people', '--connection', 'db', '--out', 'out', ...given)).stdout).toContain(
      'people: 2 rows, 3 columns',
    );
    expect(read('out/profile.json')).toContain('"height"');
  });
});
