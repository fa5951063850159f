import { expect, test } from 'vitest';
import { decided } from './decisions';

const review = { columns: ['id', 'name', 'note'], compared: [1], key: [] };
const row = (...cells: string[]) => ({ key: Number(cells[0]), label: '', cells, survives: false });
const [ann, anne, annAgain] = [row('1', 'Ann', 'a'), row('2', 'Anne', 'b'), row('3', 'Ann', 'c')];

test('a row is given by its key and its compared cells', () => {
  expect(decided({}, [ann, anne], [], review)).toEqual({ same: [[{ name: 'Ann' }, { name: 'Anne' }]] });
  expect(decided({}, [ann, anne], [], { ...review, key: [0] }).same?.[0]?.[0]).toEqual({ id: '1', name: 'Ann' });
});

test('rows that only other cells tell apart are given by all of them', () => {
  const { same, different } = decided({}, [ann, anne], [annAgain], review);
  expect(same?.[0]?.[0]).toEqual({ id: '1', name: 'Ann', note: 'a' });
  expect(different?.map((pair) => pair.map(({ id }) => id).join())).toEqual(['1,3', '2,3']);
});

test('a change of mind replaces the earlier decision', () => {
  const changed = decided(decided({}, [ann, anne], [], review), [], [anne, ann], review);
  expect(changed).toEqual({ different: [[{ name: 'Anne' }, { name: 'Ann' }]] });
});
