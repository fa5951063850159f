import { expect, test } from 'vitest';
import { builtInNamed } from '../../../services/lookup';
import { blankDefinition } from '../page/drafts';
import { likelyColumn, withChoice, withInput, withParameter } from './edits';

const email = builtInNamed('cleanse_email');
const custom = { ...blankDefinition('vin'), name: 'mine', location: 'https://example.com/vin' };

test.each([
  ['in_email', ['Email sent', 'E-Mail'], 'E-Mail'],
  ['in_email', ['ID', 'workEmail'], 'workEmail'],
  ['in_postal_code', ['Country code', 'ZIP'], 'ZIP'],
  ['in_ip', ['ZIP', 'Shipping'], undefined],
  ['in_date', ['Rate', 'Updated'], undefined],
])('%s among %j is %s', (input, columns, column) => expect(likelyColumn(input, columns)).toBe(column));

test("an output follows its input's column, unless it was sent elsewhere", () => {
  const inputs = { in_email: 'A' };
  expect(withInput({ inputs, outputs: { out_email: 'A' } }, email, 'in_email', 'B').outputs).toEqual({
    out_email: 'B',
  });
  expect(withInput({ inputs, outputs: { out_email: 'C' } }, email, 'in_email', 'B').outputs).toEqual({
    out_email: 'C',
  });
  expect(withInput({ inputs }, email, 'in_email', 'B').outputs).toBeUndefined();
});

test('a default value keeps INVALID rows for as long as it is set', () => {
  const set = withParameter({ reject: ['INVALID', 'MISSING'] }, custom, 'default_vin', 'X');
  expect(set.reject).toEqual(['MISSING']);
  expect(withParameter(set, custom, 'default_vin', '').reject).toEqual(['MISSING', 'INVALID']);
  expect(withParameter({}, builtInNamed('cleanse_phone'), 'default_country', 'DE')).not.toHaveProperty('reject');
});

test('a flow holds a copy of a custom service only while a node uses it', () => {
  const node = { name: 'S', kind: 'dq-service' };
  const flow = withChoice({ version: 1, name: 'F', nodes: [node] }, node, { service: custom }, ['VIN']);
  expect(flow).toMatchObject({
    services: [custom],
    nodes: [{ inputs: { in_vin: 'VIN' }, outputs: { out_vin: 'VIN' } }],
  });
  expect(withChoice(flow, flow.nodes[0], { service: email }, ['VIN'])).toEqual({
    version: 1,
    name: 'F',
    nodes: [{ ...node, service: 'cleanse_email' }],
  });
});
