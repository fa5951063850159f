import { setTimeout as sleep } from 'node:timers/promises';
import { explained } from '../../api/system-errors';
import { describeProblem, type Problem, problemOf, SluiceError } from '../../errors/sluice-error';
import type { RunRecord } from '../../run/workspace/runs';
import { noticeOf } from '../../unattended/notice';
import { FolderInUse } from '../../workspace/folder-lock.node';
import { deletedPath } from '../../workspace/project/flows.node';
import { flowPath } from '../../workspace/project/layout';
import type { Project } from '../../workspace/project/project.node';
import type { Operator } from '../operator';
import { StillChanging } from './deliveries';
import { Rounds } from './round';
import { isCoveredBy, readLeave, readSchedule, type Schedule, scheduledIds, THIS_COMPUTER } from './stored';

const [TICK, AFTER_TROUBLE] = [1000, 60_000];

export const NOT_SAVED_HERE: Problem = {
  cause: 'Its schedule was changed, or was not saved with this server, so it does not run.',
  remedy: "Check it under Schedule in the flow's menu, and save it.",
  quotesNoData: true,
};

const isPassing = (error: unknown): boolean => error instanceof FolderInUse || error instanceof StillChanging;

export const runInWords = ({ flow, session, status, scheduled, problems }: RunRecord): string =>
  [
    `${flow.name}, run ${session}${scheduled?.delivery ? ` (${scheduled.delivery})` : ''}: ${status}.`,
    ...problems.map(describeProblem),
  ].join(' ');

/** Runs a project's schedules, one flow at a time. */
export class Scheduler {
  readonly #rounds = new Map<string, Rounds>();
  /** What keeps a schedule from even recording a failure. */
  readonly troubles = new Map<string, { problem: Problem; at: number }>();

  constructor(
    private readonly project: Project,
    private readonly operator: Operator,
    private readonly signal: AbortSignal,
  ) {}

  #roundsOf(id: string): Rounds {
    const rounds = this.#rounds.get(id) ?? new Rounds(this.project, id, this.operator, this.signal);
    this.#rounds.set(id, rounds);
    return rounds;
  }

  /** Nothing for one that a colleague has taken over, or whose flow was deleted. */
  #own(id: string): Schedule | undefined {
    const leave = readLeave(this.project, id, this.operator);
    const isThere = leave && this.project.stat(flowPath(id)) && !this.project.stat(deletedPath(id));
    const schedule = isThere ? readSchedule(this.project, id) : undefined;
    if (!schedule || isCoveredBy(leave, schedule)) return schedule;
    if (schedule.runsOn === THIS_COMPUTER) throw new SluiceError(NOT_SAVED_HERE);
    return undefined;
  }

  async #attempt(id: string): Promise<void> {
    let schedule: Schedule | undefined;
    try {
      schedule = this.#own(id);
      const runs = schedule && !schedule.plan.isPaused ? await this.#roundsOf(id).next(schedule) : [];
      for (const run of runs ?? []) this.operator.onNote(runInWords(run));
      this.troubles.delete(id);
    } catch (error) {
      if (isPassing(error) || this.signal.aborted) return;
      const [problem, before] = [problemOf(explained(error)), this.troubles.get(id)];
      this.troubles.set(id, { problem, at: Date.now() });
      if (before) return;
      this.operator.onNote(`${id}: ${describeProblem(problem)}`);
      await this.#roundsOf(id).tell(noticeOf(schedule?.flow.name ?? id, [problem]));
    }
  }

  /** It goes on until the signal ends it. */
  async keepRunning(): Promise<void> {
    const tick = async (): Promise<void> => {
      for (const id of scheduledIds(this.project))
        if (!this.signal.aborted && Date.now() - (this.troubles.get(id)?.at ?? 0) > AFTER_TROUBLE)
          await this.#attempt(id);
    };
    // A project's drive may be away for a while.
    for (; !this.signal.aborted; await sleep(TICK, undefined, { ref: false })) await tick().catch(() => undefined);
  }

  /** Does now what a schedule does at its time, paused or not. */
  async runOnce(id: string): Promise<RunRecord[]> {
    const [schedule, asked] = [this.#own(id), Date.now()];
    if (!schedule) {
      const cause = `The flow ${id} has no schedule that was saved under this account and state folder.`;
      throw new SluiceError({ cause, remedy: NOT_SAVED_HERE.remedy });
    }
    try {
      for (; ; await sleep(TICK, undefined, { signal: this.signal })) {
        const runs = await this.#roundsOf(id)
          .next(schedule, asked)
          .catch((error: unknown) => (isPassing(error) ? undefined : Promise.reject(error)));
        if (runs) return runs;
      }
    } catch (error) {
      if (!this.signal.aborted)
        await this.#roundsOf(id).tell(noticeOf(schedule.flow.name, [problemOf(explained(error))]));
      throw error;
    }
  }
}
