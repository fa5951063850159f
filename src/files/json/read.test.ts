import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyCell, contentsOf } from '../../testing/files';
import { testHost } from '../../testing/host';
import { loadFile } from '../read';
import { Walker } from './walker';

const host = await testHost();
const read = async (content, options = {}, chunkBytes) =>
  contentsOf(loadFile(await host.file('in.txt', content), options, { ...host, chunkBytes }), host);

test('keeps numbers as written, keys in their order, and nested values as JSON', async () => {
  const { facts, rows } = await read(
    '[{"2": 1.50, "1": 12345678901234567890}, {"__proto__": {"a": [1e3, null, []], "b": true}}]',
  );
  expect(facts).toMatchObject({ layout: { format: 'json' }, decimalColumns: ['2'], headers: ['2', '1', '__proto__'] });
  expect(rows).toEqual([
    [2, '1.50', '12345678901234567890', null],
    [3, null, null, '{"a":[1e3,null,[]],"b":true}'],
  ]);
});

test('a key that first appears in the last of many records is a column', async () => {
  const { facts, rows } = await read(`${'{"a":1}\n'.repeat(2000)}{"late":"x\\ny"}`, {}, 1000);
  expect([facts.headers, rows.at(-1)]).toEqual([
    ['a', 'late'],
    [2002, null, 'x\ny'],
  ]);
});

test('finds the list within an object, or the one that `sheet` names', async () => {
  const wrapped = '{"total": 2, "links": [{"rel": "self"}], "data": {"items": [{"a": 1}, {"a": 2}]}}';
  const { facts, rows } = await read(wrapped);
  expect(facts.layout).toMatchObject({ sheet: 'data.items', sheets: ['links', 'data.items'] });
  expect(rows).toEqual([
    [2, '1'],
    [3, '2'],
  ]);
  expect((await read(wrapped, { sheet: 'links' })).rows).toEqual([[2, 'self']]);
});

test.each([
  ['[["a","b"],[1,2]]', [[2, '1', '2']]],
  ['{"a": 1, "b": [2]}', [[2, '1', '[2]']]],
  [
    '{\n"a": 1\n}\n{\n"a": 2\n}',
    [
      [2, '1'],
      [3, '2'],
    ],
  ],
])('reads %j', async (content, rows) => {
  expect((await read(content)).rows).toEqual(rows);
});

test('a bad line costs itself only, and adds no column', async () => {
  const { facts, rows, unreadable } = await read('{"a":1}\n{"b":2} x\n\n{"a":1,"a":2}\n{"a":3}\n');
  expect([facts.headers, rows]).toEqual([
    ['a'],
    [
      [2, '1'],
      [6, '3'],
    ],
  ]);
  expect(unreadable).toEqual([
    [3, 'Line 2 is not one whole JSON object: {"b":2} x'],
    [5, 'This record has a key twice: a: 1, a: 2'],
  ]);
});

test.each([
  ['[{"a":1},\n{"a" 2}]', /mistake in line 2/],
  ['[{"a":1},\n{"a":2}', /breaks off at line 2/],
  ['[]', /is empty/],
  ['{"a": {"0": 1}}', /no list of records/],
])('refuses %j', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('a value comes out as it went in, whatever the chunks', async () => {
  const anyValue = fc.oneof(anyCell, fc.jsonValue({ maxDepth: 2 }));
  const anyFile = fc.tuple(fc.array(anyValue, { minLength: 2 }), fc.boolean(), fc.integer({ min: 1, max: 60 }));
  await fc.assert(
    fc.asyncProperty(anyFile, async ([values, asLines, chunkBytes]) => {
      const records = values.map((value) => ({ id: 'x', value }));
      const content = asLines
        ? records.map((record) => JSON.stringify(record)).join('\r\n')
        : JSON.stringify(records, null, 1);
      const cellOf = (value) => (typeof value === 'string' || value === null ? value || null : JSON.stringify(value));
      expect((await read(content, {}, chunkBytes)).rows).toEqual(
        values.map((value, at) => [at + 2, 'x', cellOf(value)]),
      );
    }),
    { seed: 3, numRuns: 100 },
  );
});

test('a record of nulls is a row', async () => {
  expect((await read('[{"a": 1}, {"a": null}, {}]')).rows).toEqual([
    [2, '1'],
    [3, null],
    [4, null],
  ]);
});

test.each([
  [
    'table',
    '{"schema":{"fields":[{"name":"id","type":"integer"},{"name":"a","type":"string"}],"pandas_version":"1.4.0"},"data":[{"id":1,"a":"x"},{"id":2,"a":null}]}',
  ],
  ['split', '{"columns":["id","a"],"index":[0,1],"data":[[1,"x"],[2,null]]}'],
  ['split', '{"data":[[1,"x"],[2,null]],"columns":["id","a"]}'],
])("reads pandas' %s layout", async (_, content) => {
  const { facts, rows } = await read(content);
  expect([facts.headers, ...rows]).toEqual([
    ['id', 'a'],
    [2, '1', 'x'],
    [3, '2', null],
  ]);
});

test.each([
  ['{"columns":[{"name":"id","type":"int"},{"name":"a"}],"data":[[1,"x"]]}', ['id', 'a'], ['1', 'x']],
  ['{"count":1,"columns":["id","a"],"rows":[[1,"x"]]}', ['id', 'a'], ['1', 'x']],
  ['{"range":"A1:B2","values":[["id","a"],[1,"x"]]}', ['id', 'a'], ['1', 'x']],
  ['{"columns":["a","a"],"data":[[1,"x"]]}', ['a', 'a_2'], ['1', 'x']],
  ['{"columns":["index"],"index":[null],"data":[[1]]}', ['index_2', 'index'], [null, '1']],
])('reads the lists of %s as rows', async (content, headers, cells) => {
  const { facts, rows } = await read(content);
  expect([facts.headers, ...rows]).toEqual([headers, [2, ...cells]]);
});

test('a text is JSON exactly where JSON.parse says so, however it is cut', () => {
  const bits = String.raw`{ } [ ] , : " "a" "\u00e9" "\x" \ \" 1 01 -0.5e+3 1. - true nul null "b":`.split(' ');
  const texts = fc
    .array(fc.constantFrom(...bits, ' ', '\n', '\u00A0'), { maxLength: 5 })
    .map((parts) => `[${parts.join('')}]`);
  const verdicts = fc.sample(fc.tuple(texts, fc.nat(8)), { seed: 3, numRuns: 20_000 }).flatMap(([text, cut]) => {
    // These two are allowed on purpose: a comma before a bracket, and one value after another.
    if (/,\s*[\]}]|\].*\[/s.test(text)) return [];
    const walker = new Walker({ open() {}, close() {}, value() {} });
    const passes = walker.write(text.slice(0, cut)) && walker.write(text.slice(cut)) && walker.end();
    try {
      JSON.parse(text);
      return { text, passes, isJson: true };
    } catch {
      return { text, passes, isJson: false };
    }
  });
  expect(verdicts.filter(({ isJson }) => isJson).length).toBeGreaterThan(1000);
  expect(verdicts.filter(({ passes, isJson }) => passes !== isJson)).toEqual([]);
});
