import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { wayOf } from './row-way';

const host = await flowHost();

test('a row is seen by its whole checkpoint, and by nothing after it', async () => {
  const flow = flowOf(
    IN,
    { name: 'LOW', kind: 'range', column: 'a', max: 5 },
    { name: 'OFF', kind: 'range', column: 'a', max: 0, enabled: false },
    { name: 'WARN', kind: 'not-null', columns: ['b'], severity: 'warn' },
    { name: 'KEEP', kind: 'filter', where: 'a <> 1' },
    OUT,
  );
  const { counts, tables } = await host.run(flow, csv('a,b', '9,x', '1,', '1,2,3'));
  const outcomes = (row: string) => {
    const errors = (tables.E$_OUT ?? [])
      .filter((error) => error.ODI_ROW_ID === row)
      .map((error) => ({ node: `${error.ODI_CONS_NAME}`, type: `${error.ODI_ERR_TYPE}`, message: '' }));
    return wayOf(flow, 'OUT', counts, errors).map(({ outcome }) => outcome);
  };
  expect(outcomes('2')).toEqual(['passed', 'rejected', 'skipped', 'passed', 'unreached', 'unreached']);
  expect(outcomes('3')).toEqual(['passed', 'passed', 'skipped', 'warned', 'untold', 'untold']);
  expect(outcomes('4')).toEqual(['rejected', ...Array<string>(5).fill('unreached')]);
});
