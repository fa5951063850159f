import { expect, test } from 'vitest';
import { previewFile } from '../../files/read';
import { setFields } from '../../flow/edits';
import { testHost } from '../../testing/host';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { OutputFolder } from '../../workspace/output-folder.node';
import { analyse, draftEvaluation } from '../inspection/analyse';
import { EarlierRuns } from '../workspace/earlier';
import { readState } from '../workspace/first-release';
import { withAnswers } from './answering';
import { failuresOf } from './failures';
import { withHistory } from './history';
import { COMMENT_HEADER, DECISION_HEADER, ownerSheetsIn } from './owner-files';
import { ownerWorkbooks } from './owner-workbooks';
import { ownersOf } from './owners';
import { readReturned } from './returned';

const [host, disk] = [await flowHost(), await testHost()];

const FLOW = flowOf(
  { name: 'banks', kind: 'source', file: 'banks.csv' },
  { name: 'IBAN', kind: 'not-null', columns: ['iban'], owner: 'Finance' },
  { name: 'BANKS', kind: 'target' },
  IN,
  { name: 'PK', kind: 'unique-key', columns: ['id'], primary: true },
  { name: 'TALL', kind: 'range', column: 'height', max: 200, owner: 'HR' },
  { name: 'PAY', kind: 'not-null', columns: ['pay'], owner: 'Finance' },
  { ...OUT, mode: 'incremental' },
);
const filesWith = (...lines) => ({ 'in.csv': csv('id,site,height,pay', ...lines), 'banks.csv': csv('no,iban', '9,') });
const [FIRST, SECOND] = [filesWith('1,North,231,5'), filesWith('2,South,250,', '3,North,260,5')];

/** After two deliveries, of which the first has left an error open. */
const out = host.folder();
await out.run(FLOW, FIRST);
await out.run(FLOW, SECOND);

const withOpen = (work, files = SECOND, flow = FLOW) =>
  OutputFolder.hold(out.path, {}, async (workspace) => {
    const earlier = new EarlierRuns(workspace, await readState(workspace), FLOW.name, flow);
    return host.jobRunner.job('mend', { now: new Date(Date.now() + 3 * 86_400_000) }, async (job) => {
      const evaluation = draftEvaluation(flow, earlier.files(host.filesOf(files)), job);
      const all = [];
      for (const target of ['BANKS', 'OUT']) all.push(await withHistory(await failuresOf(target, evaluation)));
      return work(all, job, evaluation);
    });
  });

async function workbooksOf(all, split, job) {
  const workbooks = {};
  for await (const { name, file } of ownerWorkbooks(all, split, 'f', job)) {
    workbooks[name] = [];
    for (const { read, target } of await ownerSheetsIn(file, job.host)) {
      const { headers, rows } = await previewFile(file, read, job.host);
      workbooks[name].push({ target, headers, rows: rows.map(({ cells }) => cells) });
    }
  }
  return workbooks;
}

const sheetsFor = async (owner, flow = FLOW) =>
  (await withOpen((all, job) => workbooksOf(all, { byRule: true }, job), SECOND, flow))[`Errors for ${owner}.xlsx`];

test('no workbook has a row of another owner, over many batches and owners who differ only in case', async () => {
  const sites = [
    'north',
    'North',
    'Zürich',
    'zz',
    '東京',
    '😀 b',
    'Ｚ',
    ...Array.from({ length: 30 }, (_, i) => `s${i}`),
  ];
  const lines = Array.from({ length: 4000 }, (_, i) => `${100 + i},${sites[i % sites.length]},250,5`);
  const workbooks = await withOpen(
    (all, job) => workbooksOf(all.slice(1), { column: 'site' }, job),
    filesWith(...lines),
  );
  const sent = Object.values(workbooks).map(([{ headers, rows }]) =>
    rows.map((cells) => ['id', 'site', 'height', 'pay'].map((name) => cells[headers.indexOf(name)]).join()),
  );
  const bySite = [...sites, 'South'].map((site) =>
    [...lines, '1,North,231,5', '2,South,250,', '3,North,260,5'].filter((line) => line.split(',')[1] === site),
  );
  const sorted = (groups) => groups.map((group) => group.toSorted().join(' ')).toSorted();
  expect(sorted(sent)).toEqual(sorted(bySite));
});

