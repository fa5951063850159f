import { expect, test } from 'vitest';
import { removeNodes, renamed } from '../../flow/edits';
import { sketch } from '../../testing/sketch';
import { viewAfter } from './view-after';

const flow = sketch('s>r>t');
const view = { selected: ['s', 'r'], shown: { table: 'errors', target: 't', rule: 'r' } };

test('the view follows a renamed node', () => {
  expect(viewAfter(view, flow, renamed(flow, 'r', 'NN'))).toEqual({
    selected: ['s', 'NN'],
    shown: { table: 'errors', target: 't', rule: 'NN' },
  });
});

test('the view lets a deleted node go', () => {
  expect(viewAfter(view, flow, removeNodes(flow, ['r']))).toEqual({
    selected: ['s'],
    shown: { table: 'errors', target: 't' },
  });
  expect(viewAfter(view, flow, removeNodes(flow, ['t'])).shown).toBeUndefined();
});
