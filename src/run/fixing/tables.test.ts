import { expect, test } from 'vitest';
import { previewFile } from '../../files/read';
import { writeTable } from '../../files/write';
import { alwaysReplacing, columnAt, withChanges } from '../../flow/corrections';
import { testHost } from '../../testing/host';
import { ownerTable } from '../../testing/owners';
import { csv, flowHost, flowOf, OUT } from '../../testing/runs';
import { draftEvaluation } from '../inspection/analyse';
import { failuresOf, forecast, pendingCells } from './failures';
import { withHistory } from './history';
import { chosenRows, failingRows } from './listing';
import { OWNER_SHEET } from './owner-files';
import { readReturned } from './returned';
import { tieToRows } from './tie';
import { tryValue } from './trial';

const [host, disk] = [await flowHost(), await testHost()];

/** Row 2 of each file fails, and the second system has its own names. */
const FILES = {
  'jan.csv': csv('id,team,height,city', '1,HR,901,Bern', '2,HR,170,Oslo'),
  'feb.csv': csv('id,team,height,city', '3,HR,901,Bern'),
  'erp.csv': csv('no,team,cm', '4,HR,901', '5,HR,160'),
};
const FLOW = flowOf(
  { name: 'crm', kind: 'source', files: ['jan.csv', 'feb.csv'] },
  { name: 'erp', kind: 'source', file: 'erp.csv' },
  { name: 'NO', kind: 'unique-key', columns: ['no'] },
  { name: 'CM', kind: 'range', column: 'cm', max: 200 },
  {
    name: 'ALL',
    kind: 'combine',
    from: ['crm', 'CM'],
    renames: [
      { from: 'CM', column: 'no', to: 'id' },
      { from: 'CM', column: 'cm', to: 'height' },
    ],
  },
  { name: 'TALL', kind: 'range', column: 'height', max: 200 },
  OUT,
);

const fixing = (work, flow = FLOW) =>
  host.jobRunner.job('mend', {}, async (job) => {
    const evaluate = (version) => draftEvaluation(version, host.filesOf(FILES), job);
    const [failures, now] = [await failuresOf('OUT', evaluate(FLOW)), evaluate(flow)];
    const pending = await pendingCells(failures, now);
    return work({ failures, now, pending, rows: (await failingRows(failures, pending, {}, 10)).rows });
  });

const loadedBy = async (flow) => (await host.run(flow, '', FILES)).loaded;

test('a fix reaches the one row that it is for, before or after the combine', async () => {
  const { placed } = await fixing(({ rows, now }) => {
    expect(rows.map(({ number }) => number)).toEqual(['2 of jan.csv', '2 of feb.csv', '2 of erp.csv']);
    const edits = rows.slice(1).map(({ at, n }, i) => ({ at, n, column: 'height', to: `19${i}` }));
    return tieToRows('OUT', edits, now);
  });
  expect(placed[1]).toEqual({
    at: 'CM',
    column: 'cm',
    changes: [{ column: 'cm', was: '901', to: '191', row: { no: '4' } }],
  });
  const fixed = withChanges(FLOW, placed);
  expect(await loadedBy(fixed)).toEqual(['2,HR,170,Oslo', '3,HR,190,Bern', '4,HR,191,', '5,HR,160,']);
  await fixing(async ({ failures, now, rows }) => {
    expect(rows.map(({ pending }) => pending)).toEqual([{}, { 2: '190' }, { 2: '191' }]);
    expect(await forecast(failures, now)).toMatchObject({ corrected: 2, rejected: 0 });
  }, fixed);
});

test("a value is tried, and always replaced, under its own table's name for the column", async () => {
  const value = { rule: 'CM', column: 'height', was: '901' };
  await fixing(async ({ failures, pending }) => {
    const tried = (to) =>
      tryValue(failures, pending, chosenRows(failures, pending, { rule: 'CM' }, {}), { ...value, to });
    expect([await tried('199'), await tried('201')]).toMatchObject([
      { rows: 1, failing: 0 },
      { rows: 1, failing: 1 },
    ]);
  });
  const change = { column: columnAt(FLOW, 'CM', 'OUT', 'height'), was: '901', to: '190' };
  expect(await loadedBy(alwaysReplacing(FLOW, 'CM', change))).toEqual(['2,HR,170,Oslo', '4,HR,190,', '5,HR,160,']);
});

test('a column that its table lacks cannot be fixed there', async () => {
  const tying = fixing(({ rows, now }) => tieToRows('OUT', [{ ...rows[2], column: 'city', to: 'Rome' }], now));
  await expect(tying).rejects.toThrow('This row has no column "city" yet where CM checks it');
});

test("an owner's file names each record's file, and its answers go to those records", async () => {
  const { placed } = await fixing(async ({ failures: present, now }) => {
    const [{ job }, failures] = [now, await withHistory(present)];
    const sent = await writeTable(
      await ownerTable(failures, { column: 'team' }, 'HR', 'f'),
      OWNER_SHEET,
      { format: 'xlsx' },
      job.host,
    );
    const { headers, rows } = await previewFile(sent, {}, job.host);
    expect(rows.map(({ cells }) => cells[0])).toEqual(['2 of jan.csv', '2 of feb.csv', '2 of erp.csv']);
    const lines = rows.map(({ cells }, i) => cells.with(headers.indexOf('height'), `18${i}`)).toReversed();
    const back = await disk.file('back.csv', csv(...[headers, ...lines].map((cells) => cells.join('|'))));
    return tieToRows('OUT', (await readReturned(await job.load(back, {}), failures)).edits, now);
  });
  const heights = (await loadedBy(withChanges(FLOW, placed))).map((row) => row.split(',')[2]);
  expect(heights).toEqual(['180', '170', '181', '182', '160']);
});
