import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { gathered } from './gathering';

const RECORDS = [
  ['id', 'note'],
  ['1', 'two\nlines'],
  ['2', 'a "quote",\n"and" é'],
  ['3', ''],
  ['4', 'last'],
];
const BYTES = new TextEncoder().encode(`${Papa.unparse(RECORDS, { newline: '\n' })}\n`);

async function* byteByByte(seen = { bytes: 0 }): AsyncGenerator<Uint8Array> {
  while (seen.bytes < BYTES.length) yield BYTES.slice(seen.bytes, ++seen.bytes);
}

test('a sample ends with a whole record wherever it is cut, and the rest is not read', async () => {
  const lengths = new Set<number>();
  for (let most = 0; most < BYTES.length; most++) {
    const seen = { bytes: 0 };
    const { blob, isPartial } = await gathered(byteByByte(seen), most);
    const { data } = Papa.parse(await blob.text(), { delimiter: ',', skipEmptyLines: true });
    expect([data, isPartial, seen.bytes]).toEqual([RECORDS.slice(0, data.length), true, most + 1]);
    lengths.add(data.length);
  }
  expect([...lengths]).toEqual([0, 1, 2, 3, 4]);
});

test('a table that just fits is kept whole, however short a sample would be', async () => {
  const { blob, isPartial } = await gathered(byteByByte(), BYTES.length, 10);
  expect([new Uint8Array(await blob.arrayBuffer()), isPartial]).toEqual([BYTES, false]);
});
