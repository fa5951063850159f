import { expect, test } from 'vitest';
import { Trace } from './trace';

test('the progress over a thousand files only rises, in at most a hundred reports', async () => {
  const reports = [];
  const trace = new Trace((progress) => reports.push(progress));
  await trace.step({ label: 'Read' }, 1, async () => {
    for (let file = 0; file < 1000; file++) {
      trace.startPart(file, 1000, `file ${file}`);
      trace.advance(1);
    }
  });
  const fractions = reports.slice(1).map(({ fraction }) => fraction);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.length).toBeLessThanOrEqual(101);
  expect(reports.at(-1)).toMatchObject({ detail: expect.stringMatching(/^file 9[89]\d$/) });
});

test('a step in many small advances reports each hundredth, and each new detail', async () => {
  const reports = [];
  const trace = new Trace((progress) => reports.push(progress));
  await trace.step({ label: 'Read' }, 1, async () => {
    for (let piece = 1; piece <= 5000; piece++) trace.advance(piece / 5000);
    trace.advance(1, 'the last sheet');
  });
  expect(reports.length).toBeGreaterThan(90);
  expect(reports.length).toBeLessThanOrEqual(102);
  expect(reports.at(-1)).toMatchObject({ fraction: 1, detail: 'the last sheet' });
});
