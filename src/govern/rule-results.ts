import type { Problem } from '../errors/sluice-error';

/** The fields of a call that follows a target. */
export const RESULT_FIELDS = ['rule', 'passed', 'failed', 'effectiveDate', 'runDate', 'ruleUid'] as const;

export type RuleResult = Record<(typeof RESULT_FIELDS)[number], string>;

export interface Published {
  /** The rules whose results were accepted. */
  sent: string[];
  /** The rules that have no `governUid`, where the call needs one. */
  skipped: string[];
  problem?: Problem;
}