test("errors are dealt out by the rule's owner, by a column, or by both, across all targets", async () => {
  const owners = (split) =>
    withOpen(async (all, job) => (await ownersOf(all, split, job)).map(({ value, records }) => `${value} ${records}`));
  expect(await owners({ byRule: true })).toEqual(['HR 3', 'Finance 2']);
  expect(await owners({ column: 'site' })).toEqual(['North 2', ' 1', 'South 1']);
  expect(await owners({ byRule: true, column: 'site' })).toEqual([
    'HR, North 2',
    'Finance 1',
    'Finance, South 1',
    'HR, South 1',
  ]);
});

test("a workbook has a sheet for each target, with only its owner's errors and their age", async () => {
  const sheets = await sheetsFor('Finance');
  expect(sheets.map(({ target, rows }) => [target, ...rows[0].slice(0, 3)])).toEqual([
    ['BANKS', '2', expect.stringMatching(/^iban[^;]*$/), expect.stringMatching(/^\d{4}-\d\d-\d\d \(3 days\)$/)],
    ['OUT', '2', expect.stringMatching(/^pay[^;]*$/), expect.stringContaining('3 days')],
  ]);
  expect((await sheetsFor('HR'))[0].rows.map(([row]) => row)).toEqual(['2', '3', '2 in run 1']);
});

test('an exception is in use while it covers an error of an earlier delivery', async () => {
  const accepted = ['1', '2', '9'].map((id) => ({ row: { id }, reason: 'Known' }));
  const flow = setFields(FLOW, 'TALL', { accepted });
  const { counts } = await withOpen((_, job, { files }) => analyse(flow, files, job), SECOND, flow);
  expect(counts.TALL.unused).toEqual([2]);
});

test('an Accept of a value that its line also changes makes no exception', async () => {
  const [{ headers, rows }] = await sheetsFor('HR');
  const lines = rows.slice(0, 2).map((cells) => cells.with(headers.indexOf(DECISION_HEADER), 'Accept'));
  lines[0][headers.indexOf('height')] = '150';
  const back = await disk.file('both.csv', csv(...[headers, ...lines].map((cells) => cells.join('|'))));
  expect(await withOpen(async (all, job) => readReturned(await job.load(back, {}), all[1]))).toMatchObject({
    edits: [{ record: 'id 2', to: '150' }],
    answers: [{ record: 'id 3', row: { id: '3', height: '260' } }],
    skipped: { edited: [2] },
  });
});

test('an Accept is for the value that was sent, and comments stay with their errors', async () => {
  const [{ headers, rows }] = await sheetsFor('HR');
  const said = [
    ['accept', ''],
    ['Will fix', 'In May'],
    [' Accepted', 'Measured twice'],
  ];
  const lines = rows.map((cells, i) =>
    cells.with(headers.indexOf(DECISION_HEADER), said[i][0]).with(headers.indexOf(COMMENT_HEADER), said[i][1]),
  );
  const back = await disk.file('back.csv', csv(...[headers, ...lines].map((cells) => cells.join('|'))));
  const read = (files) => withOpen(async (all, job) => readReturned(await job.load(back, {}), all[1]), files);
  expect((await read(filesWith('2,South,2500,', '3,North,170,5'))).skipped).toMatchObject({ changed: [2], ended: [3] });

  const { answers, edits } = await read(SECOND);
  expect([edits, answers.map(({ row, comment }) => [row, comment])]).toEqual([
    [],
    [
      [{ id: '2', height: '250' }, ''],
      [undefined, 'Will fix. In May'],
      [{ id: '1', height: '231' }, 'Measured twice'],
    ],
  ]);
  const answered = withAnswers(FLOW, 'OUT', answers, new Set(), { by: 'HR', at: '2027-01-04' });
  expect((await sheetsFor('HR', answered))[0].rows.map((cells) => cells[3])).toEqual(['HR: Will fix. In May']);
  const { tables } = await out.run(answered, filesWith('4,North,170,5'));
  expect(
    tables.STATUS_OUT.filter(({ OWNER }) => OWNER === 'HR').map(({ STATUS, COMMENT }) => [STATUS, COMMENT]),
  ).toEqual([
    ['open', 'HR: Will fix. In May'],
    ['accepted', 'HR: Measured twice'],
    ['accepted', ''],
  ]);
});
