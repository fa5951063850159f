import { expect, test } from 'vitest';
import library from '../contracts/fixtures/library.odcs.yaml?raw';
import { commandFolder } from '../testing/command';

test('a contract becomes a flow and a contract again, and what stays behind is named', async () => {
  const { sluice, write } = commandFolder({ 'library.odcs.yaml': library });
  const imported = await sluice('contract', 'import', 'library.odcs.yaml');
  expect(imported).toMatchObject({ exit: 0, stderr: expect.stringContaining('SHELF_IS_TIDY: It is stated in words') });

  const flow = JSON.parse(imported.stdout);
  flow.nodes.find(({ name }) => name === 'NN_CARD').enabled = false;
  write({ 'flow.json': flow });
  const exported = await sluice('contract', 'export', 'flow.json');
  expect(exported).toMatchObject({ exit: 0, stderr: expect.stringContaining('NN_CARD: It is switched off.') });

  write({ 'again.yaml': exported.stdout });
  const again = await sluice('contract', 'import', 'again.yaml');
  expect([JSON.parse(again.stdout), again.stderr]).toEqual([flow, '']);
});

test.each(['flow.json', 'missing.yaml', '.'])('importing %s is refused', async (path) => {
  const { sluice } = commandFolder({ 'flow.json': { version: 1, nodes: [] } });
  expect(await sluice('contract', 'import', path)).toMatchObject({
    exit: 2,
    stdout: '',
    stderr: expect.stringContaining(path),
  });
});
