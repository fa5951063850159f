import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';

const { folder } = await flowHost();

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
