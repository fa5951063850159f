import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { flowProblems } from '../flow/problems';
import { csv, flowHost } from '../testing/runs';
import { exportContract } from './export';
import library from './fixtures/library.odcs.yaml?raw';
import { importContract } from './import';

const { folder } = await flowHost();
const HEAD = 'apiVersion: v3.1.0\nkind: DataContract\n';
const withColumn = (keys) => `${HEAD}schema: [{ name: t, properties: [{ name: v, ${keys} }] }]`;
const typed = (type, options = '') => `logicalType: ${type}, logicalTypeOptions: { ${options} }`;
const rule = (keys) => `quality: [{ ${keys} }]`;
const query = (text, operator = 'mustBe: 0') => rule(`type: sql, query: ${JSON.stringify(text)}, ${operator}`);
const valid = (values, operator = 'mustBe: 0') =>
  rule(`metric: invalidValues, arguments: { validValues: ${values} }, ${operator}`);

async function run(keys, values) {
  const { flow, omissions } = await importContract(withColumn(keys), 'c.yaml');
  expect(omissions).toEqual([]);
  const { tables } = await folder().run(flow, { 't.csv': csv('n,v', ...values.map((value, i) => `${i},"${value}"`)) });
  return tables;
}

test('a contract with two tables runs', async () => {
  const { flow, omissions } = await importContract(library, 'library.odcs.yaml');
  expect([flow.name, flowProblems(flow)]).toEqual(['Town library', []]);
  expect(omissions).toEqual([{ name: 'SHELF_IS_TIDY', reason: 'It is stated in words only.' }]);
  const { tables } = await folder().run(flow, {
    'members.csv': csv('card,age', 'A001,30', 'B002,5', 'c3,40'),
    'loans.csv': csv('card,due,shelf', 'A001,01.03.2026,attic', 'B002,02.01.2026,maps', 'Z999,01.03.2026,maps'),
  });
  const errors = (name) => tables[name].map((row) => `${row.ODI_ROW_ID} ${row.ODI_ERR_TYPE} ${row.ODI_CONS_NAME}`);
  expect(errors('E$_MEMBERS')).toEqual(['3 F RANGE_AGE', '4 F PATTERN_CARD']);
  expect(errors('E$_LOANS')).toEqual(['2 W KNOWN_SHELF', '3 F RANGE_DUE', '4 F FK_CARD']);
});

