import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { RULES, anyRules, anyRows, LANDS, LANDS_FILE } from '../testing/contracts';
import { flowHost, flowOf, IN, OUT } from '../testing/runs';
import { exportContract } from './export';
import { importContract } from './import';

const { folder } = await flowHost();
const imported = (text) => importContract(text, 'c.yaml');
const exported = (...nodes) => exportContract(flowOf(IN, ...nodes, OUT));
const tableOf = async (...nodes) => parse((await exported(...nodes)).text, { version: '1.1' }).schema[0];

async function results(flow, rows) {
  const { tables } = await folder().run(flow, { 'in.csv': rows, 'lands.csv': LANDS_FILE });
  return { loaded: tables.OUT, errors: tables.E$_OUT.map((row) => ({ ...row, ODI_CHECK_DATE: '', ODI_PK: '' })) };
}

test('export followed by import gives the same tables', { timeout: 120_000 }, async () => {
  const sameTables = fc.asyncProperty(anyRules(true), anyRows, async (rules, rows) => {
    const flow = flowOf(...LANDS, IN, ...rules, OUT);
    const back = await imported((await exportContract(flow)).text);
    expect(back.omissions).toEqual([]);
    expect(await results(back.flow, rows)).toEqual(await results(flow, rows));
  });
  await fc.assert(sameTables, { seed: 9, numRuns: 25 });
});

test('an untouched export opens as the very flow that it was made from', { timeout: 120_000 }, async () => {
  const sameFlow = fc.asyncProperty(anyRules(true), async (rules) => {
    const flow = flowOf(...LANDS, IN, ...rules, OUT);
    expect(await imported((await exportContract(flow)).text)).toEqual({ flow, omissions: [] });
  });
  await fc.assert(sameFlow, { seed: 1, numRuns: 300 });
});

test("the standard's part alone fails the same rows as the rules that it states", { timeout: 120_000 }, async () => {
  const verdicts = ({ loaded, errors }) => [loaded, new Set(errors.map((row) => row.ODI_ROW_ID + row.ODI_ERR_TYPE))];
  const sameVerdicts = fc.asyncProperty(anyRules(false), anyRows, async (rules, rows) => {
    const { text, omissions } = await exportContract(flowOf(...LANDS, IN, ...rules, OUT));
    const stated = rules.filter((rule) => !omissions.some(({ name }) => name === rule.name));
    if (omissions.some(({ name }) => name === 'Other spellings of OUT.due day'))
      stated.push({ name: 'ISO', kind: 'date-format', column: 'due day', format: 'YYYY-MM-DD' });
    const back = await imported(stringify({ ...parse(text), customProperties: undefined }));
    expect(back.omissions).toEqual([]);
    expect(verdicts(await results(back.flow, rows))).toEqual(
      verdicts(await results(flowOf(...LANDS, IN, ...stated, OUT), rows)),
    );
  });
  const examples = RULES.map((rule) => [[{ name: 'R', ...rule }], fc.sample(anyRows, { seed: 3, numRuns: 1 })[0]]);
  await fc.assert(sameVerdicts, { seed: 10, numRuns: examples.length + 40, examples });
});

test("rules are written in the standard's own words, which a reader of YAML 1.1 gets right", async () => {
  const table = await tableOf(
    { name: 'SOME', kind: 'table-check', where: 'COUNT(*) >= 3' },
    { name: 'PK', kind: 'unique-key', columns: ['id'], primary: true },
    { name: 'ZIP', kind: 'pattern', column: 'ID', pattern: String.raw`\d{5}|x` },
    { name: 'DAY', kind: 'date-format', column: 'day', format: 'FMDD.MM.YYYY' },
    { name: 'NEW', kind: 'range', column: 'day', min: '2020-01-01' },
    { name: 'LAND', kind: 'one-of', column: 'land', values: ['NO', 7], severity: 'warn' },
    { name: 'BIG', kind: 'condition', where: 'x.order > 1', onlyWhen: "land = 'NO'" },
  );
  const query = `SELECT COUNT(CASE WHEN NOT ("order" > 1) THEN 1 END) FROM {object} WHERE "land" = 'NO'`;
  const list = { name: 'LAND', metric: 'invalidValues', arguments: { validValues: ['NO', '7', null] }, mustBe: 0 };
  expect(table).toEqual({
    name: 'OUT',
    physicalType: 'file',
    physicalName: 'in.csv',
    properties: [
      {
        name: 'id',
        primaryKey: true,
        primaryKeyPosition: 1,
        logicalType: 'string',
        logicalTypeOptions: { pattern: String.raw`^(\d{5}|x)$` },
      },
      { name: 'day', logicalType: 'date', logicalTypeOptions: { format: 'd.M.yyyy', minimum: '2020-01-01' } },
      { name: 'land', quality: [{ ...list, severity: 'warning' }] },
      { name: 'order' },
    ],
    quality: [
      { name: 'SOME', metric: 'rowCount', mustBeGreaterOrEqualTo: 3, severity: 'error' },
      { name: 'BIG', type: 'sql', query, mustBe: 0, severity: 'error' },
    ],
  });
});

