import { expect, test } from 'vitest';
import { cellsOf, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { evaluateFlow } from '../outcome';

const host = await flowHost();
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

const [ROWS, DAMAGED] = [9000, 5000];
const GAPS = times(8, (i) => `gap${i}`);
const SHOWN = ['ODI_ROW_ID', 'ODI_ERR_TYPE', 'id', 'ODI_CONS_NAME'];

// Even rows fail eight times and odd rows pass, so the errors fill several slices.
const numbers = times(ROWS, (i) => i + 2);
const lineOf = (n) => `${n},${GAPS.map(() => (n % 2 ? 'x' : '')).join()}${','.repeat(n === DAMAGED ? 191 : 190)}y`;
const content = [['id', ...GAPS, ...times(190, (i) => `more${i}`)].join(), ...numbers.map(lineOf)].join('\n');

const FILLED = { name: 'FILLED', kind: 'not-null', columns: GAPS };
const flowErrors = numbers.flatMap((n) =>
  n === DAMAGED ? `${n} F  IN` : n % 2 ? [] : GAPS.map(() => `${n} F ${n} FILLED`),
);

function errorsOf(flow, options = {}) {
  return host.jobRunner.job('run', options, async (job) => {
    const { outputs } = await evaluateFlow(flow, host.filesOf({ 'in.csv': content }), 1, job);
    const { table } = outputs.find(({ role }) => role === 'errors');
    const errors = await cellsOf({ ...table, columns: table.columns.filter(({ name }) => SHOWN.includes(name)) }, job);
    expect(job.trace.steps.flatMap(({ statements }) => statements).join('\n')).toContain('INSERT INTO');
    return errors.map((error) => Object.values(error).join(' '));
  });
}

test('errors that are listed in slices keep their order and their cells', async () => {
  expect(await errorsOf(flowOf(IN, FILLED, OUT))).toEqual(flowErrors);
});

test('a table check comes before all slices, and static errors after them', async () => {
  const flow = flowOf(
    IN,
    { name: 'SIZE', kind: 'table-check', where: 'COUNT(*) < 5', severity: 'warn' },
    FILLED,
    { name: 'LATE', kind: 'condition', where: 'id > 5', flow: false },
    { ...OUT, staticControl: true },
  );
  expect(await errorsOf(flow, {})).toEqual([' W  SIZE', ...flowErrors, '2 S 3 LATE', '3 S 5 LATE']);
});
