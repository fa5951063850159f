import { project } from '../../workspace/active.browser';
import { usePreferences } from './preferences';

/** The name that the user gave for what they decide, if they gave one. */
export const userName = (): string | undefined => usePreferences.getState().userName.trim() || undefined;

/** The name that runs and schedules carry. */
export const runnerName = (): string | undefined => userName() ?? project?.account;

/** Today on the user's calendar, as "2027-06-30". */
export const today = (): string => new Date().toLocaleDateString('sv-SE');

/** Who and when, for an exception, a correction or a remark that is made now. */
export function signature(): { by?: string; at: string } {
  const by = userName();
  return { ...(by && { by }), at: today() };
}