test.each([
  ['required: true', ['a'], ['', ' ']],
  ['unique: true', ['a', '', ''], ['b', 'b']],
  ['primaryKey: true, required: false', ['a'], ['']],
  ['required: yes, unique: "false"', ['a', 'a'], ['']],
  ['logicalType: integer, primaryKey: true', ['2', '9007199254740992', '9007199254740993'], ['1', '01', '3', '3.0']],
  ['logicalType: string, unique: true', ['1', '01', '1.0'], []],
  [rule('rule: validValues, validValues: [a, b]'), ['a', ''], ['c']],
  [rule('rule: duplicateCount, mustBe: 0'), ['a'], ['b', 'b']],
  [rule('rule: nullCheck'), ['a'], ['']],
  [rule('query: "SELECT COUNT(*) FROM t WHERE v < 0", mustBe: 0'), ['1'], ['-1']],
  [typed('string', 'minLength: 2, maxLength: 3'), ['ab', 'äöü', ''], ['a', 'abcd']],
  [typed('string', String.raw`pattern: '\d'`), ['a1b', 'a\n1'], ['ab']],
  [typed('string', String.raw`pattern: '^\w+$'`), ['a_1'], ['é', 'a\n']],
  [typed('string', `pattern: '^a|b$'`), ['ax', 'xb'], ['xa', 'bx']],
  [typed('number'), ['1.5', ''], ['x']],
  [typed('number', 'exclusiveMinimum: 0, maximum: 1'), ['0.001', '1'], ['0', '1.01', 'x']],
  [typed('number', 'minimum: -1, exclusiveMinimum: true'), ['-0.9'], ['-1']],
  [typed('number', 'multipleOf: 0.1'), ['0.3', '-7'], ['0.35']],
  [typed('integer', 'maximum: 9007199254740993'), ['9007199254740993'], ['9007199254740994', '1.5']],
  [typed('integer', 'format: i8'), ['-128', '127'], ['-129', '128']],
  [typed('boolean'), ['true', 'FALSE'], ['maybe']],
  [
    typed('date'),
    ['2024-02-29', '2024-03-01T08:00:00.250Z', ''],
    ['2023-02-29', '25/03/2024', '01/02/2024', '2024-3-5', '2024/03/05', '5-Mar-2024', '2024-03-05 noon'],
  ],
  [typed('date', 'minimum: 2024-01-01'), ['2024-03-25'], ['2023-12-31', '01/02/2024', '03/04/2024', '2024.03.25']],
  [
    typed('timestamp', 'maximum: 2024-03-01T12:00:00Z'),
    ['2024-03-01T08:00', '2024-03-01 08:00:00', '2024-03-01T22:00:00+10:00', '2024-03-01T08:00:00,5-0330'],
    ['2024-03-01T22:00:01+10:00', '2024-02-30T08:00:00Z', '2024-02-01', '2024-02-01T8:00', '2024-02-01 08:00 PM'],
  ],
  [typed('time'), ['08:30', '23:59:59.5Z'], ['24:30', '8:30', '08:30 PM']],
  [
    typed('timestamp', 'format: yyyy-MM-ddTHH:mm:ssZ, timezone: true, defaultTimezone: Australia/Sydney'),
    ['2024-03-10T14:22:35Z', '2024-03-10T14:22:35+10:00', '2024-03-10T14:22:35-0330'],
    ['2024-03-10T14:22:35', '2024-06-31T14:22:35Z', '2024-03-10T14:22:35z'],
  ],
  [
    typed('timestamp', 'format: yyyy-MM-ddTHH:mm:ss.SSSZ, minimum: 2024-03-10T05:00:00Z'),
    ['2024-03-10T05:00:00.000Z', '2024-03-10T15:00:00.000+10:00', '2024-03-10T04:00:00.000-0100'],
    ['2024-03-10T04:59:59.999Z', '2024-03-10T14:59:00.000+10:00'],
  ],
  [typed('time', 'format: HH:mmX'), ['08:30Z', '08:30+10', '08:30+0530'], ['08:30', '08:30+10:00']],
  [typed('time', `format: "HH:mm'Z'"`), ['08:30Z'], ['08:30+10:00']],
  [typed('date', 'format: yyyyMMdd, exclusiveMaximum: 2024-03-01'), ['20240229'], ['20240301', '2024-02-01']],
  [typed('date', 'format: d/M/yyyy'), ['1/2/2024', '01/02/2024'], ['1/13/2024', '1/2/24']],
  [typed('date', 'format: d MMM yyyy'), ['1 Feb 2024'], ['1 FEB 2024', '1 February 2024']],
  [
    typed('timestamp', `format: "yyyy-MM-dd'T'HH:mmXXX"`),
    ['2024-01-01T23:59Z', '2024-01-01T00:00+01:00'],
    ['2024-01-01T24:00Z'],
  ],
  [typed('time', `format: 'hh:mm a'`), ['01:30 PM'], ['13:30 PM', '01:30 pm']],
  [rule('metric: nullValues, mustBeLessThan: 1'), ['a'], ['']],
  [rule('metric: missingValues, arguments: { missingValues: [null, n/a] }, mustBe: 0'), ['N/A'], ['', 'n/a']],
  [rule('metric: missingValues, arguments: { missingValues: [n/a] }, mustBe: 0'), [''], ['n/a']],
  [valid('[NO, 007, 1.10]'), ['NO', '007', '1.10', ''], ['no', '7', '1.1']],
  [valid('[1, 2.50]'), ['1.0', '2.5'], ['3']],
  [valid('[null]'), [''], ['a']],
  [query('select count(*) as n from db.t x where x.v <= 0 or v >= 5;'), ['1', ''], ['0', '5']],
  [query('SELECT COUNT(1) FROM {object} WHERE {property} NOT IN (1, 2)'), ['1', ''], ['3']],
])('%s passes %j and rejects %j', async (keys, good, bad) => {
  expect((await run(keys, [...good, ...bad])).T.map(({ v }) => v)).toEqual(good);
});

