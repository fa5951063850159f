import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '@playwright/test';
import { CUSTOMER_COLUMNS, customers } from '../src/testing/customers';
import { type Job, jobOf } from './jobs';
import { sideBySide, SIZES, WORK } from './measure';
import { inChromium, onCommandLine } from './timed-jobs';

const [size] = SIZES;

/** Merges customers by seven columns. One row in twenty repeats another. */
function matchJob(rows: number, inCapital = 0): Job {
  const folder = join(WORK, `customers-${rows}-${inCapital}`);
  const files = ['job.json', 'customers.csv'].map((name) => join(folder, name));
  if (!existsSync(files[0])) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(files[1], `${customers(rows, { inCapital }).join('\n')}\n`);
    const nodes = [
      { name: 'customers', kind: 'source', file: 'customers.csv' },
      { name: 'TWICE', kind: 'match', from: 'customers', columns: CUSTOMER_COLUMNS, action: 'merge' },
      { name: 'PEOPLE', kind: 'target', from: 'TWICE' },
    ];
    writeFileSync(files[0], JSON.stringify({ version: 1, name: 'Bench', nodes }));
  }
  return { files, rows };
}

const ofRows = (title: string, rows: number): string => `${title}, ${rows.toLocaleString('en-US')} rows`;

test('duplicates on the command line', () => {
  const nine = jobOf('the nine rules', size);
  const matches = [0, 0.5].flatMap((inCapital) =>
    [size, size / 10].map((rows) => {
      const job = matchJob(rows, inCapital);
      return [
        ofRows(inCapital ? 'a merge, half in one town' : 'a merge', rows),
        () => onCommandLine(job, '--memory', '2'),
      ];
    }),
  );
  return sideBySide('Duplicates on the command line', {
    [ofRows('the nine rules', size)]: () => onCommandLine(nine),
    ...Object.fromEntries(matches),
  });
});

test('duplicates in the browser', () => {
  const [nine, match] = [jobOf('the nine rules', size), matchJob(size / 10)];
  return sideBySide('Duplicates in Chromium, from the drop to the end of the run', {
    [ofRows('the nine rules', size)]: () => inChromium(nine),
    [ofRows('a merge', size / 10)]: () => inChromium(match),
  });
});
