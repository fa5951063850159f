import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lookAlikesIn } from './look-alikes';
import { isGarbled, splitUnit, ungarbled } from './slips';

const verdict = (common: string, rare: string, rows = 20) =>
  lookAlikesIn([
    { value: common, rows },
    { value: rare, rows: 1 },
  ]).map(({ edits }) => (edits === 0 ? 'respelled' : 'slip'))[0];

test.each([
  ['New York', 'new  york ', 'respelled'],
  ['Müller GmbH', 'MULLER G.m.b.H.', 'respelled'],
  ['Köln', 'KÃ¶ln', 'respelled'],
  ['King, Ada', 'Ada King', 'respelled'],
  ['Berlin', 'Berlni', 'slip'],
  ['Heart attack', 'Hexrt attxck', 'slip'],
  ['active', 'inactive', undefined],
  ['Northwest Region', 'Northeast Region', undefined],
  ['Store 12', 'Store 13', undefined],
  ['Grade A', 'Grade B', undefined],
  ['1.5', '15', undefined],
  ['5', '-5', undefined],
  ['A', 'A-', undefined],
  ['C', 'C#', undefined],
  ['?', '-', undefined],
  ['किला', 'केला', 'slip'],
  ['かき', 'かぎ', undefined],
])('beside %s, %s is %s', (common, rare, expected) => {
  expect(verdict(common, rare)).toBe(expected);
});

test('another letter makes another word, unless it is far rarer and near to one word only', () => {
  expect(verdict('Berlin', 'Merlin', 2)).toBeUndefined();
  const tallies = [
    { value: 'Bolton', rows: 9 },
    { value: 'Boston', rows: 9 },
    { value: 'Boxton', rows: 1 },
  ];
  expect(lookAlikesIn(tallies)).toEqual([]);
});

test('text that was read in the wrong encoding is found and read anew, and sound text is left', () => {
  const letters = fc.array(fc.constantFrom(...'aZ éüßñçŁšЖ€’'.split('')), { maxLength: 8 });
  const mends = fc.property(letters, fc.constantFrom('windows-1252', 'latin1'), (parts, encoding) => {
    const text = `${parts.join('')}ö`;
    const bytes = Buffer.from(text);
    expect(isGarbled(text)).toBe(false);
    expect(ungarbled(encoding === 'latin1' ? bytes.toString('latin1') : new TextDecoder(encoding).decode(bytes))).toBe(
      text,
    );
  });
  fc.assert(mends, { seed: 2 });
  expect(['SÃO PAULO', 'Ångström', 'Âge', 'château'].filter(isGarbled)).toEqual([]);
  expect(ungarbled('K\uFFFDln')).toBeUndefined();
});

test('a number is told from its unit', () => {
  expect(
    ['12.5 kg', '$5', '7%', '1,5m', '8', 'kg', '1 2'].map((text) => Object.values(splitUnit(text) ?? {}).join('|')),
  ).toEqual(['12.5|kg', '5|$', '7|%', '1,5|m', '8|', '', '']);
});
