import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Queue } from './queue';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Hands in each piece of work at its time, and tells when each started and whether it had to give way. */
async function timeline(works) {
  const [queue, began, events] = [new Queue(), performance.now(), []];
  const note = (what) => events.push(`${performance.now() - began} ${what}`);
  for (const { at = 0, takes = 50, cancelAt, priority } of works) {
    const cancel = new AbortController();
    const work = async (signal) => {
      note(priority);
      signal.addEventListener('abort', () => note(`${priority} gives way`));
      await new Promise((resolve) => setTimeout(resolve, takes));
    };
    setTimeout(() => queue.run({ priority }, cancel.signal, work).catch(() => note(`${priority} cancelled`)), at);
    if (cancelAt) setTimeout(() => cancel.abort(), cancelAt);
  }
  await vi.runAllTimersAsync();
  return events;
}

test('a draft waits for a pause in typing, and one that is outdated by then never starts', async () => {
  expect(
    await timeline([
      { priority: 'draft', cancelAt: 80 },
      { priority: 'draft', at: 81 },
    ]),
  ).toEqual(['80 draft cancelled', '201 draft']);
});

test('a draft waits for a lull after urgent work, but not for normal work', async () => {
  expect(
    await timeline([
      { priority: 'draft' },
      { priority: 'urgent', takes: 200 },
      { priority: 'normal', at: 700, takes: 500 },
    ]),
  ).toEqual(['0 urgent', '700 normal', '800 draft']);
});

test('idle work waits until nothing has run for a while, and gives way to what comes', async () => {
  expect(
    await timeline([
      { priority: 'idle', takes: 500 },
      { priority: 'normal', takes: 1000 },
      { priority: 'normal', at: 1700 },
    ]),
  ).toEqual(['0 normal', '1600 idle', '1700 idle gives way', '1700 normal']);
});
