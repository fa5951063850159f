import type { Problem } from '../errors/sluice-error';
import { counted } from '../errors/wording';

/** The fields of a call that follows a target. */
export const RESULT_FIELDS = ['rule', 'passed', 'failed', 'effectiveDate', 'runDate', 'ruleUid'] as const;

export type GovernResult = Record<(typeof RESULT_FIELDS)[number], string>;

export interface Published {
  /** The rules whose results were accepted. */
  sent: string[];
  /** The rules that have no `governUid`, where the call needs one. */
  skipped: string[];
  /** Those that were refused, got no reply or had no turn. */
  unsent: string[];
  problem?: Problem;
}

/** "3 rules", or "2 of 3 rules". */
export const publishedShare = (sent: readonly string[], unsent: readonly string[] = []): string =>
  `${unsent.length > 0 ? `${sent.length} of ` : ''}${counted(sent.length + unsent.length, 'rule')}`;
