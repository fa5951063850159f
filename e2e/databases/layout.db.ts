import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { flowOf, OUT } from '../../src/testing/runs';
import { from, into, KEY, PEOPLE, place, servers } from './loads';

const typesOf = ({ tables }) => tables.E$_OUT.map((error) => `${error.ODI_ROW_ID} ${error.ODI_CONS_TYPE}`);

const COMMON = [
  ['SMALLINT', '-32768', '32767'],
  ['INT', '0', '-2147483648'],
  ['BIGINT', '9007199254740993', '-9223372036854775808'],
  ['DECIMAL(50,25)', '1234567890123456789012345.1234567890123456789012345', '-0.5'],
  ['DECIMAL(6,3)', '1.234', '-12.345'],
  ['DOUBLE PRECISION', '0.1', '-1.7976931348623157e308'],
  ['FLOAT4', '1.5', '3.4e-20'],
  ['VARCHAR(12)', `' a,"b"''; '`, `'Zoë 😀\nx'`],
  ['CHAR(4)', `'007'`, `'NULL'`],
  ['TEXT', String.raw`'\\.'`, `'=1+1'`],
  ['DATE', `'0001-01-01'`, `'9999-12-31'`],
  ['TIME(3)', `'00:00:00'`, `'23:59:59.125'`],
  ['BOOLEAN', 'true', 'false'],
  ['JSON', `'{"a": [1, "x"]}'`, `'null'`],
  ['UUID', `'123e4567-e89b-12d3-a456-426614174000'`, 'NULL'],
];
const TYPES = {
  postgres: [
    ...COMMON,
    ['NUMERIC', `'NaN'`, '1e60'],
    ['MONEY', '1234.5', '-0.01'],
    ['TIMESTAMP', `'2024-03-31 02:30:00.000001'`, `'2024-01-01'`],
    ['TIMESTAMPTZ', `'2024-03-31 02:30:00+05:30'`, `'1999-12-31 23:59:59.5-08'`],
    ['INTERVAL', `'1 year 2 days 03:00:00.5'`, `'-1 month'`],
    ['BYTEA', String.raw`'\x00ff'`, `'0xab'`],
    ['JSONB', `'{"b": 1.10}'`, `'[]'`],
    ['INT[]', `'{1,NULL}'`, `'{}'`],
    ['INET', `'10.0.0.1'`, `'10.0.0.0/8'`],
    ['mood', `'glad'`, `'it''s bad'`],
  ],
  mysql: [
    ...COMMON,
    ['BIGINT UNSIGNED', '18446744073709551615', '0'],
    ['DATETIME(6)', `'2024-03-31 02:30:00.000001'`, `'2024-01-01'`],
    ['TIMESTAMP NULL', `'2024-03-31 02:30:00'`, `'1999-12-31 23:59:59'`],
    ['YEAR', '1901', '2155'],
    ['BIT(9)', '257', '0'],
    ['BLOB', "x'00ff'", `'0xab'`],
    ['VARBINARY(4)', `'ab'`, "x'80'"],
    [`ENUM('glad', 'it''s bad')`, `'glad'`, `'it''s bad'`],
    [`SET('a', 'b')`, `'a,b'`, `'b'`],
  ],
};

