import { appendFileSync } from 'node:fs';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { sql } from '../../database/sql';
import { testHost } from '../../testing/host';
import { pathOf } from '../disk.node';
import { loadFile } from '../read';
import { writeTable } from '../write';
import { bitsOf } from './verbatim';

const host = await testHost();
const columns = ['a', 'b'].map((name, i) => ({ name, cell: sql.raw(`c${i}`) }));

async function written(table) {
  const file = await writeTable({ columns, ...table }, 'out.csv', { format: 'csv' }, host);
  return Papa.parse(new TextDecoder().decode(await file.read(0, file.size)), { delimiter: ',', newline: '\n' }).data;
}

test('records that are copied as bytes hold what the database would have written', async () => {
  const line = fc.constantFrom('1,é', '"2","x,""y"""', '3,', '4,"two\r\nlines"', '', ',', 'short', '5,"open"x');
  const file = fc.tuple(
    fc.constantFrom('', '\uFEFF', 'The title here\n\n'),
    fc.array(line, { maxLength: 20 }),
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.boolean(),
  );
  const property = fc.asyncProperty(
    file,
    fc.integer({ min: 1, max: 4 }),
    async ([lead, lines, lineEnd, endsLine], every) => {
      const text = lead + ['a,b', '0,0', ...lines].join(lineEnd) + (endsLine ? lineEnd : '');
      const options = { delimiter: ',', headerRow: lead.length > 1 ? 3 : 1 };
      const { rows, verbatim, keyLimit } = await loadFile(await host.file('in.csv', text), options, host);
      const isKept = sql`k % ${every} <> 1 AND ${every} < 4`;
      const leftOut = bitsOf(
        sql`SELECT ${keyLimit} AS k UNION SELECT k FROM (${rows}) WHERE NOT (${isKept})`,
        keyLimit,
      );
      const query = sql`FROM (${rows}) WHERE ${isKept}`;
      expect(verbatim).toBeDefined();
      expect(await written({ query, verbatim: { ...verbatim, leftOut } })).toEqual(await written({ query }));
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 60 });
});

test.each(['a;b\n1;2\n', 'a,b\n1,27" screen\n', 'a,b,\n1,2,\n', 'a,b\n1,2\r\n3,4\n'])(
  '%j is not copied as it is',
  async (text) => {
    expect((await loadFile(await host.file('in.csv', text), {}, host)).verbatim).toBeUndefined();
  },
);

test('a file that has changed since it was checked is not copied', async () => {
  const file = await host.file('in.csv', 'a,b\n1,2\n');
  const { rows, verbatim } = await loadFile(file, {}, host);
  appendFileSync(pathOf(file), '3,4\n');
  await expect(written({ query: rows, verbatim })).rejects.toThrow(/in.csv was changed/);
});
