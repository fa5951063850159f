import { expect, test } from 'vitest';
import { outdatedProfiles } from './profile-retention';
import type { ProfileRecord } from './records';

const valueLists = new Blob();
const record = (source: string, at: number, more: object) =>
  ({ id: `${source}${at}`, subject: { source }, startedAt: at, ...more }) as ProfileRecord;
const series = (source: string, count: number, more: (at: number) => object) =>
  Array.from({ length: count }, (_, at) => record(source, at, more(at)));
const replaced = (at: number) => ({ replacedAt: at, isAutomatic: true, valueLists });

function outdated(records: ProfileRecord[], sources = ['a', 'b']) {
  const { gone, withoutLists } = outdatedProfiles(records, sources);
  return { gone: gone.map(({ id }) => id), withoutLists: withoutLists.map(({ id }) => id) };
}

test('each source keeps its last 12 replaced files, however many reports are asked for', () => {
  const asked = Array.from({ length: 13 }, (_, at) => record('a', 100 + at, { valueLists }));
  expect(outdated([...series('a', 14, replaced), ...series('b', 12, replaced), ...asked])).toEqual({
    gone: ['a1', 'a0'],
    withoutLists: ['a100'],
  });
});

test('a report that was asked for never goes', () => {
  expect(outdated(series('a', 13, (at) => ({ replacedAt: at, valueLists })))).toEqual({
    gone: [],
    withoutLists: ['a0'],
  });
  expect(outdated(series('a', 30, () => ({})))).toEqual({ gone: [], withoutLists: [] });
});

test('sources that the flow no longer has share one allowance', () => {
  expect(outdated([...series('x', 7, replaced), ...series('y', 7, replaced)]).gone).toEqual(['x0', 'y0']);
});

test('a large file waits until another large one does, and a small one does not push it out', () => {
  const waiting = (...sizes: number[]) =>
    series('a', sizes.length, (at) => ({ ...replaced(at), waiting: { blob: { size: sizes[at] } } }));
  expect(outdated(waiting(900e6, 1000)).gone).toEqual([]);
  expect(outdated(waiting(900e6, 1000, 900e6)).gone).toEqual(['a1', 'a0']);
});
