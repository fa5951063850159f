import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bin } from '../../package.json';
import library from '../contracts/fixtures/library.odcs.yaml?raw';
import { commandFolder } from '../testing/command';
import { flowOf, IN, OUT } from '../testing/runs';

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

test('an edited bound is reported as checked', async () => {
  const { sluice, write } = commandFolder({
    'flow.json': flowOf(IN, { name: 'TALL', kind: 'range', column: 'cm', max: 200 }, OUT),
  });
  write({ 'c.yaml': (await sluice('contract', 'export', 'flow.json')).stdout.replace('maximum: 200', 'maximum: 250') });
  expect((await sluice('contract', 'import', 'c.yaml')).stderr).toMatch(
    /^.*no longer states:\n {2}TALL: .*200\nThe flow now checks:\n {2}RANGE_CM: .*250\n$/,
  );
});

test('a contract in place of a flow is refused with the way to import it', async () => {
  const { sluice } = commandFolder({ 'library.odcs.yaml': library });
  const stderr = expect.stringContaining('sluice contract import');
  expect(await sluice('check', 'library.odcs.yaml')).toMatchObject({ exit: 2, stderr });
});

test.skipIf(!existsSync('/dev/full'))('printing to a full disk fails with a message', () => {
  const { path } = commandFolder({ 'flow.json': flowOf(IN, OUT) });
  const full = openSync('/dev/full', 'w');
  onTestFinished(() => closeSync(full));
  const args = [bin.sluice, 'contract', 'export', join(path, 'flow.json')];
  const ended = spawnSync(process.execPath, args, { stdio: ['ignore', full, 'pipe'], encoding: 'utf8' });
  expect(ended).toMatchObject({ status: 1, stderr: 'The disk is full. Free some space, and run again.\n' });
});

test.each(['flow.json', 'missing.yaml', '.'])('importing %s is refused', async (path) => {
  const { sluice } = commandFolder({ 'flow.json': { version: 1, nodes: [] } });
  expect(await sluice('contract', 'import', path)).toMatchObject({
    exit: 2,
    stdout: '',
    stderr: expect.stringContaining(path),
  });
});
