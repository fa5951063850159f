import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linedUp, renamesFor, withCell } from './line-up';

const sides = [
  { name: 'crm', columns: ['id', 'Name', 'city'] },
  { name: 'erp', columns: ['KUNNR', 'NAME', 'city'] },
];

test('a column that joins another line is renamed, and one that is taken off a line gets a name of its own', () => {
  const joined = withCell(linedUp(sides), 'id', 1, 'KUNNR');
  expect(joined.map(({ name }) => name)).toEqual(['id', 'Name', 'city']);
  expect(renamesFor(sides, withCell(joined, 'city', 1, undefined))).toEqual([
    { from: 'erp', column: 'KUNNR', to: 'id' },
    { from: 'erp', column: 'city', to: 'city_2' },
  ]);
});

test('no picks lose a column or use one twice, and the renames give the same lines again', () => {
  const pick = fc.tuple(fc.nat(), fc.nat(1), fc.nat(3));
  const cellsOf = (lines) => lines.map(({ cells }) => JSON.stringify(cells)).toSorted();
  const holds = (picks) => {
    let lines = linedUp(sides);
    for (const [line, side, column] of picks) {
      const picked = withCell(lines, lines[line % lines.length].name, side, sides[side].columns[column]);
      lines = linedUp(sides, renamesFor(sides, picked));
      expect(cellsOf(lines)).toEqual(cellsOf(picked));
    }
    for (const [side, { columns }] of sides.entries())
      expect(lines.flatMap(({ cells }) => cells[side] ?? []).toSorted()).toEqual(columns.toSorted());
  };
  fc.assert(fc.property(fc.array(pick), holds));
});
