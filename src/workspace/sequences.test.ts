import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unlessRefused } from '../errors/sluice-error';
import { undoLoad } from '../run/workspace/undo';
import { commandFolder } from '../testing/command';
import { flowHost } from '../testing/runs';
import { killAtEachStep, type Store, tryRandomSequences } from '../testing/sequences';
import { OutputFolder } from './output-folder.node';

const { folder } = await flowHost();

/** Only a run that is to be killed needs a process of its own. */
async function folderStore(): Promise<Store> {
  const [{ path, run }, command] = [folder(), commandFolder({})];
  const endingOf = async (work) => ((await work.catch(unlessRefused)) ? 'ended' : 'refused');
  async function killed(at, ...args) {
    const { exit } = await command.killed(at, ...args);
    await OutputFolder.hold(path, {}, async () => undefined);
    return exit === null ? 'killed' : exit === 2 ? 'refused' : 'ended';
  }
  return {
    run(flow, delivery, appendAgain, killAt) {
      if (!killAt) return endingOf(run(flow, { 'in.csv': delivery }, { appendAgain }));
      command.write({ 'flow.json': flow, 'in.csv': delivery });
      return killed(killAt, 'run', 'flow.json', '--out', path, ...(appendAgain ? ['--append-again'] : []));
    },
    undo: (session, killAt) =>
      killAt
        ? killed(killAt, 'undo', path, '--run', String(session))
        : endingOf(OutputFolder.hold(path, {}, (held) => undoLoad(held, { session }))),
    read: (name) => readFile(join(path, name), 'utf8').catch(() => undefined),
    write: (name, text) => writeFile(join(path, name), text),
  };
}

test('random sequences of runs into a folder come to what the model says', { timeout: 3_600_000 }, () =>
  tryRandomSequences(folderStore, 20, 36),
);

test('a run into a folder is whole or absent, at whichever step it is killed', { timeout: 300_000 }, async () => {
  expect(await killAtEachStep(await folderStore())).toBeGreaterThan(25);
});
