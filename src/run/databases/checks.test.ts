import { expect, test } from 'vitest';
import type { TableColumnType, TableLayout } from '../../connectors/link';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { analyse } from '../inspection/analyse';

const { jobRunner, filesOf } = await flowHost();

const TYPES: Record<string, TableColumnType> = {
  price: { kind: 'decimal', digits: 8, decimals: 2 },
  born: { kind: 'date' },
  code: { kind: 'text' },
};
const ROWS = csv('price;born;code', '1.234,50;31/01/2024;007', '-1,50;01/02/1990;7', ';;');

test.each([
  ['price >= 0::numeric', ['price'], 1],
  ['`price` < 1000', ['price'], 1],
  ["born > '1990-01-15'::date", ['born'], 0],
  ["born > '2000-01-01'::date OR price > 0::numeric", ['born', 'price'], 1],
  ["code = ANY (ARRAY['7'::text, '8'::text])", ['code'], 1],
  ['length(code) > 2', ['code'], 1],
  ["`code` in ('7','8')", ['code'], undefined],
  ["code > 'a'::text", ['code'], undefined],
  ['(price / 2::numeric) > 1::numeric', ['price'], undefined],
  ["md5(code) <> 'a'::text", ['code'], undefined],
  ['price > cost', ['price', 'cost'], undefined],
])('a draft counts the rows that break a check, where it can know them: %s', async (condition, columns, failed) => {
  const layout: TableLayout = {
    schema: 'public',
    name: 'goods',
    columns: Object.entries(TYPES).map(([name, type]) => ({
      name,
      type,
      isRequired: false,
      hasDefault: false,
      isGenerated: false,
    })),
    rules: [{ name: 'c', type: 'CK', condition, columns }],
    children: [],
    isErrorTable: false,
  };
  const flow = flowOf(IN, { ...OUT, connection: 'db', table: 'goods', mode: 'replace' });
  const files = { ...filesOf({ 'in.csv': ROWS }), tables: { layout: async () => layout, rows: async () => undefined } };
  const { counts, problems } = await jobRunner.job('analyse', {}, (job) => analyse(flow, files, job));
  expect(problems).toEqual([]);
  expect(counts.OUT?.tableRules?.at(-1)).toEqual({
    type: 'CK',
    requirement: expect.stringMatching(/^goods requires (?!.*(`|::text|::numeric))/),
    failed,
  });
});
