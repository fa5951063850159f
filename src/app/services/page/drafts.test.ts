import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blankDefinition, definitionOf, functionsIn, readDefinition, serviceProblems } from './drafts';
import source from './starter.py?raw';

test('each key at fault gets its own problem', () => {
  const wrong = { ...blankDefinition(), location: 'ftp://example.com', inputColumns: [{ name: 'vin' }] };
  expect(serviceProblems(wrong).map(({ field }) => field)).toEqual(['name', 'location', 'inputColumns']);
  expect(readDefinition('{ "name": ').problems[0].cause).toContain('not JSON');
});

test('whatever a key holds, the check ends and finds no bug', () => {
  const keys = fc.constantFrom(...Object.keys(blankDefinition()), 'credentials', 'id', 'other');
  const check = fc.property(fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 })), (value) => {
    expect(JSON.stringify(serviceProblems(value))).not.toContain('hit a bug');
  });
  fc.assert(check, { seed: 6 });
});

test("a function's first definition comes from its text and its reply", () => {
  const [name] = functionsIn(source);
  const definition = definitionOf({ module: 'codes', source }, name, 'out_sku,tag_value,tag_category\r\nA,B,VALID');
  expect(serviceProblems(definition)).toEqual([]);
  expect(definition).toMatchObject({
    location: '/idq/custom/codes/idq_cleanse_code',
    inputColumns: [{ name: 'in_sku' }],
    parameters: [{ name: 'default_code' }],
  });
});
