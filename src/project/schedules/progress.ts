import type { Problem } from '../../errors/sluice-error';
import { OWN } from '../../run/workspace/layout';
import { asJson, parsed } from '../../run/workspace/state';
import { resultsFolder } from '../../workspace/project/layout';
import type { Project } from '../../workspace/project/project.node';
import type { Schedule } from './stored';

/** The last file of this name that was dealt with. */
interface Taken {
  name: string;
  stamp: string;
  digest: string;
  isLoaded: boolean;
}

/** How far a schedule has come. It is written after each run, whose own record says what it was for. */
export interface ScheduleProgress {
  savedAt: number;
  /** The times up to here are dealt with. */
  lastTime: number;
  /** Whether a delivery has come since. */
  hasCome: boolean;
  /** The runs up to this one are accounted for. */
  session: number;
  /** The oldest first. */
  taken: Taken[];
  unsent?: Problem;
}

const progressPath = (id: string): string => `${resultsFolder(id)}/${OWN}/schedule.json`;

/** A schedule that was saved anew owes no earlier time, and tries again what has failed since its last load. */
export function readProgress(project: Project, id: string, { savedAt }: Schedule): ScheduleProgress {
  const stored = parsed<ScheduleProgress>(project.text(progressPath(id)));
  if (stored?.savedAt === savedAt) return stored;
  const { taken = [], session = 0, hasCome = false } = stored ?? {};
  const kept = taken.slice(0, taken.findLastIndex(({ isLoaded }) => isLoaded) + 1);
  return { savedAt, lastTime: savedAt, hasCome, session, taken: kept };
}

export const writeProgress = (project: Project, id: string, progress: ScheduleProgress): void =>
  project.write(progressPath(id), asJson(progress));
