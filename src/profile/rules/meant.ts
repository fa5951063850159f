import { listed } from '../../errors/wording';
import { isPlaceholder } from '../../run/fixing/slips';
import type { ColumnProfile } from '../types';
import { type RuleDraft, noneOf, quoted, valuesIn } from './draft';

const [LEAST_SHARE, FEWEST_ROWS] = [0.04, 10];

/** A word that many rows have among numbers, dates or codes, such as "pending", is meant. Rules of form spare it. */
export function sparingMeant(drafts: RuleDraft[], { name, commonest, filled, shapes }: ColumnProfile): RuleDraft[] {
  const least = Math.max(FEWEST_ROWS, LEAST_SHARE * filled);
  const words = commonest.filter(({ value, rows }) => rows >= least && !/[\d@]/.test(value) && !isPlaceholder(value));
  if (words.length === 0 || !shapes.some(({ value }) => value.includes('9'))) return drafts;
  const onlyWhen = noneOf(name, words);
  const others = listed(valuesIn(words).map(quoted), 'or', 3);
  return drafts.map((draft) => ({
    ...draft,
    node: { ...draft.node, onlyWhen },
    words: `${draft.words}, or is ${others}`,
  }));
}