describe.each(servers)('%s', (system, server) => {
  test('every ordinary type makes the round trip unchanged', async () => {
    const types = TYPES[system];
    const columns = types.map(([type], i) => `v${i} ${type}`).join();
    const rows = [1, 2, 3].map((row) => `(${row}, ${types.map((values) => values[row] ?? 'NULL').join()})`);
    const { folder, lines } = place(
      server,
      `${system === 'postgres' ? "CREATE TYPE mood AS ENUM ('glad', 'it''s bad');" : ''}
       CREATE TABLE old (id INT PRIMARY KEY, ${columns}); CREATE TABLE people (id INT PRIMARY KEY, ${columns});
       INSERT INTO old VALUES ${rows.join()};`,
    );
    const flow = (mode) => flowOf(from({ table: 'old' }), KEY, into(mode));
    expect((await folder.run(flow('append'), {})).tables.E$_OUT).toEqual([]);
    const cells = types.map((_, i) => (system === 'mysql' ? `HEX(CONCAT(v${i}))` : `v${i}`)).join();
    expect(lines(`SELECT ${cells} FROM people ORDER BY id`)).toEqual(lines(`SELECT ${cells} FROM old ORDER BY id`));
    expect((await folder.run(flow('incremental'), {})).summary.targets.OUT).toMatchObject({
      passed: 3,
      inserted: 0,
      updated: 0,
    });
  });

  test.each<[string, string[], string[], string[]]>([
    ['INT', ['7.0', '+8', '1e3', ' 9 ', '010'], ['7', '8', '1000', '9', '10'], ['7.5', '2147483648', 'x', '1e-1']],
    [
      'DECIMAL(4,2)',
      ['99.99', '-0.010', '.5', '-0'],
      ['99.99', '-0.01', '0.50', '0.00'],
      ['100', '99.995', '1.00000000000000000000001'],
    ],
    ['DECIMAL(4,3)', ['7.5%', '100%'], ['0.075', '1.000'], ['0.05%']],
    ['FLOAT4', ['0.25'], ['0.25'], ['16777217', '1e39']],
    ['VARCHAR(2)', ['😀😀', 'a '], ['😀😀', 'a '], ['abc', 'ab ']],
    ['DATE', ['31/01/2024', '01/02/2024 00:00'], ['2024-01-31', '2024-02-01'], ['30/02/2024', '01/02/2024 08:00']],
    ['TIME(0)', ['8:30', '08:30:01.000'], ['08:30:00', '08:30:01'], ['10', '08:30:01.5', '08:61']],
    ...(system === 'mysql' ? [[`SET('a', 'b')`, ['a,b', 'b'], ['a,b', 'b'], ['3', 'a,c']]] : []),
    ['BOOLEAN', ['Yes', 'FALSE'], system === 'mysql' ? ['1', '0'] : ['t', 'f'], ['maybe']],
  ])('%s takes what it can hold, and nothing is cut or rounded', async (type, good, stored, bad) => {
    const { load, lines } = place(server, `CREATE TABLE people (id INT, v ${type})`);
    const result = await load([into('append')], ['id,v', ...[...good, ...bad].map((value, i) => `${i},"${value}"`)]);
    expect(lines('SELECT v FROM people ORDER BY id')).toEqual(stored);
    expect(result.tables.E$_OUT.map(({ v }) => v)).toEqual(bad);
  });

  test('a number loads exactly, or not at all', async () => {
    const digits = (most) => fc.stringMatching(new RegExp(`^[0-9]{1,${most}}$`));
    const numbers = fc.sample(fc.tuple(digits(9), digits(6), fc.integer({ min: -5, max: 5 })), {
      seed: 19,
      numRuns: 400,
    });
    const { load, lines } = place(server, 'CREATE TABLE people (id INT, v DECIMAL(10,4))');
    await load(
      [into('append')],
      ['id,v', ...numbers.map(([whole, part, power], i) => `${i},${whole}.${part}e${power}`)],
    );
    const expected = numbers.flatMap(([whole, part, power], i) => {
      const [scaled, unit] = [BigInt(whole + part) * 10n ** BigInt(power + 20 - part.length), 10n ** 16n];
      return scaled % unit === 0n && scaled / unit < 10n ** 10n ? `${i},${scaled / unit}` : [];
    });
    expect(expected.length).toBeGreaterThan(40);
    expect(lines('SELECT id, ROUND(v * 10000) FROM people ORDER BY id')).toEqual(expected);
  });

  test('a single floating point is read with all its digits', async () => {
    const values = ['0', '0.1', '-52.370216', '123456.7', '1.0000001', ''];
    const { folder, load } = place(server, 'CREATE TABLE people (id INT PRIMARY KEY, x FLOAT4)');
    await load([into('append')], ['id,x', ...values.map((x, id) => `${id},${x}`)]);
    const { tables } = await folder.run(flowOf(from({ table: 'people' }), { ...OUT, name: 'READ' }), {});
    expect(tables.READ.map(({ x }) => x)).toEqual(values);
  });

  test('each reason names the column, the value and the rule', async () => {
    const { load, lines } = place(
      server,
      `CREATE TABLE teams (team VARCHAR(5) PRIMARY KEY); INSERT INTO teams VALUES ('red');
       CREATE TABLE people (id INT PRIMARY KEY, name VARCHAR(3) NOT NULL, team VARCHAR(5) REFERENCES teams (team), CHECK (id < 9));`,
    );
    const { tables } = await load(
      [into('append')],
      ['id,name,team', '1,Ann,red', '01,Bo,', '2,,', '3,Carl,', '4,Di,blue', '9,Ed,'],
    );
    expect(tables.E$_OUT.map(({ ODI_ERR_MESS }) => ODI_ERR_MESS)).toEqual([
      'id must be unique in people, but id "01" counts there as the key of an earlier row',
      'name must be filled in, but name is empty',
      'name must be a text of at most 3 characters, but name is "Carl"',
      'team must be found in teams (team), but team "blue" is not there',
      'people requires id < 9, but id is "9"',
    ]);
    expect(lines('SELECT "CONS_TYPE", "ERR_COUNT" FROM "SNP_CHECK_TAB" ORDER BY 1')).toEqual([
      'CK,1',
      'CK,1',
      'FK,1',
      'NN,1',
      'PK,1',
    ]);
  });

  test('a row that only a trigger refuses costs only that row', async () => {
    const trigger = {
      postgres: `CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN IF NEW.id % 97 = 0 THEN RAISE 'unlucky'; END IF; RETURN NEW; END $$;
        CREATE TRIGGER t BEFORE INSERT ON people FOR EACH ROW EXECUTE FUNCTION f();`,
      mysql: `\nDELIMITER //\nCREATE TRIGGER t BEFORE INSERT ON people FOR EACH ROW IF NEW.id % 97 = 0 THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'unlucky'; END IF//`,
    }[system];
    const { load, lines } = place(server, PEOPLE + trigger);
    const { tables, summary } = await load(
      [into('append')],
      ['id', ...Array.from({ length: 300 }, (_, i) => String(i + 1))],
    );
    expect(tables.E$_OUT.map(({ id, ODI_ERR_MESS }) => `${id} ${ODI_ERR_MESS}`)).toEqual(
      [97, 194, 291].map((id) => `${id} people must take the row, but it said: unlucky`),
    );
    expect([summary.targets.OUT.inserted, ...lines('SELECT count(*) FROM people')]).toEqual([297, '297']);
  });

  test('in a table that refers to itself, a row may come before its parent', async () => {
    const { load, people } = place(server, 'CREATE TABLE people (id INT PRIMARY KEY, boss INT REFERENCES people (id))');
    const result = await load([into('replace')], ['id,boss', '1,2', '2,3', '3,', '4,9', '5,4']);
    expect([people(), typesOf(result)]).toEqual([
      ['1,2', '2,3', '3,NULL'],
      ['5 FK', '6 FK'],
    ]);
    await load([into('replace')], ['id,boss', '7,']);
    expect(people()).toEqual(['7,NULL']);
  });

  test("keys that collide only by the table's collation go to the error table", async () => {
    const text = {
      postgres: `CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
        CREATE TABLE people (id VARCHAR(9) COLLATE loose PRIMARY KEY, height INT);`,
      mysql: 'CREATE TABLE people (id VARCHAR(9) PRIMARY KEY, height INT);',
    }[system];
    const { load, people } = place(server, `${text} INSERT INTO people VALUES ('ab', 1);`);
    const result = await load([KEY, into('incremental')], ['id,height', 'AB,2', 'e,3', 'é,4']);
    expect([people(), typesOf(result)]).toEqual([
      ['ab,1', 'e,3'],
      ['2 PK', '4 PK'],
    ]);
  });

  test('names stay names, and cells stay values', async () => {
    const { load, lines, folder } = place(server);
    const table = 'My "Odd` table; --';
    const quoted = `"${table.replaceAll('"', '""')}"`;
    const [header, row] = ['id,"a ""b`.c",select,?', String.raw`1,"'); DROP TABLE x; --",\N,\\`];
    await load([KEY, into('incremental', { table })], [header, row, ',=1,,']);
    expect(lines(`SELECT "a ""b\`.c", "select", "?" FROM ${quoted}`)).toEqual([String.raw`'); DROP TABLE x; --,\N,\\`]);
    expect(lines(`SELECT "a ""b\`.c" FROM "E$_${quoted.slice(1)}`)).toEqual(['=1']);
    const { loaded } = await folder.run(
      flowOf(from({ table }), { ...OUT, name: 'OUT', id: 'copy' }),
      {},
      { takeOver: true },
    );
    expect(loaded).toEqual([String.raw`1,'); DROP TABLE x; --,\N,\\`]);
  });

  test.each([
    ['id,colour', PEOPLE, /has no column "colour"/],
    ['height', PEOPLE, /requires "id"/],
    ['id,twice', 'CREATE TABLE people (id INT, twice INT GENERATED ALWAYS AS (id * 2) STORED)', /works out "twice"/],
    ['id', 'CREATE VIEW people AS SELECT 1 AS id', /is a view/],
  ])('%s is refused where no row could load', async (header, statements, message) => {
    await expect(
      place(server, statements).load([into('append')], [header, header.replaceAll(/\w+/g, '1')]),
    ).rejects.toThrow(message);
  });

  test("a source's true numbers are read with their own mark, and a row of NULLs is a row", async () => {
    const { folder } = place(
      server,
      `CREATE TABLE t (v DECIMAL(6,3), note TEXT); INSERT INTO t VALUES (1.234, '2,50'), (NULL, NULL);`,
    );
    const small = { name: 'SMALL', kind: 'range', column: 'v', max: 2 };
    expect((await folder.run(flowOf(from({ table: 't' }), small, OUT), {})).loaded).toEqual(['1.234,2,50', ',']);
    expect((await folder.run(flowOf(from({ table: 't', read: { decimalMark: ',' } }), small, OUT), {})).loaded).toEqual(
      ['1,234,2,50', ','],
    );
    expect((await folder.run(flowOf(from({ query: 'SELECT v FROM t ORDER BY v IS NULL; ' }), OUT), {})).loaded).toEqual(
      ['1.234', ''],
    );
  });
});
