import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import { filesAmong, filesOf } from '../src/flow/source-files';
import { openFlow } from './steps/app';
import { downloadTable, lasting, parseCsv, runFlow } from './steps/results';

async function expectSameTables(page: Page, folder: string, out: string) {
  const flowPath = join(folder, 'flow.json');
  execFileSync(process.execPath, ['dist/cli/sluice.js', 'run', flowPath, '--out', out]);
  const written = (name: string) => lasting(parseCsv(readFileSync(join(out, `${name}.csv`))));
  const flow = JSON.parse(readFileSync(flowPath, 'utf8'));
  const data = filesAmong(filesOf(flow), readdirSync(folder, { recursive: true, encoding: 'utf8' }));
  await openFlow(
    page,
    flowPath,
    data.map((name) => join(folder, name)),
  );
  await runFlow(page);
  // A target with the likes of +44 asks which file is wanted.
  page
    .getByRole('button', { name: 'Exact values' })
    .click()
    .catch(() => undefined);

  const targets = Object.keys(JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8')).targets);
  expect(targets.flatMap((target) => written(`E$_${target}`))).not.toHaveLength(0);
  for (const target of targets) {
    const which = targets.length > 1 ? target : undefined;
    expect(written(target)).not.toHaveLength(0);
    expect(lasting(await downloadTable(page, 'Target', which))).toEqual(written(target));
    expect(lasting(await downloadTable(page, 'Errors', which))).toEqual(written(`E$_${target}`));
  }
  expect(lasting(await downloadTable(page, 'Summary'))).toEqual(written('SNP_CHECK_TAB'));
}

// Only the app has the stand-in for Govern that the stewards sample calls.
for (const sample of readdirSync('public/samples').filter((name) => name !== 'stewards')) {
  test(`the browser and the command line agree on the ${sample} sample`, async ({ page }, info) => {
    await expectSameTables(page, join('public/samples', sample), info.outputPath('out'));
  });
}

test("they agree on a damaged Windows file, with Oracle's functions", async ({ page }, info) => {
  const lines = [
    'Kunden 2026;;;',
    '',
    'id;name;amount;day',
    '1;Zoë;1.234,50;25/03/2022',
    '2;"Jürgen\r\nMüller";0,3;31/01/2022',
    '2;ÉVA;12;31/04/2022',
    'short;row',
    '3;"open;7;01/02/2022',
    ';;;',
    '4;=1+1;viel;28/02/2023',
    '5;Åsa;99999999999999999999999;01/01/2999',
    '6;Ünal;-0,000001;29/02/2020',
  ];
  const nodes = [
    { name: 'IN', kind: 'source', file: 'in.csv' },
    { name: 'UK', kind: 'unique-key', columns: ['id'], keep: 'first' },
    { name: 'WORD', kind: 'pattern', column: 'name', pattern: '\\w+', severity: 'warn' },
    { name: 'SUM', kind: 'condition', where: 'amount / 0.1 <= 12345 AND MOD(id, 7) > 0' },
    { name: 'PAST', kind: 'condition', where: "day <= SYSDATE AND day >= '2000-01-01'" },
    { name: 'NEXT', kind: 'derive', column: 'next', value: "TO_CHAR(ADD_MONTHS(day, 1), 'DD-Mon-YYYY')" },
    {
      name: 'TAG',
      kind: 'derive',
      column: 'tag',
      value: "UPPER(REGEXP_SUBSTR(name, '[[:alpha:]]+')) || DECODE(id, 1, '!', '?') || amount * 3",
    },
    { name: 'ALL', kind: 'table-check', where: 'MEDIAN(amount) > 1', severity: 'warn' },
    { name: 'OUT', kind: 'target' },
  ].map((node, i, all) => ({ ...node, from: all[i - 1]?.name }));
  const folder = info.outputPath('flow');
  mkdirSync(folder);
  writeFileSync(join(folder, 'in.csv'), lines.join('\r\n'), 'latin1');
  writeFileSync(join(folder, 'flow.json'), JSON.stringify({ version: 1, name: 'Kunden', nodes }));
  await expectSameTables(page, folder, info.outputPath('out'));
});