const FILLED = { name: 'R', kind: 'not-null', columns: ['a'] };

test.each([
  [/switched off/, { ...FILLED, enabled: false }],
  [/before they are loaded/, { ...FILLED, flow: false }],
  [/letter case/, { name: 'R', kind: 'unique-key', columns: ['a'], ignoreCase: true }],
  [/all languages/, { name: 'R', kind: 'pattern', column: 'a', pattern: '\\w+' }],
  [/no equal of its RR/, { name: 'R', kind: 'date-format', column: 'a', format: 'DD/MM/RR' }],
  [/any letter case/, { name: 'R', kind: 'date-format', column: 'a', format: 'DD-MON-YYYY' }],
  [/uses NVL/, { name: 'R', kind: 'condition', where: 'NVL(a, 0) > 1' }],
  [/empty text/, { name: 'R', kind: 'condition', where: "a <> ''" }],
  [/as text in one place/, { name: 'R', kind: 'condition', where: "a = 'n/a' OR a < 9" }],
  [/F lets through/, { name: 'F', kind: 'filter', where: 'b > 1' }, FILLED],
  [/as D writes it/, { name: 'D', kind: 'derive', column: 'A', value: 'b' }, FILLED],
  [/get past N/, { ...FILLED, name: 'N' }, { name: 'R', kind: 'table-check', where: 'COUNT(*) > 1' }],
])('a rule that would change its meaning is named, and kept for Sluice: %s', async (reason, ...nodes) => {
  const { text, omissions } = await exported(...nodes);
  expect(omissions.at(-1)).toEqual({ name: 'R', reason: expect.stringMatching(reason), isKept: true });
  expect(parse(text).description.limitations).toContain('\nR: ');
  expect(await imported(text)).toEqual({ flow: flowOf(IN, ...nodes, OUT), omissions: [] });
});

test('settings that change a verdict are named too', async () => {
  const { omissions } = await exportContract(
    flowOf({ ...IN, read: { nullMarkers: ['NA'] } }, FILLED, { ...OUT, maxErrors: 0 }),
  );
  expect(omissions.map(({ name, reason }) => `${name}: ${reason}`)).toEqual([
    expect.stringMatching(/^IN: .*"NA"/),
    expect.stringMatching(/^OUT: .*limit/),
  ]);
});

test('a rule that is added to a contract is named if the kept flow would not check it', async () => {
  const contract = parse((await exportContract(flowOf(IN, { ...OUT, flowControl: false }))).text);
  contract.schema[0].properties = [{ name: 'a', required: true }];
  expect((await imported(stringify(contract))).omissions).toEqual([
    { name: 'OUT.a required', reason: expect.stringContaining('flow control') },
  ]);
});

test('a key finds its table where two names differ only in case', async () => {
  const key = { name: 'FK', kind: 'foreign-key', columns: ['a'], references: { node: 'OUT', columns: ['a'] } };
  const flow = flowOf({ ...IN, name: 'out', file: 'other.csv' }, IN, OUT, { ...IN, name: 'child' }, key, {
    name: 'CHILD',
    kind: 'target',
  });
  const back = await imported(stringify({ ...parse((await exportContract(flow)).text), customProperties: undefined }));
  const { references } = back.flow.nodes.find(({ kind }) => kind === 'foreign-key');
  expect(back.flow.nodes.find(({ name }) => name === references.node).file).toBe('in.csv');
});

test('corrections and calls stay out of a contract, with the rules that need them', async () => {
  const { text, omissions } = await exported(
    { name: 'FIX', kind: 'correction', changes: [{ column: 'a', was: 'private value', to: 'x' }] },
    { name: 'CALL', kind: 'govern-call', method: 'GET', path: '/x', apiSecret: 'private key', statusField: 'status' },
    { name: 'STATUS', kind: 'not-null', columns: ['status'] },
    FILLED,
  );
  expect(omissions.map(({ name, isKept }) => [name, isKept])).toEqual([
    ['FIX', false],
    ['CALL', false],
    ['STATUS', false],
  ]);
  expect(text).not.toContain('private');
  const { flow } = await imported(text);
  expect(flow.nodes.map(({ name }) => name)).toEqual(['IN', 'FIX', 'R', 'OUT']);
});

