import { distance } from 'fastest-levenshtein';
import { counted, foldCase, listed } from '../../errors/wording';
import { labelsIn, RARER } from '../../run/fixing/look-alikes';
import { rowsOf } from '../figures';
import type { ColumnProfile, Tally } from '../types';
import { type RuleDraft, mostDirt, valuesIn } from './draft';

const [MOST_VALUES, ROWS_PER_VALUE, FEWEST_ROWS] = [20, 4, 12];
/** One letter makes another short word, and a few make another long one, so those must be far rarer to be slips. */
const FAR_RARER = 50;
/** A value with a larger share is meant, whatever it resembles. */
const SLIP_SHARE = 0.04;

const folded = (text: string): string => foldCase(text).replaceAll(/[\s._-]/g, '');
const sorted = (text: string): string => text.split('').sort().join('');

function isSlipOf(rare: Tally, common: Tally, filled: number): boolean {
  const [slip, word] = [folded(rare.value), folded(common.value)];
  const isSameWord = foldCase(rare.value.trim()) === foldCase(common.value.trim());
  if (isSameWord) return common.rows >= 2 * rare.rows;
  if (rare.rows > Math.max(2, SLIP_SHARE * filled)) return false;
  if (common.rows < RARER * rare.rows || labelsIn(rare.value) !== labelsIn(common.value)) return false;
  const [edits, isFarRarer] = [distance(slip, word), common.rows >= FAR_RARER * rare.rows];
  if (word.length <= 3) return /\p{Ll}/u.test(common.value) && edits <= 1 && isFarRarer;
  // "inactive" is no slip for "active".
  if (edits > 1 && (slip.endsWith(word) || word.endsWith(slip))) return false;
  return (
    edits <= Math.max(1, Math.floor(word.length / (isFarRarer ? 3 : 6))) ||
    (edits === 2 && sorted(slip) === sorted(word))
  );
}

/** Without the values after a sharp drop in frequency, where those are very rare. A long tail has no such drop. */
function withoutStrays(values: Tally[], filled: number): Tally[] {
  const rare = Math.max(filled >= 50 ? 1 : 0, filled / 200);
  const drop = values.findIndex(({ rows }, i) => rows <= rare && (values[i - 1]?.rows ?? 0) >= RARER * rows);
  return drop < 0 || rowsOf(values.slice(drop)) > 0.03 * filled ? values : values.slice(0, drop);
}

export function listDrafts(column: ColumnProfile): RuleDraft[] {
  const { name, commonest, filled, distinct, type } = column;
  const spelled = commonest.filter((tally) => !commonest.some((other) => isSlipOf(tally, other, filled)));
  const kept = withoutStrays(spelled, filled);
  const hasLongTail = distinct > commonest.length && (kept.at(-1)?.rows ?? 0) < RARER * (commonest.at(-1)?.rows ?? 0);
  // Among values that all differ, the few that repeat are placeholders, not a list.
  if (rowsOf(kept) <= filled / 2 || hasLongTail) return [];
  const values = valuesIn(kept);
  const isCategory =
    type.kind === 'text' && kept.length <= MOST_VALUES && filled >= Math.max(FEWEST_ROWS, ROWS_PER_VALUE * kept.length);
  const isShort = values.length <= 5 && values.join().length <= 30;
  return [
    {
      node: { kind: 'one-of', column: name, values },
      words: `${name} is ${isShort ? listed(values, 'or') : `one of ${counted(values.length, 'value')}`}`,
      trust: 0.75,
      reason: (_, example) =>
        example === undefined
          ? 'Catches new spellings in later files'
          : `${counted(distinct - kept.length, 'rare value')}, such as ${example}`,
      mostRejects: isCategory ? Math.max(1, mostDirt(column)) : undefined,
    },
  ];
}
