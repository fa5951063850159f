import { describeProblem, problemOf, unlessRefused } from '../../errors/sluice-error';
import { restored } from '../../flow/changes';
import type { Flow } from '../../flow/flow';
import type { RunRecord } from '../../run/workspace/runs';
import { type Notice, noticeOf } from '../../unattended/notice';
import { noticeAddress, sendNotice } from '../../unattended/send-notice';
import { flowRecord } from '../../workspace/project/flows.node';
import type { Project } from '../../workspace/project/project.node';
import { holdResults } from '../../workspace/project/results.node';
import type { Operator } from '../operator';
import { take } from './deliveries';
import { type Arrival, folderOf, Inbox } from './inbox';
import { type ScheduleProgress, readProgress, writeProgress } from './progress';
import { type LockedFlow, recordProblem, runFor, runScheduled } from './scheduled-run';
import { nextTime, readLeave, type Schedule } from './stored';

/** How much longer than its quiet time a new file is waited for. */
const GRACE = 5000;

interface Due {
  /** The first of the times that have passed. The others are caught up with it. */
  time?: number;
  arrivals: Arrival[];
}

/** The chosen rules, on the files that the flow reads today. A draft that cannot be read plays no part. */
function flowToRun(project: Project, id: string, { flow }: Schedule): Flow {
  try {
    return restored(flow, flowRecord(project, id)?.flow ?? flow);
  } catch (error) {
    return unlessRefused(error) ?? flow;
  }
}

/** Does what one flow's schedule has due. */
export class Rounds {
  readonly #inbox = new Inbox();

  constructor(
    private readonly project: Project,
    private readonly id: string,
    private readonly operator: Operator,
    private readonly signal: AbortSignal,
  ) {}

  /** It gives why the notice could not be sent, if it could not. */
  async tell(notice: Notice): Promise<ScheduleProgress['unsent']> {
    const { notify } = readLeave(this.project, this.id, this.operator) ?? {};
    const unsent = notify ? await sendNotice(notice, noticeAddress(notify)).catch(problemOf) : undefined;
    if (unsent) this.operator.onNote(describeProblem(unsent));
    return unsent ?? undefined;
  }

  /** Nothing while a file that has just come may still be growing. */
  async #due({ plan }: Schedule, progress: ScheduleProgress, now: number, asked?: number): Promise<Due | undefined> {
    const { start, times, delivery } = plan;
    const next = (start === 'times' && asked) || (times && nextTime(times, progress.lastTime));
    const time = next && next <= now ? next : undefined;
    if (!delivery || (start === 'times' && !time)) return { time, arrivals: [] };
    const done = new Map(progress.taken.map(({ name, stamp }) => [name, stamp]));
    const found = await this.#inbox.look(folderOf(delivery, this.project, this.operator), delivery.pattern, done, now);
    const quiet = delivery.quietSeconds * 1000;
    const isQuiet = ({ unchangedSince }: Arrival): boolean => now - unchangedSince >= quiet;
    const young = found.findIndex((one) => !isQuiet(one) && now - one.firstSeenAt < quiet + GRACE);
    if (young < 0) return { time, arrivals: found.filter(isQuiet) };
    const arrivals = start === 'arrival' && !asked ? found.slice(0, young).filter(isQuiet) : [];
    return arrivals.length > 0 ? { arrivals } : undefined;
  }

  async #work(schedule: Schedule, held: LockedFlow, asked?: number): Promise<RunRecord[]> {
    const [{ delivery }, runs, now] = [schedule.plan, [] as RunRecord[], Date.now()];
    let progress = readProgress(this.project, this.id, schedule);
    const { time, arrivals = [] } = (await this.#due(schedule, progress, now, asked)) ?? {};
    // A notice may go twice, but is never lost.
    const settle = async (next: ScheduleProgress, run?: RunRecord): Promise<void> => {
      if (run) runs.push(run);
      const failed = run?.status === 'error' && noticeOf(run.flow.name, run.problems, run.summary);
      const unsent = failed ? await this.tell(failed) : next.unsent;
      progress = { ...next, unsent, session: run?.session ?? next.session };
      writeProgress(this.project, this.id, progress);
    };
    for (const arrival of arrivals) {
      const taken = delivery && (await take(arrival, delivery, progress, held));
      if (taken) await settle(taken.progress, taken.run);
    }
    if (time === undefined) return runs;
    const [work, after] = [{ key: new Date(time).toISOString() }, { ...progress, lastTime: now, hasCome: false }];
    const earlier = await runFor(work, held, progress.session);
    if (earlier || !delivery) await settle(after, earlier ?? (await runScheduled(work, held)));
    else if (progress.hasCome) await settle(after);
    else {
      const by = new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
      const cause = `No new ${delivery.pattern} had come to ${delivery.folder} by ${by}.`;
      const missed = { cause, remedy: 'Ask for the delivery.', quotesNoData: true } as const;
      await settle(after, await recordProblem(missed, work, held));
    }
    return runs;
  }

  /** The runs that it made, or nothing where it must be asked again soon. `asked` is when a command called for a run. */
  async next(schedule: Schedule, asked?: number): Promise<RunRecord[] | undefined> {
    const { project, id, operator, signal } = this;
    const due = await this.#due(schedule, readProgress(project, id, schedule), Date.now(), asked);
    if (!due || (due.time === undefined && due.arrivals.length === 0)) return due && [];
    const [flow, { by }] = [flowToRun(project, id, schedule), schedule.plan];
    return holdResults(project, id, { signal, onNote: operator.onNote }, (folder) =>
      this.#work(schedule, { project, id, flow, by, folder, operator, signal }, asked),
    );
  }
}
