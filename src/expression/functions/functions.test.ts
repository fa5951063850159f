import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { testTable } from '../../testing/expressions';
import { EXAMPLE_ROW, FUNCTION_EXAMPLES } from '../../testing/function-examples';
import { testHost } from '../../testing/host';
import { FUNCTION_DOCS } from '.';

const { db } = await testHost();
const table = await testTable(db, EXAMPLE_ROW);

test.each(FUNCTION_EXAMPLES)('%s', async (expression, expected) => {
  expect(await table.values(expression)).toEqual([expected]);
});

test('a pattern that could cut a letter in two is refused', async () => {
  await expect(table.values(String.raw`REGEXP_REPLACE('é', '\B', '-')`)).rejects.toThrow('cannot have');
  await expect(table.values(String.raw`REGEXP_LIKE('aéa', '\B', 'm')`)).rejects.toThrow('cannot have');
  expect(await table.values(String.raw`REGEXP_REPLACE('a\B', '\\B', '-')`)).toEqual(['a-']);
});

test('the manual lists every function', () => {
  const manual = readFileSync('docs/conditions.md', 'utf8');
  expect(FUNCTION_DOCS.filter(({ signature }) => !manual.includes(`\`${signature}\``))).toEqual([]);
});
