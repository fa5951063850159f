import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { RUNS, STATE } from '../../run/workspace/layout';
import { FLOWS, LIBRARY, RESULTS, SCRIPTS } from './layout';
import type { Project } from './project.node';

const timeOf = (place: string): Promise<string> =>
  lstat(place).then(
    ({ size, mtimeMs }) => `${place} ${size} ${mtimeMs}`,
    () => '',
  );

async function timesBelow(folder: string): Promise<unknown[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return Promise.all(entries.map((entry) => (entry.isDirectory() ? timesBelow : timeOf)(join(folder, entry.name))));
}

/** It differs once anything that the app shows does. A network drive tells nobody of a change, and is slow to ask. */
export function timesIn(project: Project): Promise<unknown[]> {
  const [results, folders] = [project.at(RESULTS), project.entries(RESULTS).filter((entry) => entry.isDirectory())];
  return Promise.all([
    timeOf(project.at(LIBRARY)),
    ...[FLOWS, SCRIPTS].map((folder) => timesBelow(project.at(folder))),
    ...folders.flatMap(({ name }) => [STATE, RUNS].map((path) => timeOf(join(results, name, path)))),
  ]);
}
