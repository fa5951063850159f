import { percent } from '../../errors/wording';
import type { Account } from '../../run/results';
import type { Tone } from '../ui/Status';

/**
 * `forecast`: no run has counted yet. `doubtful`: nor is it sure that a run would load.
 * `sample`: only a table's first rows are counted.
 * `stopped`: the run was an error, which loads nothing.
 */
export type AccountBasis = 'loaded' | 'forecast' | 'doubtful' | 'sample' | 'stopped' | 'undone';

export interface AccountTerm {
  key: Exclude<keyof Account, 'superseded' | 'discarded'>;
  /** The sign before it. */
  sign?: '+' | '=';
  count: number;
  words: string;
  tone?: Tone;
}

const PASSED_WORDS: Record<AccountBasis, string> = {
  loaded: 'loaded',
  forecast: 'would load',
  doubtful: 'would pass',
  sample: 'would pass',
  stopped: 'passed, not loaded',
  undone: 'loaded, then taken back',
};

/** read + recycled + added = passed + rejected + filtered, without the zeros that say nothing. */
export function termsOf(account: Account, outcome: AccountBasis): AccountTerm[] {
  const would = ['forecast', 'doubtful', 'sample'].includes(outcome) ? 'would be ' : '';
  const terms: Omit<AccountTerm, 'count'>[] = [
    { key: 'read', words: outcome === 'sample' ? 'in the sample' : 'read' },
    { key: 'recycled', sign: '+', words: 'recycled' },
    { key: 'added', sign: '+', words: 'added' },
    {
      key: 'passed',
      sign: '=',
      words: PASSED_WORDS[outcome],
      tone: ['doubtful', 'stopped', 'undone'].includes(outcome) ? 'unknown' : 'passed',
    },
    { key: 'rejected', sign: '+', words: `${would}rejected`, tone: account.rejected > 0 ? 'rejected' : 'unknown' },
    { key: 'filtered', sign: '+', words: `${would}filtered out` },
  ];
  return terms
    .map((term) => ({ ...term, count: account[term.key] }))
    .filter(({ key, count, tone }) => count > 0 || key === 'read' || tone);
}

/** Never rounded to all or to nothing, where it is neither. */
export function passedShare({ passed, rejected, filtered }: Account): string {
  if (passed === 0) return '0%';
  return percent(Math.max(0.1, (100 * passed) / (passed + rejected + filtered)));
}
