import { expect, test } from 'vitest';
import { kindOf } from '../nodes/registry';
import { sketch } from '../testing/sketch';
import { setFields } from './edits';
import { nameFollowingColumn, nameProblem, newName } from './naming';

test('a target is named after its source', () => {
  const flow = setFields(sketch('staff>r'), 'staff', { file: 'staff.csv' });
  const target = kindOf({ kind: 'target' });
  expect(newName(flow, target, 'r')).toBe('STAFF');
  expect(newName(setFields(flow, 'r', { name: 'STAFF' }), target, 'staff')).toBe('STAFF_2');
  expect(newName(flow, target)).toBe('TARGET');
  expect(newName(setFields(flow, 'staff', { name: 'LFB1' }), target, 'LFB1')).toBe('LFB1_CLEAN');
});

test.each([
  ['', 'needs a name'],
  ['s', 'already a node called s'],
  ['T2', 'already a node called t2'],
  ['a/b', 'path separator'],
  ['S', undefined],
])('naming a target %j', (name, cause) => {
  const flow = sketch('s>t1', 's>t2');
  expect(nameProblem(flow, flow.nodes[1], name)?.cause).toEqual(cause && expect.stringContaining(cause));
});

test.each([
  ['NN', undefined, ['first name'], 'NN_FIRST_NAME'],
  ['NN_2', undefined, ['ID'], 'NN_ID'],
  ['NN_ID', ['ID'], ['ID', 'NAME'], 'NN_ID'],
  ['NN_ID', ['ID'], ['NAME'], 'NN_NAME'],
  ['NN_MINE', ['ID'], ['NAME'], 'NN_MINE'],
])('%s, with its columns changed from %j to %j, is called %s', (name, was, columns, wanted) => {
  const before = setFields(sketch('s>r'), 'r', { name, columns: was });
  expect(nameFollowingColumn(before, setFields(before, name, { columns }), name).nodes[1].name).toBe(wanted);
});
