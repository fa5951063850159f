import { expect, test } from 'vitest';
import type { TableLayout, TableRule } from '../../connectors/link';
import { parseExpression } from '../../expression/parse';
import { constraintsOf } from './constraints';

const table = (name: string, ...rules: TableRule[]): TableLayout => ({
  schema: 'public',
  name,
  columns: [],
  rules,
  children: [],
  isErrorTable: false,
});

const checking = (condition: string) =>
  constraintsOf(table('t', { name: 'c', type: 'CK', columns: [], condition }), []);

test.each([
  [
    "kind::text = ANY (ARRAY['a]'::character varying, 'b::text'::character varying]::text[])",
    "kind IN ('a]', 'b::text')",
  ],
  ['n <> ALL (ARRAY[1, 2])', 'n NOT IN (1, 2)'],
  ['price >= 0::numeric AND price < 1.5::double precision', 'price >= 0 AND price < 1.5'],
  ['col1::integer > 0', 'col1::integer > 0'],
  [`"E-mail" ~~ '%~~%'::text AND code !~~* 'x%'::text`, `"E-mail" LIKE '%~~%' AND code NOT ILIKE 'x%'`],
  ["`unit price` > 0 and `kind` in ('`a`','it''s')", `"unit price" > 0 and kind in ('\`a\`','it''s')`],
])('a stored check reads as it was typed: %s', async (stored, where) => {
  expect(checking(stored).rules).toEqual([{ name: 'c', kind: 'condition', where }]);
  await expect(parseExpression(where)).resolves.toHaveProperty('kind');
});

test.each(["name <> ''::text", String.raw`${'`path`'} <> 'a\\b'`])(
  'one that would mean something else is named: %s',
  (stored) => {
    expect(checking(stored)).toMatchObject({ rules: [], omissions: [{ name: 'c' }] });
  },
);

test('a foreign key looks in the source that reads its parent', () => {
  const parent = table('countries');
  const people = table('people', {
    name: 'lives_in',
    type: 'FK',
    columns: ['country'],
    parent,
    parentColumns: ['code'],
  });
  const elsewhere = { name: 'old', layout: { ...parent, schema: 'archive' } };
  expect(constraintsOf(people, [elsewhere]).omissions).toHaveLength(1);
  expect(constraintsOf(people, [elsewhere, { name: 'lands', layout: parent }]).rules).toEqual([
    { name: 'lives_in', kind: 'foreign-key', columns: ['country'], references: { node: 'lands', columns: ['code'] } },
  ]);
});