test.each([
  [rule('metric: nullValues, mustBeLessOrEqualTo: 1'), ['', 'a'], ['', '']],
  [rule('metric: nullValues, mustBeLessThan: 50, unit: percent'), ['', 'a', 'a'], ['', 'a']],
  [rule('metric: nullValues, mustBeLessThan: 1, unit: percent'), [], ['']],
  [valid('[a]', 'mustBeLessOrEqualTo: 50, unit: percent'), ['a', 'b'], ['b', 'b', '']],
  [rule('rule: rowCount, mustBeLessThan: 2'), ['a'], ['a', 'b']],
  [rule('metric: rowCount, mustBeBetween: [1, 3]'), ['a', 'b'], ['a']],
  [rule('metric: rowCount, mustNotBeBetween: [1, 3]'), ['a', 'b', 'c'], ['a', 'b']],
  [rule('metric: rowCount, mustBeGreaterThan: 0, mustBeLessThan: 2'), ['a'], ['a', 'b']],
  [`required: true, ${rule('metric: rowCount, mustBe: 2')}`, ['a', ''], ['a']],
  [query('SELECT AVG(v) FROM t WHERE v > 0', 'mustBeGreaterThan: 2'), ['3', '-9'], ['2']],
])('%s holds for the table %j and not for %j', async (keys, good, bad) => {
  const fails = async (values) => (await run(keys, values)).E$_T.some((row) => row.ODI_CONS_TYPE === 'TC');
  expect([await fails(good), await fails(bad)]).toEqual([false, true]);
});

