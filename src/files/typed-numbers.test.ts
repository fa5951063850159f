import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sql } from '../database/sql';
import { readSource } from '../run/sources/source';
import { commandFolder } from '../testing/command';
import { testHost } from '../testing/host';
import { profileHost } from '../testing/profiles';
import { flowHost, flowOf, IN, OUT } from '../testing/runs';
import { partsOf, textCell, zipOf } from '../testing/workbooks';

const host = await testHost();
const TYPED = ['1.125', '2.5', '10.001'];
const TEXT = ['1,500', '2,25', '10,5'];
const records = TYPED.map((typed, i) => `{"typed": ${typed}, "text": "${TEXT[i]}"}`);
// The table starts in the second column.
const sheetRows = TYPED.map((typed, i) => `<row><c/><c><v>${typed}</v></c>${textCell('C1', TEXT[i])}</row>`);
const parquet = await host.disk.capture('in', (path) =>
  host.db.run(sql`COPY (SELECT unnest([${sql.join(TYPED)}])::DOUBLE AS typed, unnest([${sql.join(TEXT)}]) AS text)
    TO ${path} (FORMAT parquet)`),
);
const FILES = {
  'in.json': `[${records.join()}]`,
  'in.jsonl': records.join('\n'),
  'in.parquet': readFileSync(parquet.path),
  'in.xlsx': await zipOf(
    partsOf({ Sheet: `<row>${textCell('B1', 'typed')}${textCell('C1', 'text')}</row>${sheetRows.join('')}` }),
  ),
};
const rules = ['typed', 'text'].map((column) => ({ name: column, kind: 'range', column, max: 10 }));

test.each(Object.keys(FILES))('the true numbers of %s and its numbers in text are both read rightly', async (file) => {
  const flow = (read) => flowOf({ ...IN, file, read }, ...rules, OUT);
  const { sluice, read } = commandFolder({ ...FILES, 'set.json': flow({ decimalMark: ',' }), 'unset.json': flow({}) });
  await Promise.all(['set', 'unset'].map((name) => sluice('run', `${name}.json`, '--out', name)));
  expect(read('set/OUT.csv')).toBe('typed,text\n"1,125","1,500"\n"2,5","2,25"\n');
  expect(read('unset/OUT.csv')).toBe('typed,text\n1.125,"1,500"\n2.5,"2,25"\n');
});

const profiled = await profileHost();

test.each([{}, { decimalMark: ',' }])('so are they in a profile, with %j', async (read) => {
  const sums = await profiled(FILES['in.json'], ({ profile }) => profile.columns.map(({ sum }) => sum), { read });
  expect(sums).toEqual(['13.626', '14.25']);
});

const { jobRunner, filesOf, run } = await flowHost();

test('a column may hold both, and what is nested stays JSON', async () => {
  const input = '[{"a": 1.500, "b": [1.5]}, {"a": "1,5"}, {"a": "1.500"}]';
  const flow = flowOf({ ...IN, read: { decimalMark: ',' } }, { name: 'R', kind: 'condition', where: 'a = 1.5' }, OUT);
  expect((await run(flow, input)).loaded).toEqual(['1,500,[1.5]', '1,5,']);
});

test('setting the mark does not load delimited text again', async () => {
  const files = filesOf({ 'in.csv': 'a\n1.500\n' });
  const loaded = (read) =>
    jobRunner.job('read', {}, async (job) => (await readSource({ ...IN, read }, files, job)).source.loaded);
  expect(await loaded({})).toBe(await loaded({ decimalMark: ',' }));
});
