import type { RunStatus } from '../../run/results';
import { hasLoaded, type RunRecord, unpublished } from '../../run/workspace/runs';
import type { Tone } from '../ui/Status';

export const STATUSES: Record<RunStatus, { tone: Tone; word: string }> = {
  done: { tone: 'passed', word: 'Done' },
  warning: { tone: 'warned', word: 'Warning' },
  error: { tone: 'rejected', word: 'Error' },
};

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60 ? `${(milliseconds / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

const timeOf = (at: number): string => new Date(at).toLocaleTimeString('en-GB', { timeStyle: 'short' });
export const dayOf = (at: number): string => new Date(at).toLocaleDateString('en-GB', { dateStyle: 'medium' });

export const formatMoment = (at: number): string => `${dayOf(at)}, ${timeOf(at)}`;

/** Over all its targets; nothing where it failed before it had counted. */
export const totalOf = ({ summary }: RunRecord, count: 'passed' | 'rejected'): number | undefined =>
  summary && Object.values(summary.targets).reduce((sum, target) => sum + target[count], 0);

/** "Ran at 14:32, with rejected rows". */
export function runInWords(run: RunRecord, now = Date.now()): string {
  const when = dayOf(run.startedAt) === dayOf(now) ? `at ${timeOf(run.startedAt)}` : `on ${dayOf(run.startedAt)}`;
  if (!hasLoaded(run)) return `${run.summary ? 'Stopped' : 'Failed'} ${when}; no target changed`;
  if (run.status === 'error') return `Loaded ${when}; publishing failed`;
  if (run.status === 'done') return `Ran ${when}, with no errors`;
  return `Ran ${when}, with ${totalOf(run, 'rejected') ? 'rejected rows' : 'warnings'}`;
}

function publishingOf(run: RunRecord): string {
  const left = unpublished(run).flatMap(([, results]) => results).length;
  const skipped = Object.values(run.summary?.published ?? {}).flatMap((one) => one.skipped).length;
  const due = Object.values(run.results ?? {}).flat().length - skipped;
  return left > 0 && left < due ? `${due - left} of ${due} published` : 'not published';
}

export const failureOf = (run: RunRecord): string =>
  hasLoaded(run)
    ? `Loaded, but ${publishingOf(run)}.`
    : `The run ${run.summary ? 'was stopped' : 'failed'}, and no target changed.`;
