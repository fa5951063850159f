import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { LANDS, RULES } from '../testing/contracts';
import { flowOf, IN, OUT } from '../testing/runs';
import { exportContract } from './export';
import { importContract } from './import';

const ABOUT = { owner: 'HR', dimension: 'Accuracy', description: 'Payroll needs it' };
const FILLED = { name: 'FILLED', kind: 'not-null', columns: ['id'] };

const contractOf = async (...nodes) => parse((await exportContract(flowOf(...LANDS, IN, ...nodes, OUT))).text);
const imported = (contract) => importContract(stringify(contract), 'c.yaml');
const tableIn = (contract) => contract.schema.find(({ name }) => name === 'OUT');

test("each rule's owner, dimension and description come back from the standard's part alone", async () => {
  for (const rule of RULES) {
    const flow = flowOf(...LANDS, IN, { name: 'R', ...rule, ...ABOUT }, OUT);
    const { text, omissions } = await exportContract(flow);
    expect(await importContract(text, 'c.yaml')).toEqual({ flow, omissions: [] });
    const back = await imported({ ...parse(text), customProperties: undefined });
    expect(back.omissions).toEqual([]);
    const owned = back.flow.nodes.filter(({ owner }) => owner);
    expect(owned.length > 0, JSON.stringify(rule)).toBe(!omissions.some(({ name }) => name === 'R'));
    for (const node of owned) expect(node).toMatchObject(ABOUT);
  }
});

test("they are in the standard's keys, and a flag stays a flag", async () => {
  const list = { name: 'LIST', kind: 'one-of', column: 'land', values: ['NO'], owner: 'Sales' };
  const contract = await contractOf({ ...FILLED, description: 'Payroll needs it', dimension: 'Integrity' }, list);
  const [id, land] = tableIn(contract).properties;
  const customProperties = [
    { property: 'describes', value: 'required' },
    { property: 'dimension', value: 'Integrity' },
  ];
  expect(id).toEqual({
    name: 'id',
    required: true,
    quality: [{ name: 'FILLED', type: 'text', description: 'Payroll needs it', customProperties }],
  });
  expect(land.quality).toMatchObject([
    { metric: 'invalidValues', dimension: 'conformity', customProperties: [{ property: 'owner', value: 'Sales' }] },
  ]);
  const { flow } = await imported({ ...contract, customProperties: undefined });
  expect(flow.nodes.flatMap(({ dimension }) => dimension ?? [])).toEqual(['Integrity', 'Validity']);
});

test('an edit of them in the contract wins, and the rule keeps all else', async () => {
  const contract = await contractOf({ ...FILLED, ...ABOUT, message: 'No id' });
  Object.assign(tableIn(contract).properties[0].quality[0], { dimension: 'coverage', description: undefined });
  const { flow, edits } = await imported(contract);
  expect(edits).toBeUndefined();
  expect(flow.nodes.at(-2)).toEqual({ ...FILLED, from: 'IN', message: 'No id', owner: 'HR', dimension: 'Coverage' });
});

test('a rule goes without its exceptions, and a target without its remarks', async () => {
  const accepted = [{ row: { name: 'secret' }, reason: 'Known' }];
  const remarks = [{ error: 'A1', comment: 'secret' }];
  const { text, omissions } = await exportContract(flowOf(IN, { ...FILLED, accepted }, { ...OUT, remarks }));
  expect(text).not.toContain('secret');
  expect(omissions).toMatchObject([
    { name: 'Exceptions of FILLED', isKept: false },
    { name: 'Remarks of OUT', isKept: false },
  ]);
  expect(tableIn(parse(text)).properties).toEqual([{ name: 'id', required: true }]);
  expect((await importContract(text, 'c.yaml')).flow).toEqual(flowOf(IN, FILLED, OUT));
});

test('a valid value is listed as not stated, and comes back', async () => {
  const flow = flowOf(IN, { name: 'IBAN', kind: 'verify', service: 'cleanse_iban', inputs: { in_iban: 'iban' } }, OUT);
  const { text } = await exportContract(flow);
  expect(parse(text).description.limitations).toMatch(/^Not stated here:\nIBAN: It asks a built-in service/);
  expect((await importContract(text, 'c.yaml')).flow).toEqual(flow);
});
