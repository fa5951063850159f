import fc from 'fast-check';
import { expect, test } from 'vitest';
import { completedPart, tokensOf, underlined } from './tokens';

const kinds = (text, columns) =>
  tokensOf(text, columns).map(({ kind, start, end }) => `${kind} ${text.slice(start, end)}`);

test('tells columns from functions, keywords and literals of the same spelling', () => {
  const text = `length(Length) > 1.5 AND date < DATE '2020-01-01' OR "Größe ""cm""" = 'it''s date' -- date`;
  expect(kinds(text, ['length', 'DATE', 'größe "cm"'])).toEqual([
    'function length',
    'column Length',
    'number 1.5',
    'keyword AND',
    'column date',
    'keyword DATE',
    "text '2020-01-01'",
    'keyword OR',
    'column "Größe ""cm"""',
    "text 'it''s date'",
    'comment -- date',
  ]);
});

test('any text gives tokens in order, inside the text', () => {
  const text = fc.string({ unit: fc.constantFrom(...`ab1 '"-/*(.\né`.split('')) });
  fc.assert(
    fc.property(text, (typed) => {
      const edges = [0, ...tokensOf(typed, ['a']).flatMap(({ start, end }) => [start, end]), typed.length];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    }),
    { seed: 1 },
  );
});

test.each([
  ['a > hei|ght', 'height'],
  ['a > |', ''],
  ['"first n| > 1', '"first n'],
  ['"first| name" > 1', '"first name"'],
  ["a = 'hei|", undefined],
  ['a > 20|', undefined],
])('a completion in %s replaces %s', (marked, replaced) => {
  const text = marked.replace('|', '');
  const part = completedPart(text, marked.indexOf('|'));
  expect(part && text.slice(part.start, part.end)).toBe(replaced);
});

test('a mistake at the end of the text is underlined on its last character', () => {
  expect(underlined('a <=  ', { start: 6, end: 6 })).toEqual({ start: 3, end: 4 });
  expect(underlined('abc > 1', { start: 0, end: 3 })).toEqual({ start: 0, end: 3 });
});
