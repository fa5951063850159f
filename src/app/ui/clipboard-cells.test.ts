import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { asOneCell, wellQuoted } from './clipboard-cells';

const pasted = (text) => Papa.parse(wellQuoted(text), { delimiter: '\t', newline: '\n' }).data;

test('a bare cell keeps its quotes, and a quoted one its line breaks', () => {
  expect(pasted('"Big" Jim\t5" disk\n"Two\n""lines"""\t"open\nlast\tone')).toEqual([
    ['"Big" Jim', '5" disk'],
    ['Two\n"lines"', '"open'],
    ['last', 'one'],
  ]);
});

test('a copied cell pastes as the one cell that it was', () => {
  const text = fc.string({ unit: fc.constantFrom('a', ' ', '"', '\t', '\n', ',') }).filter((it) => it[0] !== '\t');
  fc.assert(
    fc.property(text, (cell) => {
      expect(pasted(`x\t${asOneCell(cell)}`)).toEqual([['x', cell]]);
    }),
    { seed: 1 },
  );
});

test('a copied formula stays text, and a negative number stays a number', () => {
  expect(['=1+1', '-2,10'].map(asOneCell)).toEqual(["'=1+1", '-2,10']);
});
