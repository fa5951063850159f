import { expect, test } from 'vitest';
import { KNOWN_PATTERNS, patternInWords } from './pattern-words';
import { matchesPattern } from './tree';
import { inWords, plainText, requirement } from './words';

test.each([
  [String.raw`\d{5}`, 'has 5 digits', 'have 5 digits'],
  [String.raw`\d+`, 'has digits only', 'have digits only'],
  [String.raw`\d{2}\.\d{4}`, 'has the shape 99.9999', 'have the shape 99.9999'],
  [String.raw`9\d{2}`, 'has "9", then 2 digits', 'have "9", then 2 digits'],
  [String.raw`[A-Z]+-\d`, 'has capital letters, "-", then 1 digit', 'have capital letters, "-", then 1 digit'],
  [KNOWN_PATTERNS.email, 'looks like an email address', 'look like an email address'],
])('%s is read back in words', (pattern, is, must) => {
  const expr = matchesPattern('a', pattern);
  expect([plainText(inWords(expr)), requirement(expr)]).toEqual([`a ${is}`, `a must ${must}`]);
});

test.each(['', 'abc', String.raw`\d{5}?`, String.raw`\d-?\d`, String.raw`\d.\d`, String.raw`\d|x`, '[A-Z]{2,3}'])(
  '%j gets no words, since they would leave something out',
  (pattern) => expect(patternInWords(pattern)).toBeUndefined(),
);
