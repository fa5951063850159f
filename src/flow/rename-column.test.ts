import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExpression } from '../expression/parse';
import { columnsIn } from '../expression/tree';
import { checkedFlow } from './flow-file';
import { renameColumn } from './rename-column';

const source = { name: 'people', kind: 'source', file: 'people.csv' };

async function renamed(nodes, from = 'height', to = 'Height cm') {
  const flow = checkedFlow({ version: 1, nodes }, 'flow.json');
  return checkedFlow(await renameColumn(flow, 'people', from, to), 'flow.json').nodes;
}

const conditionAfter = async (where, from, to) =>
  (await renamed([source, { name: 'C', kind: 'condition', from: 'people', where }], from, to))[1].where;

test('a target that adds to loaded rows keeps the earlier names, through one rename after another', async () => {
  const targets = ['incremental', 'replace'].map((mode) => ({
    name: mode,
    kind: 'target',
    from: 'people',
    mode,
    updateKey: ['id'],
  }));
  const known = new Map([['people', ['No', 'cm', 'extra']], ...targets.map(({ name }) => [name, ['ID', 'height']])]);
  const flow = checkedFlow({ version: 1, nodes: [source, ...targets] }, 'flow.json');
  const once = await renameColumn(flow, 'people', 'height', 'cm', known);
  const [, incremental, replace] = (await renameColumn(once, 'people', 'id', 'No', known)).nodes;
  expect(incremental).toMatchObject({
    updateKey: ['id'],
    columns: [{ name: 'ID', from: 'No' }, { name: 'height', from: 'cm' }, { name: 'extra' }],
  });
  expect(replace).toEqual({ ...flow.nodes[2], updateKey: ['No'] });
});

test('renames the column in lists, conditions, messages and types', async () => {
  const rule = { from: 'people', message: 'height: ${HEIGHT}, ${id}', onlyWhen: 'height > 0' };
  const ruleAfter = { message: 'height: ${Height cm}, ${id}', onlyWhen: '"Height cm" > 0' };
  expect(
    await renamed([
      { ...source, types: { HEIGHT: 'number', id: 'text' } },
      { ...rule, name: 'A', kind: 'not-null', columns: ['id', 'Height'] },
      { ...rule, name: 'B', kind: 'one-of', column: 'height', values: ['height'] },
      { ...rule, name: 'C', kind: 'condition', rejectWhere: 'height > 200' },
      { name: 'T', kind: 'target', from: 'A', updateKey: ['height'] },
    ]),
  ).toMatchObject([
    { types: { 'Height cm': 'number', id: 'text' } },
    { ...ruleAfter, columns: ['id', 'Height cm'] },
    { ...ruleAfter, column: 'Height cm', values: ['height'] },
    { ...ruleAfter, rejectWhere: '"Height cm" > 200' },
    { updateKey: ['Height cm'] },
  ]);
});

test.each([
  ["é ≥ 1 AND p.HEIGHT <> 'height' -- height", 'height', "é ≥ 1 AND tall <> 'height' -- height"],
  ['"height" + max_height > height', 'height', 'tall + max_height > tall'],
  ['LENGTH(length) > 1', 'length', 'LENGTH(tall) > 1'],
  ["date > DATE '2020-01-01'", 'date', "tall > DATE '2020-01-01'"],
  ['EXTRACT(YEAR FROM born) = year', 'year', 'EXTRACT(YEAR FROM born) = tall'],
  ['height <', 'height', 'height <'],
])('in %s, only the uses of the column change', async (where, from, expected) => {
  expect(await conditionAfter(where, from, 'tall')).toBe(expected);
});

