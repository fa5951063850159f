import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { SluiceError } from '../errors/sluice-error';
import { KINDS } from '../nodes/registry';
import { flowOf, IN, OUT } from '../testing/runs';
import { flowJsonSchema, parseFlow, printFlow } from './flow-file';
import { flowProblems } from './problems';

const parsed = (...nodes) => parseFlow(JSON.stringify({ version: 1, name: 'F', nodes }), 'f.json');

test('a version 1 flow with all 16 kinds of node of 0.1.0 opens whole, and can run', () => {
  const text = readFileSync(new URL('fixtures/version-1.flow.json', import.meta.url), 'utf8');
  const flow = parseFlow(text, 'f.json');
  expect(JSON.parse(printFlow(flow))).toEqual(JSON.parse(text));
  expect(flowProblems(flow)).toEqual([]);
  expect(new Set(flow.nodes.map(({ kind }) => kind)).size).toBe(16);
});

test('the JSON Schema takes that flow, and no unknown key', () => {
  const schema = z.fromJSONSchema(JSON.parse(JSON.stringify(flowJsonSchema())));
  const flow = JSON.parse(readFileSync(new URL('fixtures/version-1.flow.json', import.meta.url), 'utf8'));
  expect(schema.safeParse(flow).error).toBeUndefined();
  expect(schema.safeParse({ ...flow, nodes: [{ ...OUT, mood: 'append' }] }).success).toBe(false);
});

test.each([
  [[{ name: 'A', kind: 'not-null', colums: ['x'] }], /A: The key "colums" is unknown. Did you mean "columns"\?/],
  [[{ name: 'A', kind: 'notnull' }], /A: .*"notnull". Did you mean "not-null"\?/],
  [[{ ...IN, read: { delimeter: ';' } }], /IN: "read" has an unknown key, "delimeter"/],
  [[{ ...OUT, mode: 'merge' }], /OUT: "mode" .*append/],
  [[{ ...OUT, maxErrors: -1 }], /OUT: "maxErrors" .*percentage/],
  [[IN, IN], /IN: Two nodes have this name/],
  [[{ kind: 'target' }], /Node 1: "name"/],
])('%j is refused by name', (nodes, message) => {
  expect(() => parsed(...nodes)).toThrow(message);
});

test('a later version is refused before its keys are looked at', () => {
  expect(() => parseFlow('{"version": 2, "steps": []}', 'f.json')).toThrow(/f.json is a flow of version 2/);
});

test.each([
  [[IN], /no target/],
  [[IN, { ...OUT, name: '../OUT' }], /path separator/],
  [[IN, OUT, { ...OUT, name: 'out', from: 'IN' }], /has the name of another/],
  [[IN, { ...OUT, name: 'snp_check_tab' }], /has the name of another/],
  [[IN, OUT, { name: 'A', kind: 'not-null', columns: ['x'], from: 'IN' }], /leads to no target/],
  [[IN, OUT, { name: 'A', kind: 'not-null', columns: ['x'] }], /follows the target/],
  [[IN, { ...OUT, from: 'in' }], /no node "in"/],
  [[IN, { name: 'A', kind: 'range', column: 'x', min: 5, max: 1 }, OUT], /above the highest/],
  [[IN, { name: 'A', kind: 'condition', where: 'x > 1', rejectWhere: 'x > 2' }, OUT], /both/],
  [[IN, { ...OUT, mode: 'incremental' }], /needs a key/],
  [[IN, { ...OUT, recycleErrors: true, updateKey: ['x'] }], /replaces its rows/],
])('the draft %j opens but cannot run', (nodes, cause) => {
  expect(flowProblems(flowOf(...nodes))[0].cause).toMatch(cause);
});

test('whatever a file holds, it opens or is refused in words', () => {
  const name = fc.constantFrom('A', 'B', 'C', '__proto__', 'constructor');
  const node = fc.constantFrom(...KINDS).chain(({ kind, fields }) => {
    const setting = fc.dictionary(
      fc.constantFrom(...Object.keys(fields)),
      fc.oneof(name, fc.array(name), fc.jsonValue({ maxDepth: 1 })),
      { maxKeys: 1 },
    );
    return fc
      .tuple(fc.record({ name, from: name }, { requiredKeys: ['name'] }), setting)
      .map(([base, values]) => ({ ...base, ...values, kind }));
  });
  const outcome = (nodes) => {
    try {
      return Array.isArray(flowProblems(parsed(...nodes)));
    } catch (error) {
      return error instanceof SluiceError;
    }
  };
  fc.assert(fc.property(fc.array(node, { maxLength: 4 }), outcome), { seed: 3, numRuns: 2000 });
});
