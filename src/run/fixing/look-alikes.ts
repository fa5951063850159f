import { distance } from 'fastest-levenshtein';
import { type Sql, sql } from '../../database/sql';
import { foldCase } from '../../errors/wording';
import { isNull } from '../../expression/cells';
import type { Column } from '../../expression/column';
import type { Job } from '../jobs/job';
import { ungarbled } from './slips';

/** A value exactly as the cells hold it, or a shape, and the rows that have it. */
export interface Tally {
  value: string;
  rows: number;
}

/** A value that resembles a commoner one. Case, accents, spacing and the order of words are no `edits`. */
export interface LookAlike extends Tally {
  of: Tally;
  edits: number;
}

export const MOST_TALLIES = 20_000;
const LONGEST = 250;
/** Each rare value is measured against the commonest ones, as many as keep the work below this. */
const MOST_COMPARISONS = 2_000_000;
/** A slip is at least this many times rarer than its word. */
export const RARER = 5;

/** A column's commonest values, in that order. */
export const talliesOf = (column: Column, rows: Sql, job: Job): Promise<Tally[]> =>
  job.db.rows<Tally>(sql`
    SELECT ${column.cell} AS value, count(*)::DOUBLE AS rows FROM (${rows})
    WHERE NOT ${isNull(column)} AND length(${column.cell}) <= ${LONGEST} GROUP BY ALL ORDER BY rows DESC, value LIMIT ${MOST_TALLIES}`);

/** Digits, lone letters and signs tell the likes of "Grade A" from "Grade B". */
export const labelsIn = (text: string): string => text.match(/\d+|\b\p{Lu}\b|\b[IVX]+\b|[+<>]/gu)?.join() ?? '';

/** Signs stay where they carry a meaning, as in -1.5, A- and C#. */
const wordsIn = (text: string): string[] =>
  foldCase((ungarbled(text) ?? text).normalize('NFKD').replaceAll(/[\u0300-\u036F]/g, ''))
    .replaceAll('ß', 'ss')
    .match(/-?\d+(?:[-.,:/]\d+)*|[\p{L}\p{M}]+|[+#<>%\p{Sc}]|-$/gu) ?? [text];

/** Two neighbours that changed places count as one edit. */
function editsBetween(a: string, b: string): number {
  const count = distance(a, b);
  if (count !== 2 || a.length !== b.length) return count;
  let at = 0;
  while (a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2) ? 1 : 2;
}

interface Spelling extends Tally {
  letters: string;
  labels: string;
}

/** The one common value that is nearest, within a fifth of its length. */
function nearestTo(rare: Spelling, common: readonly Spelling[]): Spelling | undefined {
  let [best, nearest]: [number, Spelling | undefined] = [Infinity, undefined];
  for (const word of common) {
    if (word.rows < RARER * rare.rows) break;
    const reach = Math.floor((word.letters.length + 1) / 5);
    const longer = Math.abs(word.letters.length - rare.letters.length);
    if (reach === 0 || longer > reach || word.labels !== rare.labels) continue;
    const count = editsBetween(rare.letters, word.letters);
    // "inactive" is no slip for "active", nor is "Northeast" for "Northwest": slips are spread over a text.
    if (count > reach || count > best || (count > 1 && count >= differingSpan(rare.letters, word.letters) - 1))
      continue;
    [best, nearest] = [count, count < best ? word : undefined];
  }
  return nearest;
}

/** The length of the stretch that holds all the differences. */
function differingSpan(a: string, b: string): number {
  let [start, end] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (start < shorter && a[start] === b[start]) start++;
  while (end < shorter - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  return Math.max(a.length, b.length) - start - end;
}

/** `tallies` have the commonest first. The value that a look-alike is `of` is never one itself. */
export function lookAlikesIn(tallies: readonly Tally[]): LookAlike[] {
  const found: LookAlike[] = [];
  const [firsts, common] = [new Map<string, Tally>(), [] as Spelling[]];
  const plain = ({ value, rows }: Tally): Tally => ({ value, rows });
  for (const tally of tallies) {
    const words = wordsIn(tally.value);
    const hasDigits = /\d/.test(tally.value);
    const letters = words.join('');
    const keys = hasDigits ? [words.join(' ')] : [letters, words.toSorted().join(' ')];
    const same = keys.map((key) => firsts.get(key)).find(Boolean);
    const spelling = { ...tally, letters, labels: labelsIn(tally.value) };
    const of = same ?? nearestTo(spelling, common);
    if (of)
      found.push({ ...tally, of: plain(of), edits: same ? 0 : editsBetween(letters, wordsIn(of.value).join('')) });
    else {
      for (const key of keys) firsts.set(key, tally);
      if (tally.rows >= RARER && common.length * tallies.length < MOST_COMPARISONS) common.push(spelling);
    }
  }
  return found;
}

export const lookAlikesOf = (column: Column, rows: Sql, job: Job): Promise<LookAlike[]> =>
  job.cached(`look-alikes ${column.cell.text} ${JSON.stringify(column.nullMarkers)} ${rows.text}`, async () => ({
    value: lookAlikesIn(await talliesOf(column, rows, job)),
  }));