test('a condition names the new column, however that is spelt', async () => {
  const names = fc.oneof(
    fc.constantFrom('order', 'date', 'null', '1st'),
    fc.string({ minLength: 1 }).filter((name) => /^\S(.*\S)?$/.test(name)),
  );
  await fc.assert(
    fc.asyncProperty(names, async (name) => {
      const where = await conditionAfter('height > 1 OR height IS NULL', 'height', name);
      expect(columnsIn(await parseExpression(where))).toEqual([name]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("another source's nodes change only where they reference this one", async () => {
  const key = { kind: 'foreign-key', from: 'other', columns: ['height'] };
  const references = (node) => ({ node, columns: ['height'] });
  const nodes = await renamed([
    source,
    { name: 'other', kind: 'source', file: 'other.csv' },
    { name: 'T', kind: 'target', from: 'people', columns: [{ name: 'height' }], updateKey: ['height'] },
    { ...key, name: 'A', references: references('people') },
    { ...key, name: 'B', references: references('other') },
    { ...key, name: 'C', references: references('T') },
  ]);
  expect(nodes.slice(2)).toMatchObject([
    { columns: [{ name: 'height', from: 'Height cm' }], updateKey: ['height'] },
    { columns: ['height'], references: { columns: ['Height cm'] } },
    { columns: ['height'], references: { columns: ['height'] } },
    { columns: ['height'], references: { columns: ['height'] } },
  ]);
});

test('follows a column that is overwritten, but not one of that name that is made from others', async () => {
  const nodes = await renamed([
    source,
    { name: 'TRIMMED', kind: 'derive', from: 'people', column: 'height', value: 'TRIM(height)' },
    { name: 'A', kind: 'range', from: 'TRIMMED', column: 'height' },
    { name: 'MADE', kind: 'derive', from: 'people', column: 'height', value: 'inches * 2.54' },
    { name: 'B', kind: 'range', from: 'MADE', column: 'height' },
  ]);
  expect(nodes.slice(1).map(({ column }) => column)).toEqual(['Height cm', 'Height cm', 'height', 'height']);
});

const notNullAfter = (from) => ({ name: 'N', kind: 'not-null', from, columns: ['height'] });

test('follows the column through corrections, services and calls', async () => {
  const steps = (name) => [
    {
      name: 'F',
      kind: 'correction',
      from: 'people',
      changes: [{ column: name, was: 'height', to: '1', row: { [name]: '2', id: '3' } }],
    },
    {
      name: 'S',
      kind: 'dq-service',
      from: 'F',
      service: 'cleanse_number',
      inputs: { in_number: name },
      outputs: { out_number: name, tag_value: 'tag' },
    },
    {
      name: 'G',
      kind: 'govern-call',
      from: 'S',
      path: `/height/\${${name}}/\${id}`,
      parameters: [{ in: 'query', name: 'height', value: `\${field:${name}}` }],
      passThrough: ['id', name],
    },
    { name: 'N', kind: 'not-null', from: 'G', columns: [name] },
  ];
  expect(await renamed([source, ...steps('height')])).toEqual([source, ...steps('Height cm')]);
});

test('a service or a call that makes a column of the old name keeps it', async () => {
  const service = {
    name: 'S',
    kind: 'dq-service',
    from: 'people',
    service: 'cleanse_number',
    inputs: { in_number: 'size' },
    outputs: { out_number: 'height' },
  };
  expect(await renamed([source, service, notNullAfter('S')])).toEqual([source, service, notNullAfter('S')]);
  const call = {
    name: 'G',
    kind: 'govern-call',
    from: 'people',
    path: '/${height}',
    passThrough: [],
    bodyField: 'height',
  };
  expect(await renamed([source, call, notNullAfter('G')])).toEqual([
    source,
    { ...call, path: '/${Height cm}' },
    notNullAfter('G'),
  ]);
});

test.each([
  ['date', 'day', 'people', '/${date}/${field:day}/${rule}'],
  ['rule', 'year', 'people', '/${date}/${field:date}/${field:year}'],
  ['rule', 'law', 'T', '/${date}/${field:date}/${rule}'],
])("renaming %s to %s leaves the system's names to a call after %s", async (from, to, input, path) => {
  const call = { name: 'G', kind: 'govern-call', from: input, path: '/${date}/${field:date}/${rule}' };
  expect((await renamed([source, { name: 'T', kind: 'target', from: 'people' }, call], from, to))[2].path).toBe(path);
});

test('a column goes on from a combine under the name that it had', async () => {
  const rule = { name: 'R', kind: 'range', from: 'ALL', column: 'height', max: 2 };
  const nodesWith = (renames) => [
    source,
    { name: 'erp', kind: 'source', file: 'erp.csv' },
    { name: 'ALL', kind: 'combine', from: ['people', 'erp'], renames },
    rule,
  ];
  const [, , combine, after] = await renamed(nodesWith(undefined));
  expect([combine.renames, after]).toEqual([[{ from: 'people', column: 'Height cm', to: 'height' }], rule]);
  const theirs = { from: 'erp', column: 'height', to: 'cm' };
  const [, , again] = await renamed(nodesWith([theirs, { from: 'people', column: 'height', to: 'cm' }]));
  expect(again.renames).toEqual([theirs, { from: 'people', column: 'Height cm', to: 'cm' }]);
});

test('a lookup and a reconciliation follow the column on the side that has it', async () => {
  const by = (from, node) => ({ from, columns: ['id'], references: { node, columns: ['id'] } });
  const compare = [{ column: 'height' }];
  const bring = [
    { name: 'height', from: 'height' },
    { name: 'most', total: 'MAX(height)' },
  ];
  const [, , lookup, theirs, ours] = await renamed([
    source,
    { name: 'old', kind: 'source', file: 'old.csv' },
    { name: 'L', kind: 'lookup', ...by('old', 'people'), bring },
    { name: 'A', kind: 'reconcile', ...by('old', 'people'), compare },
    { name: 'B', kind: 'reconcile', ...by('people', 'old'), compare },
  ]);
  expect([lookup.bring, theirs.compare, ours.compare]).toEqual([
    [
      { name: 'height', from: 'Height cm' },
      { name: 'most', total: 'MAX("Height cm")' },
    ],
    [{ column: 'height', with: 'Height cm' }],
    [{ column: 'Height cm', with: 'height' }],
  ]);
});
