import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SluiceError } from '../../errors/sluice-error';
import { anyCell, contentsOf } from '../../testing/files';
import { testHost } from '../../testing/host';
import { loadFile } from '../read';

const host = await testHost();
const runs = { seed: 7, numRuns: 200 };
const read = async (content, options, chunkBytes) =>
  contentsOf(loadFile(await host.file('in.csv', content), options, { ...host, chunkBytes }), host);
const anyDelimiter = fc.constantFrom(',', ';', '\t', '|', ' ', '€');
const anyLineEnd = fc.constantFrom('\n', '\r\n', '\r');

test('a cell comes out as it went in, in its row, whatever the dialect and the chunks', async () => {
  const anyRecord = fc.tuple(fc.array(fc.tuple(anyCell, fc.boolean()), { minLength: 3, maxLength: 3 }), anyLineEnd);
  const anyFile = fc.tuple(fc.array(anyRecord), anyDelimiter, fc.option(anyLineEnd), fc.integer({ min: 1, max: 80 }));
  await fc.assert(
    fc.asyncProperty(anyFile, async ([records, delimiter, lineEnd, chunkBytes]) => {
      const spelled = ([cell, isQuoted]) =>
        isQuoted || /^"|[\r\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
      const lines = records.map(([cells, own]) => cells.map(spelled).join(delimiter) + (lineEnd ?? own));
      const content = ['a', 'b', 'c'].join(delimiter) + (lineEnd ?? '\n') + lines.join('');
      const { rows, facts } = await read(content, { delimiter }, chunkBytes);
      const all = records.map(([cells], index) => [index + 2, ...cells.map(([cell]) => cell || null)]);
      expect(rows).toEqual(all.filter((row) => row.slice(1).some(Boolean)));
      expect(facts.skipped.emptyRows ?? 0).toBe(all.length - rows.length);
      expect(facts.multilineCells).toBe(rows.flat().filter((cell) => /[\r\n]/.test(cell)).length);
    }),
    runs,
  );
});

test('whatever the text, each piece of it is in one row or one unreadable record, in order', async () => {
  const anyPieces = fc.array(fc.constantFrom('N', 'N', ',', ',', '"', '"', '\n', '\n', '\r\n', '\r', ' ', '\0'), {
    size: 'medium',
  });
  await fc.assert(
    fc.asyncProperty(
      anyPieces,
      fc.constantFrom('a', 'a,b'),
      fc.integer({ min: 1, max: 20 }),
      async (pieces, header, chunkBytes) => {
        const content = `${header}\n${pieces.map((piece, index) => (piece === 'N' ? `<${index}>` : piece)).join('')}`;
        const options = { delimiter: ',', quote: '"', headerRow: 1 };
        const whole = await read(content, options);
        expect(await read(content, options, chunkBytes)).toEqual(whole);
        const records = [...whole.rows, ...whole.unreadable].sort((a, b) => a[0] - b[0]);
        expect(records.flat().join().match(/<\d+>/g)).toEqual(content.match(/<\d+>/g));
        expect(new Set(records.map(([row]) => row)).size).toBe(whole.facts.read);
        expect(whole.facts.lastRow).toBe(records.at(-1)?.[0] ?? 1);
      },
    ),
    runs,
  );
});

test('whatever the bytes, a file is read or refused', async () => {
  const anyText = fc.array(anyCell, { size: 'medium' }).map((cells) => cells.join(''));
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.uint8Array(), anyText), async (content) => {
      const result = await read(content, {}).catch((error) => error);
      if (result instanceof Error) expect(result).toBeInstanceOf(SluiceError);
      else expect(result.rows.length + result.unreadable.length).toBe(result.facts.read);
    }),
    runs,
  );
});

test('quotes that each run to the end of the file cost a line each', async () => {
  const loaded = await loadFile(await host.file('in.csv', `a,b\n${'x","y\n'.repeat(200_000)}`), {}, host);
  expect(loaded.facts).toMatchObject({ read: 200_000, unreadable: 200_000 });
});

test.each(['\n', '\n\n,\n', ',\n\n"",\n', ' \n', '\r\n'])('empty rows at the end, %j, are skipped', async (end) => {
  const rows = Array.from({ length: 50 }, (_, i) => [i + 2, `${i}`, 'x']);
  const contents = await read(`a,b\n${rows.map(([, a, b]) => `${a},${b}\n`).join('')}${end}`, {}, 40);
  expect(contents).toMatchObject({ rows, facts: { read: 50, skipped: { emptyRows: end.split('\n').length - 1 } } });
});
