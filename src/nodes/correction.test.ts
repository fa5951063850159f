import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../testing/runs';

const { run } = await flowHost();
const fix = (...changes) => ({ name: 'FIX', kind: 'correction', changes });

test('every change sees the row as it came; one for a row beats a general one, and then the first wins', async () => {
  const cell = fc.constantFrom('', 'a', 'b', ' a');
  const row = fc.dictionary(fc.constantFrom('x', 'y'), cell, { minKeys: 1 });
  const change = fc.record(
    { column: fc.constantFrom('x', 'y'), was: cell, to: cell, row },
    { requiredKeys: ['column', 'was', 'to'] },
  );
  const property = fc.asyncProperty(
    fc.array(fc.record({ x: cell, y: cell })),
    fc.array(change),
    async (rows, changes) => {
      const ranked = [...changes.filter((one) => one.row), ...changes.filter((one) => !one.row)];
      const holds = (cells, one) =>
        [[one.column, one.was], ...Object.entries(one.row ?? {})].every(([name, text]) => cells[name] === text);
      const now = (cells, column) =>
        ranked.find((one) => one.column === column && holds(cells, one))?.to ?? cells[column];
      const listed = rows.flatMap((cells, i) =>
        ['x', 'y'].map((name) => [`${i + 2}`, name, cells[name], now(cells, name)]),
      );

      const { loaded, tables } = await run(
        flowOf(IN, fix(...changes), OUT),
        csv('id,x,y', ...rows.map(({ x, y }, i) => `${i},${x},${y}`)),
      );
      expect(loaded).toEqual(rows.map((cells, i) => `${i},${now(cells, 'x')},${now(cells, 'y')}`));
      expect(tables.CHANGES_FIX.map(Object.values)).toEqual(listed.filter(([, , was, to]) => was !== to));
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 25 });
});

test('a column that was mostly words compares as numbers once they are mended', async () => {
  const mended = fix({ column: 'low', was: 'n/a', to: '' }, { column: 'high', was: 'n/a', to: '' });
  const flow = flowOf(IN, mended, { name: 'R', kind: 'condition', where: 'low <= high' }, OUT);
  expect((await run(flow, csv('low,high', 'n/a,n/a', 'n/a,n/a', '9,10'))).errors).toEqual([]);
});

test('a column that is gone is refused by name', async () => {
  await expect(
    run(flowOf(IN, fix({ column: 'x', was: '1', to: '2', row: { key: '1' } }), OUT), csv('x', '1')),
  ).rejects.toThrow(/FIX: .*"key"/);
});

test('a change may hold the signs that keep changes apart inside the query', async () => {
  const values = ['|', '~', '~1', '~0|', 'a|~b'];
  const changes = values.map((was, i) => ({ column: 'v', was, to: values.at(i - 1) }));
  const { loaded } = await run(flowOf(IN, fix(...changes), OUT), csv('v', ...values));
  expect(loaded).toEqual(changes.map(({ to }) => to));
});
