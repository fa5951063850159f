import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { explained } from '../api/system-errors';
import { describeProblem, problemOf } from '../errors/sluice-error';
import type { ServedProject } from '../server/server';
import { accountName } from '../workspace/project/command.node';
import { flowIds } from '../workspace/project/flows.node';
import { type Project, replaceFile } from '../workspace/project/project.node';
import { recover } from '../workspace/project/results.node';
import { projectCalls } from './calls';
import { Holds } from './holds';
import type { Operator } from './operator';
import { projectRoutes } from './routes';
import { scheduleCalls, statusesOf } from './schedules/calls';
import { Scheduler } from './schedules/scheduler';
import { tidyFlow } from './tidying';

const MINUTE = 60_000;

/** The same at each start, so that a bookmark goes on working. It opens this one project. */
function lastingToken({ path }: Project, stateFolder: string): string {
  const place = join(stateFolder, 'secret');
  mkdirSync(stateFolder, { recursive: true, mode: 0o700 });
  if (!existsSync(place) || readFileSync(place).length < 32) replaceFile(place, randomBytes(32).toString('hex'), 0o600);
  return createHmac('sha256', readFileSync(place)).update(path).digest('hex').slice(0, 48);
}

async function tidy(project: Project, { onNote }: Operator, isStarting: boolean): Promise<void> {
  for (const id of flowIds(project)) {
    await recover(project, id, onNote)
      .then(() => (isStarting ? undefined : tidyFlow(project, id)))
      .catch((error: unknown) => onNote(`${id} was not tidied. ${describeProblem(problemOf(explained(error)))}`));
    await new Promise(setImmediate);
  }
}

export function servedProject(project: Project, operator: Operator): ServedProject {
  const [holds, stopping] = [new Holds(project, operator.onNote), new AbortController()];
  const scheduler = new Scheduler(project, operator, stopping.signal);
  const calls = {
    ...projectCalls(project, holds, () => statusesOf(project, operator, scheduler)),
    ...scheduleCalls(project, operator, scheduler),
  };
  return {
    about: { path: project.path, account: accountName() },
    token: lastingToken(project, operator.stateFolder),
    routes: projectRoutes(project, holds, calls),
    start() {
      const tidyAll = (isStarting = false): void => void tidy(project, operator, isStarting).catch(() => undefined);
      // The first page should not wait for what only frees space.
      const timers = [setTimeout(tidyAll, MINUTE), setInterval(tidyAll, 60 * MINUTE)];
      tidyAll(true);
      void scheduler.keepRunning();
      return () => {
        timers.forEach(clearTimeout);
        stopping.abort();
      };
    },
  };
}