test('an edit of the contract beats the flow that it keeps', async () => {
  const contract = parse(
    (await exported({ ...FILLED, message: 'Fill it in' }, { name: 'TALL', kind: 'range', column: 'b', max: 200 })).text,
  );
  contract.schema[0].properties[1].logicalTypeOptions.maximum = 250;
  const { flow, omissions, edits } = await imported(stringify(contract));
  expect(flow).toEqual(
    flowOf(IN, { ...FILLED, message: 'Fill it in' }, { name: 'RANGE_B', kind: 'range', column: 'b', max: 250 }, OUT),
  );
  expect(omissions).toEqual([]);
  expect(edits).toEqual({
    dropped: [{ name: 'TALL', reason: expect.stringContaining('200') }],
    added: [{ name: 'RANGE_B', reason: expect.stringContaining('250') }],
  });

  contract.schema[0].properties[1].logicalTypeOptions.maximum = 'tall';
  const spoilt = await imported(stringify(contract));
  expect([spoilt.omissions, spoilt.edits.added]).toMatchObject([[{ name: 'OUT.b bounds' }], [{ name: 'TYPE_B' }]]);
});

test('a range of days says that its contract takes only ISO dates, and comes back reading all', async () => {
  const range = { name: 'NEW', kind: 'range', column: 'day', min: '2020-01-01' };
  const { text, omissions } = await exported(range);
  expect(omissions).toEqual([{ name: 'Other spellings of OUT.day', reason: expect.any(String), isKept: true }]);
  expect(await imported(text)).toEqual({ flow: flowOf(IN, range, OUT), omissions: [] });
  const format = { name: 'DAY', kind: 'date-format', column: 'day', format: 'DD/MM/YYYY' };
  expect((await exported(range, format)).omissions).toEqual([]);
});

test('a contract cannot bring a call in', async () => {
  const contract = parse((await exported(FILLED)).text);
  contract.customProperties[0].value.nodes.push({
    name: 'CALL',
    kind: 'govern-call',
    from: 'IN',
    method: 'GET',
    path: '/x',
  });
  const { flow, omissions } = await imported(stringify(contract));
  expect([flow.nodes.map(({ kind }) => kind), omissions[0].name]).toEqual([
    ['source', 'not-null', 'target'],
    'sluiceFlow',
  ]);
});

test('tables that are combined are each described as delivered, and an added rule goes before the combine', async () => {
  const flow = flowOf(
    { name: 'erp', kind: 'source', file: 'erp.csv' },
    IN,
    { name: 'NN', kind: 'not-null', columns: ['id'] },
    { name: 'ALL', kind: 'combine', from: ['NN', 'erp'], renames: [{ from: 'erp', column: 'no', to: 'id' }] },
    { name: 'PK', kind: 'unique-key', columns: ['id'] },
    OUT,
  );
  const { text, omissions } = await exportContract(flow);
  const contract = parse(text);
  expect(contract.schema.map(({ name, properties }) => [name, properties])).toEqual([
    ['erp', []],
    ['IN', [{ name: 'id', required: true }]],
  ]);
  expect(omissions.map(({ name }) => name)).toEqual(['ALL', 'PK', 'OUT']);
  expect(await imported(text)).toEqual({ flow, omissions: [] });
  contract.schema[0].properties = [{ name: 'no', required: true }];
  const edited = (await imported(stringify(contract))).flow;
  const { tables } = await folder().run(edited, { 'in.csv': 'id,v\n1,a\n', 'erp.csv': 'no,v\n2,b\n,c\n' });
  expect(tables.OUT.map(({ id }) => id)).toEqual(['1', '2']);
});

test("a target's column from nothing is not in the schema, and comes back with an import", async () => {
  const columns = [
    { name: 'no', from: 'id' },
    { name: 'Phone', from: '' },
  ];
  const { text } = await exportContract(
    flowOf(IN, { name: 'NN', kind: 'not-null', columns: ['id'] }, { ...OUT, columns }),
  );
  expect(parse(text).schema[0].properties).toEqual([{ name: 'id', required: true }]);
  expect((await imported(text)).flow.nodes.at(-1).columns).toEqual(columns);
});
