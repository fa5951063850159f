import { expect, test } from 'vitest';
import { flowOf, IN, OUT } from '../testing/runs';
import { fixesIn, withReason } from './corrections';
import { exceptionsOf, remarksOf, withExceptions, withoutExceptions, withoutRemarks, withRemarks } from './exceptions';
import { meaningOf } from './flow';

const flow = flowOf(IN, { name: 'R', kind: 'range', column: 'height', max: 200 }, OUT);

test('an exception for the same rows takes the place of the earlier one', () => {
  const [seven, eight] = [7, 8].map((id) => ({ row: { id, height: '231' }, reason: 'Measured twice' }));
  const longer = { row: { HEIGHT: '231', id: '7' }, reason: 'Still true', until: '2030-01-01' };
  const edited = withExceptions(withExceptions(flow, 'R', [seven, eight]), 'R', [longer]);
  expect(exceptionsOf(edited.nodes[1])).toEqual([longer, eight]);
  expect(withoutExceptions(edited, 'R', [longer, eight])).toEqual(flow);
});

test('a comment that comes back a second time is kept once', () => {
  const first = { error: 'A1', comment: 'Asked HR', by: 'Ann', at: '2027-01-04' };
  const other = { ...first, by: 'Bo' };
  const edited = withRemarks(withRemarks(flow, OUT.name, [first]), OUT.name, [{ ...first, at: '2027-02-01' }, other]);
  expect(remarksOf(edited.nodes[2])).toEqual([first, other]);
  expect(withoutRemarks(edited, OUT.name, [first, other])).toEqual(flow);
});

test('comments and reasons leave the results up to date, and closing an error does not', () => {
  const corrected = flowOf(IN, { name: 'FIX', kind: 'correction', changes: [{ column: 'a', was: '1', to: '2' }] }, OUT);
  const explained = withReason(corrected, fixesIn(corrected.nodes), 'A slip', 'Ann');
  expect(fixesIn(explained.nodes)).toMatchObject([{ reason: 'A slip', by: 'Ann' }]);
  expect(meaningOf(withRemarks(explained, 'OUT', [{ error: 'A1', comment: 'Asked' }]))).toBe(meaningOf(corrected));
  expect(meaningOf(withRemarks(corrected, 'OUT', [{ error: 'A1', closedAfter: 2 }]))).not.toBe(meaningOf(corrected));
});
