import { expect, test } from 'vitest';
import { blankDefinition } from '../page/drafts';
import { forgetProperties, knownProperties } from './properties';
import { withoutSecrets } from './secrets';
import { needsOfFlow, usesOfService } from './uses';

test('a password is given only to the address that it was typed for', () => {
  const [own, other] = ['https://example.com/a', 'https://example.net/a'];
  const service = withoutSecrets({
    ...blankDefinition(),
    name: 'a b',
    location: own,
    credentials: { password: 'fern' },
  });
  expect(service.credentials).toEqual({ password: '${a_b_password}' });
  const uses = usesOfService(service);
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