test.each([
  [typed('string', `pattern: '(a)\\1'`), 't.v pattern', /\\1/],
  [typed('string', `pattern: '\\bx'`), 't.v pattern', /\\b/],
  [typed('string', 'format: email'), 't.v format', /no rule/],
  [typed('date', 'format: YYYY-MM-dd'), 't.v format', /week's year/],
  [typed('string', 'timezone: true'), 't.v timezone', /no rule/],
  [typed('int'), 't.v logicalType', /no type int.*integer/],
  [rule('rule: validValues, validValues: [a], mustBe: 100, unit: percent'), 't.v validValues rule 1', /which rows/],
  [rule('id: R, metric: nullValues, mustBe: 5, units: percent'), 'R', /key units/],
  ['requird: true', 't.v requird', /no such key/],
  ['relationships: [{ to: u.id }]', 't.v to u.id', /no column/],
  ['properties: [{ name: w, required: true }]', 't.v.w required', /part of a value/],
  [rule('id: soda1, type: custom, engine: soda'), 'soda1', /soda/],
  [rule('metric: duplicateValues, mustBeLessThan: 9'), 't.v duplicateValues rule 1', /counted/],
  [rule('name: N, metric: nullValues, mustBe: 0, severity: medium'), 'N', /switched off/],
  [query('SELECT COUNT(*) FROM t WHERE v / 2 = 1'), 't.v sql rule 1', /uses \/.*switched off/],
  [query('SELECT COUNT(*) FROM u WHERE v = 1'), 't.v sql rule 1', /another table/],
  [query('SELECT COUNT(*) FROM t, u WHERE v = 1'), 't.v sql rule 1', /one figure/],
  [query('SELECT COUNT(*) FROM t GROUP BY v'), 't.v sql rule 1', /one figure/],
  [query('SELECT v FROM t'), 't.v sql rule 1', /one figure/],
])('%s is listed, and checks nothing', async (keys, name, reason) => {
  const { flow, omissions } = await importContract(withColumn(keys), 'c.yaml');
  expect(omissions).toEqual([{ name, reason: expect.stringMatching(reason) }]);
  expect(flow.nodes.filter(({ enabled }) => enabled !== false).map(({ kind }) => kind)).toEqual(['source', 'target']);
});

test.each([
  [typed('number', 'maximum: 1_000'), /maximum is no number/, 'IS_NUMBER(v)'],
  [typed('number', 'exclusiveMinimum: true'), /exclusiveMinimum is no number/, 'IS_NUMBER(v)'],
  [typed('timestamp', 'minimum: 2024-01-01, defaultTimezone: Asia/Tokyo'), /UTC/, expect.stringMatching(/^IS_DATE/)],
])('%s keeps its type without its bounds', async (keys, reason, where) => {
  const { flow, omissions } = await importContract(withColumn(keys), 'c.yaml');
  expect(omissions).toEqual([{ name: 't.v bounds', reason: expect.stringMatching(reason) }]);
  expect(flow.nodes.slice(1, -1)).toMatchObject([{ where }]);
});

test('a date is told which spelling it misses', async () => {
  expect((await run(typed('time', 'format: HH:mmZ'), ['08:30'])).E$_T).toMatchObject([
    { ODI_ERR_MESS: 'v "08:30" is not a real HH:mmZ date' },
  ]);
  expect((await run(typed('date'), ['25/03/2024'])).E$_T).toMatchObject([
    { ODI_ERR_MESS: 'v "25/03/2024" is not a real date in ISO 8601, such as 2024-12-31' },
  ]);
});

test.each([{ logicalType: 'timestamp' }, { logicalType: 'date', logicalTypeOptions: { minimum: '2024-01-01' } }])(
  '%j is exported as it was imported',
  async (keys) => {
    const { flow } = await importContract(withColumn(JSON.stringify(keys).slice(1, -1)), 'c.yaml');
    const { text, omissions } = await exportContract(flow);
    expect([parse(text).schema[0].properties, omissions]).toEqual([[{ name: 'v', ...keys }], []]);
  },
);

test('a relationship between numbers compares them as numbers', async () => {
  const id = (keys) => `properties: [{ name: id, logicalType: integer, ${keys} }]`;
  const text = `${HEAD}schema: [{ name: p, ${id('required: true')} }, { name: c, ${id('relationships: [{ to: p.id }]')} }]`;
  const { flow } = await importContract(text, 'c.yaml');
  const files = { 'p.csv': csv('id', '3', '007'), 'c.csv': csv('id', '3.0', '7', '4') };
  expect((await folder().run(flow, files)).tables.C.map((row) => row.id)).toEqual(['3.0', '7']);

  const positive = { name: 'R', kind: 'range', from: 'p', column: 'id', min: 5 };
  const nodes = flow.nodes.map((node) =>
    node.references ? { ...node, references: { node: 'R', columns: ['id'] } } : node,
  );
  const { tables } = await folder().run({ ...flow, nodes: [...nodes, positive] }, files);
  expect(tables.E$_C.map((row) => row.ODI_ERR_MESS.split(', but ')[1])).toEqual([
    'id "3.0" was rejected there',
    'id "4" is not there',
  ]);
});

test('a share can be exported again', async () => {
  const { flow } = await importContract(
    withColumn(rule('metric: nullValues, mustBeLessThan: 5, unit: percent')),
    'c.yaml',
  );
  expect((await exportContract(flow)).omissions).toEqual([]);
});

test('aliases and merged keys are followed', async () => {
  const text = `${HEAD}schema: [{ name: t, properties: [&a { name: a, required: true }, { <<: *a, name: b }] }]`;
  expect((await importContract(text, 'c.yaml')).flow.nodes.map(({ name }) => name)).toEqual(['t', 'NN_A', 'NN_B', 'T']);
});

describe('a bad file is refused', () => {
  const doubling = Array.from({ length: 40 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`).join('\n');
  const columns = Array.from({ length: 2000 }, (_, i) => `{ name: c${i}, required: true }`);
  test.each([
    ['empty', '', /not a data contract/],
    ['another version', 'kind: DataContract\napiVersion: v2.2.0', /v2\.2\.0/],
    ['no table', HEAD, /describes no table/],
    ['broken', `${HEAD}schema: [`, /not valid YAML.*line 3/],
    ['two documents', `${HEAD}---\n${HEAD}`, /more than one/],
    ['a repeated key', withColumn('required: true, required: false'), /"required" twice/],
    ['a flag in words', withColumn('required: always'), /t > properties > v > required.*expects true or false/],
    ['columns that are no list', `${HEAD}schema: [{ name: t, properties: { a: 1 } }]`, /t > properties.*a list/],
    ['a pattern in double quotes', withColumn(String.raw`pattern: "\d"`), /single ones \(line 3\)/],
    ['another standard', 'dataContractSpecification: 1.1.0', /another standard/],
    ['too large', `${HEAD}#${'x'.repeat(2e6)}`, /limit is 2 MB/],
    ['too deep', `${HEAD}a: ${'['.repeat(1e6)}`, /64 levels/],
    ['aliases that multiply', `${HEAD}a0: &a0 x\n${doubling}`, /aliases written out/],
    ['too many aliases', `${HEAD}a: &a x\nb: [${'*a,'.repeat(1001)}]`, /1,000 aliases/],
    ['an alias inside itself', `${HEAD}a: &a [*a]`, /alias, \*a/],
    ['too many rules', `${HEAD}schema: [{ name: t, properties: [${columns.join()}] }]`, /2,000 nodes/],
  ])('%s', (_, text, message) => expect(importContract(text, 'c.yaml')).rejects.toThrow(message));
});
