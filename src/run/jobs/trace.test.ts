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
