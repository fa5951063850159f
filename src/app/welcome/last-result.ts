import { counted, formatCount } from '../../errors/wording';
import type { TargetSummary } from '../../run/results';
import type { RunRecord } from '../../run/workspace/runs';
import type { Tone } from '../ui/Status';

interface Finding {
  tone?: Tone;
  text: string;
}

/** How a flow's last run went, in a finding or two. */
export function lastResult(run: Pick<RunRecord, 'status' | 'summary' | 'undone'> | undefined): Finding[] {
  if (!run) return [{ tone: 'unknown', text: 'Not run yet' }];
  if (run.undone) return [{ tone: 'unknown', text: 'Load undone' }];
  if (run.status === 'error' || !run.summary) return [{ tone: 'rejected', text: 'Run failed' }];
  const targets = Object.values(run.summary.targets);
  const total = (count: (target: TargetSummary) => number): number => targets.reduce((sum, one) => sum + count(one), 0);
  const loaded: Finding = { tone: 'passed', text: `${formatCount(total(({ passed }) => passed))} loaded` };
  const rejected = total((target) => target.rejected);
  if (rejected > 0) return [loaded, { tone: 'rejected', text: `${formatCount(rejected)} rejected` }];
  const warnings = total(({ violations }) => Object.values(violations).reduce((sum, count) => sum + count, 0));
  return [loaded, warnings > 0 ? { tone: 'warned', text: counted(warnings, 'warning') } : { text: 'No errors' }];
}

/** "Today, 14:32", "Yesterday, 09:15", "18 Dec" or "18 Dec 2024". */
export function whenText(time: number, now = new Date()): string {
  const date = new Date(time);
  const dayAfter = (days: number): string =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() + days).toDateString();
  const day = { [dayAfter(-1)]: 'Yesterday', [dayAfter(0)]: 'Today', [dayAfter(1)]: 'Tomorrow' }[date.toDateString()];
  if (day) return `${day}, ${date.toLocaleTimeString('en-GB', { timeStyle: 'short' })}`;
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString('en-GB', { day: 'numeric', month: 'short', year });
}
