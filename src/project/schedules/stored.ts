// A schedule lies in the project. The leave to run it lies in the state folder of the one who saved it.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { Cron } from 'croner';
import * as z from 'zod';
import { SluiceError } from '../../errors/sluice-error';
import type { Flow } from '../../flow/flow';
import { checkedFlow } from '../../flow/flow-file';
import { asJson, laterSluice, parsed } from '../../run/workspace/state';
import { accountName } from '../../workspace/project/command.node';
import { checkedId, isFlowId } from '../../workspace/project/layout';
import { readLibrary } from '../../workspace/project/library.node';
import { digest, type Project, replaceFile } from '../../workspace/project/project.node';
import type { Operator } from '../operator';
import { type SchedulePlan, planShape } from './schedule';

const [SCHEDULES, VERSION] = ['schedules', 1];

export const THIS_COMPUTER = `${accountName() ?? 'someone'} on ${hostname()}`;

export interface Schedule {
  plan: SchedulePlan;
  savedAt: number;
  runsOn: string;
  flow: Flow;
}

const fileShape = z.object({ plan: planShape, savedAt: z.number(), runsOn: z.string(), flow: z.unknown() });

export const schedulePath = (id: string): string => `${SCHEDULES}/${checkedId(id)}.json`;

export const scheduledIds = (project: Project): string[] =>
  project
    .entries(SCHEDULES)
    .flatMap(({ name }) => (name.endsWith('.json') ? name.slice(0, -5) : []))
    .filter(isFlowId);

const known = new Map<string, { text: string; schedule: Schedule }>();

export function readSchedule(project: Project, id: string): Schedule | undefined {
  const [place, text] = [project.at(schedulePath(id)), project.text(schedulePath(id))];
  if (text === undefined) return undefined;
  if (known.get(place)?.text !== text) {
    const schedule = parsed<Schedule & { version: number }>(text);
    if (schedule && schedule.version > VERSION) throw laterSluice(place);
    if (!schedule || !fileShape.safeParse(schedule).success)
      throw new SluiceError({ cause: `${place} is damaged.`, remedy: 'Save the schedule anew.', quotesNoData: true });
    checkedFlow(schedule.flow, place);
    known.set(place, { text, schedule });
  }
  return known.get(place)?.schedule;
}

/** The first of the times that is after `after`. */
export function nextTime(times: string, after: number): number | undefined {
  try {
    return new Cron(times).nextRun(new Date(after))?.getTime();
  } catch {
    const remedy = 'Write the minute, hour, day, month and weekday, such as 30 6 * * 1-5.';
    throw new SluiceError({ cause: `"${times}" is not in cron's notation.`, remedy });
  }
}

/** An address for notices is a secret, so it stays out of the project. */
export interface Leave {
  digest: string;
  notify?: string;
}

/** It also has the scripts as they were, since the project's can be changed by anyone. */
export const leaveFolder = (project: Project, id: string, { stateFolder }: Operator): string =>
  join(stateFolder, SCHEDULES, digest(`${project.path} ${id}`));

export function readLeave(project: Project, id: string, operator: Operator): Leave | undefined {
  const place = join(leaveFolder(project, id, operator), 'leave.json');
  return existsSync(place) ? parsed<Leave>(readFileSync(place, 'utf8')) : undefined;
}

const digests = new WeakMap<Schedule, string>();

export function isCoveredBy(leave: Leave | undefined, schedule: Schedule): boolean {
  if (!digests.has(schedule)) digests.set(schedule, digest(JSON.stringify(schedule)));
  return leave?.digest === digests.get(schedule);
}

export function removeSchedule(project: Project, id: string, operator: Operator): void {
  project.remove(schedulePath(id));
  rmSync(leaveFolder(project, id, operator), { recursive: true, force: true });
}

export function writeSchedule(
  project: Project,
  id: string,
  { plan, flow, notify }: Pick<Schedule, 'plan' | 'flow'> & Pick<Leave, 'notify'>,
  operator: Operator,
): void {
  const schedule = { version: VERSION, plan, savedAt: Date.now(), runsOn: THIS_COMPUTER, flow };
  const [folder, helpers] = [leaveFolder(project, id, operator), join(operator.stateFolder, 'python')];
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (flow.services && existsSync(helpers)) cpSync(helpers, folder, { recursive: true });
  for (const { module, source } of flow.services ? readLibrary(project).library.scripts : [])
    replaceFile(join(folder, `${module}.py`), source);
  replaceFile(join(folder, 'leave.json'), asJson({ digest: digest(JSON.stringify(schedule)), notify }), 0o600);
  project.write(schedulePath(id), asJson(schedule));
}
