import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { type Figures, OUT, people, readJson, sideBySide, SIZES, sluice, timed, WORK } from './measure';

const [size] = SIZES;
/** Three rows in ten fail. In each delivery, a hundredth of those are fixed and as many others break. */
const [OPEN, CHANGED] = [size * 0.3, size * 0.003];

/** Without a month, no row fails. */
function delivery(month?: number): string {
  const path = join(WORK, `month-${month ?? 'clean'}-${size}.csv`);
  const [header, ...lines] = readFileSync(join(people(size), 'people.csv'), 'utf8')
    .trimEnd()
    .split('\n');
  const fails = (row: number): boolean => month !== undefined && row >= month * CHANGED && row < month * CHANGED + OPEN;
  // 7,919 is a prime, so this spreads the failing rows over the file.
  const rows = lines.map((line, i) => `${i},${fails((i * 7919) % size) ? 101 : 50},${line}`);
  writeFileSync(path, `key,score,${header}\n${rows.join('\n')}\n`);
  return path;
}

function ledgerMegabytes(): number {
  const folder = join(OUT, '.sluice/ledgers/1');
  return readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) / 1e6;
}

/** Loads the deliveries in turn, and gives the figures of the last. */
function lastOf(deliveries: string[], mode: string, errors: Record<string, number>): Figures {
  const flow = join(WORK, 'lasting.json');
  const nodes = [
    { name: 'people', kind: 'source', file: 'people.csv' },
    { name: 'PK', kind: 'unique-key', from: 'people', columns: ['key'], primary: true },
    { name: 'SCORE', kind: 'range', from: 'PK', column: 'score', max: 100, owner: 'Sales' },
    { name: 'PEOPLE', kind: 'target', from: 'SCORE', mode },
  ];
  writeFileSync(flow, JSON.stringify({ version: 1, name: 'Bench', nodes }));
  const runs = deliveries.map((file) => timed(sluice('run', flow, '--out', OUT, '--input', `people=${file}`)));
  expect(readJson(join(OUT, 'summary.json')).targets.PEOPLE.errors).toMatchObject(errors);
  return { ...runs.at(-1)?.figures, 'ledger, MB': ledgerMegabytes() };
}

for (const mode of ['replace', 'incremental'])
  test(`errors that last, under ${mode}`, () => {
    const [clean, months] = [delivery(), [0, 1, 2, 3, 4].map(delivery)];
    const later = { new: CHANGED, open: OPEN - CHANGED, fixed: CHANGED };
    return sideBySide(`${OPEN.toLocaleString('en-US')} open errors under ${mode}, on the command line`, {
      'the first delivery': () => lastOf(months.slice(0, 1), mode, { new: OPEN }),
      'the first with errors, after a clean one': () => lastOf([clean, months[0]], mode, { new: OPEN }),
      'the second': () => lastOf(months.slice(0, 2), mode, later),
      'the fifth': () => lastOf(months, mode, later),
    });
  });
