import { expect, test } from 'vitest';
import { deliveredTo } from './delivered';
import { Graph } from './graph';

const [crm, erp] = ['crm', 'erp'].map((name) => ({ name, kind: 'source' }));
const all = { name: 'ALL', kind: 'combine', from: ['crm', 'erp'], renames: [{ from: 'erp', column: 'no', to: 'ID' }] };
const out = { name: 'OUT', kind: 'target', from: 'ALL' };
const graph = new Graph({ version: 1, name: 'Test', nodes: [crm, erp, all, out] });
const column = (name, kind, filled) => ({ name, kind, filled });

test('behind a combine, the columns are those of all its sources', () => {
  const sources = new Map([
    [crm, { rows: 2, columns: [column('id', 'number', 2), column('day', 'text', 0)] }],
    [erp, { rows: 3, columns: [column('plant', 'text', 1), column('no', 'text', 3), column('day', 'date', 3)] }],
  ]);
  expect([graph.tableOf(out), graph.tableOf(erp)]).toEqual([all, erp]);
  expect(deliveredTo(graph, out, sources)).toEqual({
    rows: 5,
    columns: [column('id', 'text', 5), column('day', 'date', 3), column('plant', 'text', 1)],
  });
});
