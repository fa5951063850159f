import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesPattern } from '../expression/tree';
import { testTable } from '../testing/expressions';
import { flowHost } from '../testing/runs';
import { contractPattern, sluicePattern } from './ecmascript';

const { jobRunner } = await flowHost();
const SIGNS = ['a', 'b', 'Z', '1', '_', '-', '.', 'é', ' ', '\u00A0', '\n', '\r', '\v', ']', '^'];
const VALUES = ['a', 'é', '1', '.', ...SIGNS.flatMap((one) => [`a${one}`, `${one}1`, `b${one}Z`])];
const SHARED = String.raw`a b 1 é - . \. \d \D \s \S [a-z] [^a] [\s\d] [^\S1] [\]^-] [\s\S] (a|1) (?:b.) \x5A`.split(
  ' ',
);

function patterns(atoms) {
  const piece = fc.tuple(fc.constantFrom(...atoms), fc.constantFrom('', '', '*', '+', '?', '{2}', '{0,2}?'));
  const alternative = fc
    .tuple(fc.constantFrom('', '^'), fc.array(piece, { minLength: 1, maxLength: 3 }), fc.constantFrom('', '$'))
    .map((parts) => parts.flat(2).join(''));
  return fc.array(alternative, { minLength: 1, maxLength: 2 }).map((alternatives) => alternatives.join('|'));
}

const expectAgreement = (given, pair) =>
  jobRunner.job('patterns', {}, async ({ db }) => {
    const table = await testTable(db, { v: VALUES });
    const agrees = fc.asyncProperty(given, async (pattern) => {
      const [ours, theirs] = pair(pattern);
      const wanted = VALUES.map((value) => (new RegExp(theirs).test(value) ? 'T' : 'F'));
      expect(await table.answers(matchesPattern('v', ours))).toEqual(wanted);
    });
    await fc.assert(agrees, { seed: 31, numRuns: 150 });
  });

test("an imported pattern answers on DuckDB as the contract's does in JavaScript", () =>
  expectAgreement(
    patterns([...SHARED, ...String.raw`\w \W [^\W_] [\w-.] \u00E9 [^] [] \_ ]`.split(' ')]),
    (pattern) => [sluicePattern(pattern), pattern],
  ));

test("an exported pattern answers in JavaScript as the flow's does on DuckDB", () =>
  expectAgreement(patterns([...SHARED, String.raw`\x{E9}`, String.raw`\_`]), (pattern) => [
    pattern,
    contractPattern(pattern),
  ]));

test.each([String.raw`\w`, String.raw`\p{L}`, '[[:alpha:]]', '(?i)a', '(?i:a)', String.raw`a\b`, '[]a]', '😀+'])(
  '%s is not exported',
  (pattern) => expect(() => contractPattern(pattern)).toThrow(/contract|other side/),
);
