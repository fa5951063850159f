import { changesBetween } from '../../flow/changes';
import { hasLoaded, readRun, runChange, type RunRecord, type Signed } from './runs';
import type { Workspace } from './workspace';

/** Runs in a row that had the same rules. */
export interface Period {
  /** Rules that come back have their earlier number. */
  version: number;
  isRepeat: boolean;
  /** Since the period before. */
  changes: string[];
  first: RunRecord;
  last: RunRecord;
  runs: RunRecord[];
}

const oldestFirst = (runs: readonly RunRecord[]): RunRecord[] => runs.toSorted((a, b) => a.session - b.session);

/** The oldest first. */
export function periodsOf(runs: readonly RunRecord[]): Period[] {
  const periods: Period[] = [];
  for (const run of oldestFirst(runs)) {
    const before = periods.at(-1);
    const changes = before ? changesBetween(before.last.flow, run.flow) : [];
    if (before && changes.length === 0) {
      before.runs.push((before.last = run));
      continue;
    }
    const versions = periods.filter(({ isRepeat }) => !isRepeat);
    const same = versions.find(({ first }) => changesBetween(first.flow, run.flow).length === 0);
    const version = same?.version ?? versions.length + 1;
    periods.push({ version, isRepeat: same !== undefined, changes, first: run, last: run, runs: [run] });
  }
  return periods;
}

/** The rules in force are those of the last load that stands. */
export const loadAsOf = (runs: readonly RunRecord[], time: number): RunRecord | undefined =>
  oldestFirst(runs).findLast((run) => run.startedAt <= time && hasLoaded(run) && !run.undone);

/** Says why a run had new rules. A name that it has already stays. */
export async function explainRun(workspace: Workspace, session: number, { by, why }: Signed): Promise<void> {
  const run = await readRun(workspace, session);
  if (run) await workspace.commit([runChange({ ...run, why, by: run.by ?? by })], `The reason for run ${session}`);
}
