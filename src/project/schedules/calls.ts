import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { explained } from '../../api/system-errors';
import { problemOf, SluiceError } from '../../errors/sluice-error';
import { changesBetween } from '../../flow/changes';
import type { Flow } from '../../flow/flow';
import { checkedFlow } from '../../flow/flow-file';
import { contactsOf } from '../../run/evaluation/calls';
import { assertRunnable } from '../../run/outcome';
import { readRun } from '../../run/workspace/runs';
import { testNotice } from '../../unattended/notice';
import { noticeAddress, sendNotice } from '../../unattended/send-notice';
import { existingFlow, flowRecord } from '../../workspace/project/flows.node';
import type { Project } from '../../workspace/project/project.node';
import { textsOf } from '../../workspace/project/results.node';
import { tableUsesOf } from '../../workspace/table-uses';
import type { Handlers } from '../calls';
import type { Operator } from '../operator';
import { sourceOf } from './deliveries';
import { folderOf } from './inbox';
import { readProgress } from './progress';
import { HIDDEN, type SchedulePlan, planShape, type ScheduleCalls, type ScheduleStatus } from './schedule';
import { NOT_SAVED_HERE, type Scheduler } from './scheduler';
import * as stored from './stored';

const text = z.string();

function hidden(address?: string): string | undefined {
  const url = address ? new URL(address) : undefined;
  return url?.password ? Object.assign(url, { password: HIDDEN }).href : address;
}

function quoted(word: string): string {
  if (/^[\w/.:=-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** With whole paths, since cron knows few. */
function commandFor({ path }: Project, id: string, { stateFolder, allowedHosts, allowedFolders }: Operator): string {
  const words = [
    [process.execPath, resolve(process.argv[1] ?? ''), 'scheduled', path, id],
    stateFolder === join(homedir(), '.sluice') ? [] : ['--state', stateFolder],
    ...allowedHosts.map((host) => ['--allow-host', host]),
    ...allowedFolders.map((folder) => ['--allow-folder', folder]),
  ];
  return words.flat().map(quoted).join(' ');
}

function assertPlan({ start, times, delivery }: SchedulePlan, flow: Flow): void {
  assertRunnable(flow);
  if (delivery) sourceOf(delivery, flow);
  if (start === 'arrival' && !delivery)
    throw new SluiceError({ cause: 'The schedule has no folder to watch.', remedy: 'Name one.' });
  if ((start === 'times' || times !== undefined) && !(times?.trim() && stored.nextTime(times, Date.now())))
    throw new SluiceError({ cause: 'None of these times will ever come.', remedy: 'Choose others.' });
}

export function statusesOf(
  project: Project,
  operator: Operator,
  scheduler: Scheduler,
): Awaited<ReturnType<ScheduleCalls['schedules']>> {
  function statusOf(id: string): ScheduleStatus | undefined {
    const [schedule, leave] = [stored.readSchedule(project, id), stored.readLeave(project, id, operator)];
    if (!schedule) return undefined;
    const { plan, flow, runsOn } = schedule;
    const isOwn = stored.isCoveredBy(leave, schedule);
    const isAnothers = !isOwn && runsOn !== stored.THIS_COMPUTER;
    const own = (): ScheduleStatus['problem'] =>
      scheduler.troubles.get(id)?.problem ?? readProgress(project, id, schedule).unsent;
    return {
      plan,
      runsOn: isAnothers ? runsOn : undefined,
      nextAt: plan.times ? stored.nextTime(plan.times, Date.now()) : undefined,
      isBehind: changesBetween(flow, flowRecord(project, id)?.flow ?? flow).length > 0,
      notify: hidden(leave?.notify),
      problem: isOwn ? own() : isAnothers ? undefined : NOT_SAVED_HERE,
    };
  }
  return Object.fromEntries(
    stored.scheduledIds(project).map((id) => {
      try {
        return [id, statusOf(id) ?? {}];
      } catch (error) {
        return [id, { problem: problemOf(explained(error)) }];
      }
    }),
  );
}

export function scheduleCalls(project: Project, operator: Operator, scheduler: Scheduler): Handlers<ScheduleCalls> {
  async function versionOf(id: string, session: number): Promise<Flow> {
    const run = await readRun(textsOf(project, id), session);
    if (!run) throw new SluiceError({ cause: `This flow has no run ${session}.`, remedy: 'Choose another version.' });
    checkedFlow(run.flow, `Run ${session}`);
    return run.flow;
  }
  /** A stored password goes only to the server that it was given for. */
  function addressOf(id: string, given: string): string {
    const [url, known] = [noticeAddress(given.trim()), stored.readLeave(project, id, operator)?.notify];
    const before = known ? new URL(known) : undefined;
    if (url.password !== HIDDEN) return url.href;
    if (before?.host === url.host && before.protocol === url.protocol)
      return Object.assign(url, { password: before.password }).href;
    throw new SluiceError({
      cause: 'That server needs its own password.',
      remedy: `Type it in the place of ${HIDDEN}.`,
    });
  }
  return {
    schedules: [z.tuple([]), () => statusesOf(project, operator, scheduler)],
    scheduleSetting: [
      z.tuple([text, z.int()]),
      async (id, session) => {
        const [flow, values] = [await versionOf(id, session), { properties: operator.properties, parameters: {} }];
        return {
          ...(await contactsOf(flow, values)),
          tables: tableUsesOf(flow, values),
          command: commandFor(project, id, operator),
          timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
        };
      },
    ],
    saveSchedule: [
      z.tuple([text, planShape, text]),
      async (id, plan, address) => {
        const [flow, notify] = [await versionOf(id, plan.session), address.trim() ? addressOf(id, address) : undefined];
        assertPlan(plan, flow);
        if (plan.delivery) folderOf(plan.delivery, project, operator);
        stored.writeSchedule(project, id, { plan, flow, notify }, operator);
        scheduler.troubles.delete(id);
      },
    ],
    removeSchedule: [z.tuple([text]), (id) => stored.removeSchedule(project, id, operator)],
    sendTest: [
      z.tuple([text, text]),
      (id, address) => sendNotice(testNotice(existingFlow(project, id).name), new URL(addressOf(id, address))),
    ],
  };
}
