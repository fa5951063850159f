import { expect, test } from 'vitest';
import { sql } from '../../database/sql';
import { cellAt } from '../../nodes/rows';
import { cellsOf, flowHost } from '../../testing/runs';
import { statusView } from './status-view';

const { jobRunner } = await flowHost();

const tableOf = (names, ...lines) => ({
  query: sql`FROM (VALUES ${sql.join(lines.map((line, k) => sql`(${sql.join([k, ...line])})`))}) AS lines (k, ${sql.join(names.map((_, i) => cellAt(i)))})`,
  columns: names.map((name, i) => ({ name, cell: cellAt(i) })),
});

const statuses = tableOf(
  ['ODI_PK', 'STATUS', 'COLUMNS', 'COMMENT'],
  ['NOW', 'new', 'height', 'As the run had it'],
  ['OLD', 'open', 'City, Height', null],
  ['GONE', 'fixed', 'height', null],
);
const ODI = ['ODI_ORIGIN', 'ODI_CONS_NAME', 'ODI_CONS_TYPE', 'ODI_PK', 'ODI_SESS_NO'];
const errors = tableOf(
  ['ODI_ROW_ID', 'ODI_ERR_TYPE', 'ODI_ERR_MESS', 'ODI_CHECK_DATE', 'height', 'added', ...ODI],
  ['2', 'F', '', '', '250', 'x', '', '', '', 'NOW', ''],
);
const ledger = {
  names: ['city', 'HEIGHT'],
  query: sql`FROM (VALUES (0, 'NOW', '2:2', 2, 'Bern', '2.50'), (1, 'OLD', '1:5', 1, 'Oslo', '300')) AS kept (k, error_id, row_id, listed_run, c0, c1)`,
};

const viewOf = (choice) =>
  jobRunner.job('test', {}, async (job) => {
    const view = await statusView({ statuses, errors, ledger }, choice, job);
    return cellsOf({ ...view, columns: [...view.columns, { name: 'marks', cell: view.marks }] }, job);
  });

test("an error has its cells from E$ or else from its own delivery, and today's comments", async () => {
  const remarks = [{ error: 'OLD', comment: 'Asked', by: 'Ann' }];
  expect(await viewOf({ among: ['new', 'open'], remarks })).toMatchObject([
    { ODI_PK: 'NOW', COMMENT: '', height: '250', added: 'x', city: '', marks: '4' },
    { ODI_PK: 'OLD', COMMENT: 'Ann: Asked', height: '300', added: '', city: 'Oslo', marks: '4,6' },
  ]);
});

test('fixed errors have no columns of data', async () => {
  expect(await viewOf({ among: ['fixed'] })).toEqual([
    { ODI_PK: 'GONE', STATUS: 'fixed', COLUMNS: 'height', COMMENT: '', marks: '' },
  ]);
});
