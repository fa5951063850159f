import { describeProblem } from '../../errors/sluice-error';
import type { ScheduleStatus } from '../../project/schedules/schedule';
import { whenText } from '../welcome/last-result';

/** What a schedule does next, in a few words, and more for whoever asks. */
export function nextRun({ plan, problem, nextAt, runsOn, isBehind }: Partial<ScheduleStatus> = {}):
  | { text: string; more: string; isProblem?: true }
  | undefined {
  if (problem) return { text: 'Check its schedule', more: describeProblem(problem), isProblem: true };
  if (!plan) return undefined;
  const more = `It runs version ${plan.flowVersion}${isBehind ? ', and the flow has changed since' : ''}.${runsOn ? ` It is run by ${runsOn}.` : ''}`;
  if (plan.isPaused) return { text: 'Paused', more };
  const when = nextAt && whenText(nextAt).replace(/^To/, 'to');
  if (plan.start === 'times') return { text: `Next run ${when || 'never'}`, more };
  return { text: when ? `File due ${when}` : 'Waits for a file', more };
}
