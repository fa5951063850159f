import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';

const { run } = await flowHost();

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
