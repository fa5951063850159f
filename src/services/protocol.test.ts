import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { checkedService } from '../flow/flow-file';
import { REPLY_HEADER, upperAt } from '../testing/gateway';
import { replyRows, requestText } from './protocol';

const upper = upperAt('http://127.0.0.1/upper');
const json = { ...upper, supportsJson: true };

test('a request has no header, and an empty cell is still a line', () => {
  expect(requestText(upper, [['a,b'], [''], [' c'], ['=1']])).toBe('"a,b"\n""\n" c"\n=1');
  expect(requestText(json, [['a'], ['']])).toBe('[{"in_code":"a"},{"in_code":""}]');
});

test('any cells come back as they were answered', () => {
  const cell = fc.string({ unit: fc.constantFrom('a', ',', '"', '\n', '\r', ' ', 'é', ';') });
  fc.assert(
    fc.property(fc.array(cell, { minLength: 1 }), fc.constantFrom('\n', '\r\n'), (cells, newline) => {
      const rows = cells.map((value) => [value, 'T', 'VALID']);
      const text = Papa.unparse([REPLY_HEADER.split(','), ...rows], { newline }) + newline;
      expect(replyRows(upper, text, rows)).toEqual(rows);
    }),
    { seed: 6, numRuns: 500 },
  );
});

test('columns are found by name, and EMPTY is MISSING', () => {
  expect(replyRows(upper, ',TAG_CATEGORY,out_code,tag_value\n0,eMpTy,,NONE\n', [['a']])).toEqual([
    ['', 'NONE', 'MISSING'],
  ]);
});

test("a JSON reply's numbers keep their digits", () => {
  const reply = '[{"out_code":12345678901234567890.50,"tag_value":null,"tag_category":"VALID"}]';
  expect(replyRows(json, reply, [['a']])).toEqual([['12345678901234567890.50', '', 'VALID']]);
});

test.each([
  [upper, '', /is empty/],
  [upper, 'out_code,tag_category\nA,VALID', /no column tag_value/],
  [upper, `${REPLY_HEADER}\nA,T,MAYBE`, /"MAYBE"/],
  [upper, `${REPLY_HEADER}\nA,T,VALID\nB,T,VALID`, /2 rows for the 1 row sent/],
  [upper, `${REPLY_HEADER}\nA,B,T,VALID`, /4 cells in row 1/],
  [upper, `${REPLY_HEADER}\n"A,T,VALID`, /is not CSV/],
  [{ ...upper, batchSize: 1 }, REPLY_HEADER, /0 rows/],
  [json, '{}', /not a JSON array/],
  [json, '[{"out_code":"A","tag_category":"VALID"}]', /no column tag_value/],
])('a broken reply fails, and says how: %#', (service, text, words) => {
  expect(() => replyRows(service, text, [['a']])).toThrow(words);
});

describe.each([upper, json])('a reply that echoes its inputs, with supportsJson $supportsJson', (service) => {
  function read(sent, echoed) {
    const rows = echoed.map((IN_CODE) => ({ IN_CODE, out_code: 'X', tag_value: 'T', tag_category: 'VALID' }));
    const text = service.supportsJson ? JSON.stringify(rows) : Papa.unparse(rows);
    return replyRows(
      service,
      text,
      sent.map((code) => [code]),
    );
  }

  test.each([
    [['a', 'b', 'c'], ['a', 'c', 'b'], 2],
    [['a', 'b'], ['a', 'a'], 2],
    [['a', 'b'], ['B', 'A'], 1],
    [['a', 'A'], ['A', 'a'], 1],
    [['', 'a'], ['a', ''], 1],
    [['2', '01'], ['1.0', '2.0'], 1],
  ])('fails where %j comes back as %j', (sent, echoed, row) => {
    expect(() => read(sent, echoed)).toThrow(`out of order: its row ${row} has`);
  });

  test.each([
    [
      ['a', 'b', 'a'],
      ['a', 'b', 'a'],
    ],
    [
      [' a', 'A'],
      ['A', 'A'],
    ],
    [
      ['007', '7', 'NA', ''],
      ['7.0', '7.0', '', ''],
    ],
    [
      ['4111', '5500'],
      ['****', '****'],
    ],
  ])('is taken where %j comes back as %j', (sent, echoed) => {
    expect(read(sent, echoed)).toEqual(sent.map(() => ['X', 'T', 'VALID']));
  });

  test('fails for every order but the right one', () => {
    const orders = fc
      .array(fc.string({ unit: fc.constantFrom('a', 'A', '0', '1', ' ', ',') }), { minLength: 2 })
      .chain((sent) => fc.tuple(fc.constant(sent), fc.shuffledSubarray(sent, { minLength: sent.length })));
    const holds = ([sent, echoed]) => {
      expect(read(sent, sent)).toHaveLength(sent.length);
      if (echoed.some((code, i) => code !== sent[i])) expect(() => read(sent, echoed)).toThrow('out of order');
    };
    fc.assert(fc.property(orders, holds), { seed: 6, numRuns: 200 });
  });
});

test.each([
  [{ location: 'https://${apiKey}.example.com/' }, /only after the host/],
  [{ location: 'https://ana:${word}@example.com/' }, /location/],
  [{ location: '/idq/custom/${module}/idq_x' }, /location/],
  [{ location: 'file:///etc/passwd' }, /location/],
  [{ location: 'http://ana:pw@127.0.0.1/' }, /location/],
  [{ location: '/idq/custom/../idq_x' }, /location/],
  [{ location: '/idq/custom/codes/helper' }, /location/],
  [{ inputColumns: [{ name: 'code' }] }, /starting with in_/],
  [{ outputColumns: [{ name: 'out_code' }] }, /tag_value and tag_category/],
  [{ batchSize: 1, sendFullDataSet: true }, /batchSize/],
  [{ batchsize: 1 }, /Did you mean "batchSize"/],
])('a definition with %j is refused', (change, words) => {
  expect(() => checkedService({ ...upper, ...change })).toThrow(words);
});
