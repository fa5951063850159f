import { expect, test } from 'vitest';
import { previewFile } from '../../files/read';
import { writeTable } from '../../files/write';
import { alwaysReplacing } from '../../flow/corrections';
import { ownerTable } from '../../testing/owners';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { draftEvaluation } from '../inspection/analyse';
import { failuresOf } from './failures';
import { withHistory } from './history';
import { originIn, OWNER_SHEET } from './owner-files';
import { ownerFileNames } from './owner-workbooks';
import { ownersOf } from './owners';
import { readReturned } from './returned';

const host = await flowHost();
const TALL = { name: 'TALL', kind: 'range', column: 'height', max: 200 };
const FLOW = flowOf(IN, { name: 'NN', kind: 'not-null', columns: ['name'] }, TALL, OUT);
const HEAD = 'id,name,team,height,city';
const LINES = ['001,Ann,Sales,999,Rome', '002,,Sales,888,Oslo', '003,Cy,HR,777,Bern', '004,Di,HR,170,Riga'];

function withFailures<T>(flow, lines, work: (failures) => Promise<T>) {
  const files = host.filesOf({ 'in.csv': csv(HEAD, ...lines) });
  return host.jobRunner.job('mend', {}, async (job) =>
    work(await withHistory(await failuresOf('OUT', draftEvaluation(flow, files, job)))),
  );
}

const sent = await withFailures(FLOW, LINES, async (failures) => {
  const { host: files } = failures.evaluation.job;
  const table = await ownerTable(failures, { column: 'team' }, 'Sales', 'f1');
  return previewFile(await writeTable(table, OWNER_SHEET, { format: 'xlsx' }, files), {}, files);
});
const [ann, nameless] = sent.rows.map(({ cells }) => cells) as [string[], string[]];

async function returned(rows: string[][], lines = LINES, flow = FLOW) {
  const text = csv(
    ...[sent.headers, ...rows].map((cells) =>
      cells
        .map((cell) => `"${cell.replaceAll('"', '""')}"`)
        .toReversed()
        .join(),
    ),
  );
  const file = await host.filesOf({ 'back.csv': text }).source({ ...IN, file: 'back.csv' });
  const { edits, skipped } = await withFailures(flow, lines, async (failures) =>
    readReturned(await failures.evaluation.job.load(file, {}), failures),
  );
  return {
    edits: edits.map(({ n, column, was, to, caveat = '' }) => `${n} ${column} ${was}>${to} ${caveat}`.trim()),
    ...skipped,
  };
}

test('an owner gets a line for each record, with all its reasons', async () => {
  expect(originIn(sent.headers)).toEqual({ flowId: 'f1', target: 'OUT' });
  expect([sent.rows.length, nameless[0], nameless[1]]).toEqual([
    2,
    '3',
    expect.stringMatching(/name must.*; height must/),
  ]);
  expect(
    await withFailures(FLOW, LINES, (failures) => ownersOf([failures], { column: 'team' }, failures.evaluation.job)),
  ).toEqual([
    { value: 'Sales', records: 2 },
    { value: 'HR', records: 1 },
  ]);
  const many = Array.from({ length: 201 }, (_, i) => `${i},A,T,999,X`);
  await expect(
    withFailures(FLOW, many, (failures) => ownersOf([failures], { column: 'id' }, failures.evaluation.job)),
  ).rejects.toThrow(/201 different.*200 files/);
});

test('changed cells are found whatever the order of lines and columns', async () => {
  const { edits } = await returned([nameless.with(6, 'Bo').with(8, '188'), ann.with(5, '1')]);
  expect(edits).toEqual(['2 id 001>1 respelled', '3 name >Bo', '3 height 888>188']);
  expect((await returned([ann, nameless])).edits).toEqual([]);
});

test('in a later file, a record is found where it has moved, and another in its place is left alone', async () => {
  const later = ['009,Zoe,Sales,999,Rome', '002,,Sales,888,Lima', LINES[0] as string];
  const back = await returned([ann.with(8, '199'), nameless.with(8, '188')], later);
  expect(back).toMatchObject({ edits: ['4 height 999>199'], gone: [3] });
});

test('a cell that was corrected meanwhile is not put back, nor overwritten unasked', async () => {
  const flow = alwaysReplacing(FLOW, 'TALL', { column: 'height', was: '888', to: '180' });
  expect((await returned([nameless.with(6, 'Bo')], LINES, flow)).edits).toEqual(['3 name >Bo']);
  expect((await returned([nameless.with(8, '188')], LINES, flow)).edits).toEqual(['3 height 180>188 corrected']);
});

test('lines that were sorted apart from their references, added or doubled are not trusted', async () => {
  const swapped = [ann.with(10, nameless[10] as string), nameless.with(10, ann[10] as string), ann.with(10, '')];
  expect(await returned(swapped)).toMatchObject({
    edits: [],
    mixedUp: [2, 3],
    unreferenced: [4],
    gone: [],
    loaded: [],
  });
  const { edits } = await returned([ann.with(8, '1'), ann.with(8, '2')]);
  expect(edits).toEqual(['2 height 999>1 disputed', '2 height 999>2 disputed']);
});

test('file names are safe and distinct', () => {
  expect(ownerFileNames(['../a/b', 'A B', '', '???'])).toEqual(
    ['a b', 'A B (2)', 'no owner', 'other'].map((name) => `Errors for ${name}.xlsx`),
  );
});

test.each([
  ['1234.5', '2026-02-03', false, ['1234,5', '03.02.2026']],
  ['0.125', '2026-02-03 00:00:00', true, ['0,125', '03.02.2026']],
  ['1.234', '2026-02-03 10:30:00', false, ['1.234', '2026-02-03 10:30:00']],
  ['1.234', '2026-01-31', true, ['1,234 ambiguous', '1234 ambiguous']],
  ['999.5', '2026-02-30', true, ['2026-02-30']],
])('%s and %s come back as their columns write them', async (height, day, hasNumbers, expected) => {
  const lines = ['1,Ann,HR,"999,5",31.01.2026', '2,Bo,HR,"170,25",15.03.2026'];
  const edits = await withFailures(FLOW, lines, async (failures) => {
    const { job } = failures.evaluation;
    const table = await ownerTable(failures, { column: 'team' }, 'HR', 'f1');
    const { headers, rows } = await previewFile(
      await writeTable(table, OWNER_SHEET, { format: 'xlsx' }, job.host),
      {},
      job.host,
    );
    const text = csv(headers.join(), rows[0]!.cells.with(1, '').with(8, height).with(9, day).join());
    const file = await job.load(await host.filesOf({ 'back.csv': text }).source({ ...IN, file: 'back.csv' }), {});
    const decimalColumns = hasNumbers ? ['height'] : [];
    return (await readReturned({ ...file, facts: { ...file.facts, decimalColumns } }, failures)).edits;
  });
  expect(edits.map(({ to, caveat = '' }) => `${to} ${caveat}`.trim())).toEqual(expected);
});
