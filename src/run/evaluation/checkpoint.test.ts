import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';

const { folder, run } = await flowHost();

const PLAIN = ['1', '5', '5.0', '-2.5', '120', '', ' ', 'n/a'];
const ODD = ['+5', '5e0', ' 7', 'tall', '5.0000000000000001', '"1,200.5"'];

const RULES = [
  { kind: 'condition', where: 'x <> 5' },
  { kind: 'condition', rejectWhere: 'x > 100' },
  { kind: 'condition', where: 'x BETWEEN 0 AND 5', unknown: 'reject' },
  { kind: 'condition', rejectWhere: 'x = 1', unknown: 'reject', message: '${x} is one' },
  { kind: 'range', column: 'x', min: 2, max: 6 },
];

const foundBy = ({ tables, counts }, name) => ({
  errors: tables.E$_OUT.filter((error) => error.ODI_CONS_NAME === name).map((error) => [error.id, error.ODI_ERR_MESS]),
  unknown: counts[name].unknown,
});

test.each([
  ['plain numbers', PLAIN, undefined],
  ['plain numbers, but for a row that they spare', PLAIN, "id <> '2'"],
  ['numbers in any spelling', [...PLAIN, ...ODD], undefined],
])('rules that share a column each find what they would alone: %s', async (_, cells, onlyWhen) => {
  const source = { ...IN, read: { nullMarkers: ['n/a'] } };
  const file = csv('id,x', ...cells.map((cell, i) => `${i},${cell}`));
  const rules = RULES.map((rule, i) => ({ ...rule, name: `R${i}`, onlyWhen }));
  // Only from the third rule on is the column converted for all.
  const first = [0, 1].map((i) => ({ ...rules[0], name: `FIRST${i}` }));
  const together = await run(flowOf(source, ...first, ...rules, OUT), file);
  for (const rule of rules) {
    const alone = foundBy(await run(flowOf(source, rule, OUT), file), rule.name);
    expect(alone.errors).not.toEqual([]);
    expect(foundBy(together, rule.name)).toEqual(alone);
  }
});

test('rules that share a converted column each find what they find alone', async () => {
  const cells = [
    '5',
    '5.0',
    ' 7 ',
    '',
    'tall',
    '-0',
    '1e1',
    '10.0000000000000001',
    '"1,200.5"',
    '99999999999999999999999',
    '10',
  ];
  const files = { 'in.csv': csv('id,size', ...cells.map((cell, i) => `${i},${cell}`)) };
  const rules = [
    { kind: 'range', column: 'size', min: -1 },
    { kind: 'range', column: 'size', max: 2000 },
    { kind: 'range', column: 'size', min: 1, max: 10 },
    { kind: 'condition', where: 'size <> 5' },
    { kind: 'condition', where: 'size = 10' },
    { kind: 'condition', where: 'size > 6', onlyWhen: 'id > 2' },
    { kind: 'condition', where: 'size >= 7', severity: 'warn' },
  ].map((rule, i) => ({ name: `R${i}`, ...rule }));
  const errorsOf = async (...nodes) =>
    (await folder().run(flowOf(IN, ...nodes, OUT), files)).tables.E$_OUT.map(
      (error) => `${error.ODI_CONS_NAME} ${error.ODI_ROW_ID} ${error.ODI_ERR_MESS}`,
    );
  const alone = [];
  for (const rule of rules) alone.push(...(await errorsOf(rule)));
  expect(alone.filter((error) => error.startsWith('R3')).map((error) => error.split(' ')[1])).toEqual(['2', '3', '6']);
  expect((await errorsOf(...rules)).toSorted()).toEqual(alone.toSorted());
});
