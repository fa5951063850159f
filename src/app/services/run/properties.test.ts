import { expect, test } from 'vitest';
import { useServer } from '../../environment/server';
import { editEnvironment } from '../../environment/store';
import { settings } from '../../environment/values';
import { blankDefinition } from '../page/drafts';
import { forgetProperties, knownProperties } from './properties';
import { withoutSecrets } from './secrets';
import { valuesOfService } from './service-needs';
import { environmentOf, needsOfFlow } from './uses';

test('a password is given only to the address that it was typed for', () => {
  const [own, other] = ['https://example.com/a', 'https://example.net/a'];
  const service = withoutSecrets({
    ...blankDefinition(),
    name: 'a b',
    location: own,
    credentials: { password: 'fern' },
  });
  expect(service.credentials).toEqual({ password: '${a_b_password}' });
  const { uses } = valuesOfService(service, {});
  expect(knownProperties(uses)).toEqual({ a_b_password: 'fern' });
  expect(knownProperties([{ name: 'a_b_password', addresses: [own, other] }])).toEqual({});
  forgetProperties(uses);
  expect(knownProperties(uses)).toEqual({});
});

test('a call needs the names that are neither columns nor given by the system', async () => {
  const call = { name: 'G', kind: 'govern-call', path: '/${uid}/${year}/${region}/${field:other}' };
  const { uses, parameters } = await needsOfFlow({ version: 1, name: 'F', nodes: [call] }, async () => ['UID']);
  expect(uses.map(({ name }) => name)).toEqual(['governUrl', 'governApiKey', 'governApiSecret']);
  expect(parameters).toEqual(['region']);
});

const flowSending = (parameters) => ({
  version: 1,
  name: 'F',
  nodes: [{ name: 'S', kind: 'dq-service', service: 'mine', parameters }],
  services: [{ ...blankDefinition(), name: 'mine', location: 'https://example.com/${year}' }],
});

test("a service's secrets are properties, and a run stores only the plain values that it used", async () => {
  editEnvironment({ properties: ['zone', 'dqKey'].map((name) => ({ name, value: `value of ${name}` })) });
  const flow = flowSending({ a: '${zone}', b: '${dqKey}', token: '${licence}', c: '${region}' });
  const { uses, parameters } = await needsOfFlow(flow);
  expect([uses.map(({ name }) => name), parameters]).toEqual([['zone', 'dqKey', 'licence'], ['region']]);
  expect(JSON.parse(environmentOf(flow, settings()))[1]).toEqual([['zone', 'value of zone'], ['dqKey']]);
});

test('a service is not sent what the server holds, or a secret that would not be hidden in its rows', async () => {
  editEnvironment({ properties: [{ name: 'licence' }] });
  useServer.setState({ offer: { properties: ['heldKey'] } });
  await expect(needsOfFlow(flowSending({ a: '${licence}' }))).rejects.toThrow('the secret licence');
  await expect(needsOfFlow(flowSending({ a: '${heldKey}' }))).rejects.toThrow('The server holds heldKey');
});
