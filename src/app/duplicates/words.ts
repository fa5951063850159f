import { counted, foldCase, formatCount, listed } from '../../errors/wording';
import type { Duplicates } from '../../nodes/match/duplicates';
import { type Level, THRESHOLDS } from '../../nodes/match/levels';
import type { Review, ReviewedGroup } from '../../run/inspection/review';

/** Rounded down, so that only a person's decision is 100%. */
export const percent = (score: number): string => `${Math.floor(score * 100 + 1e-9)}%`;

/** What the slider finds where it stands, and what the nearest stop that changes anything would, on either side. */
export function stepsInWords({ atThresholds, surplus }: Duplicates, threshold: number): string {
  const stops = THRESHOLDS.map((score, place) => ({ score, count: atThresholds[place] ?? 0 }));
  const now = stops.find(({ score }) => score === threshold)?.count ?? surplus;
  const [more, fewer] = [stops.findLast(({ count }) => count > now), stops.find(({ count }) => count < now)];
  return [
    `${counted(now, 'row repeats', 'rows repeat')} another.`,
    more ? `From ${percent(more.score)} it finds ${formatCount(more.count - now)} more.` : 'No setting finds more.',
    fewer && `From ${percent(fewer.score)} it finds ${formatCount(now - fewer.count)} fewer.`,
  ]
    .filter(Boolean)
    .join(' ');
}

const LEVEL_WORDS: Record<Level, string> = {
  same: 'the same',
  slip: 'the same but for spelling',
  digit: 'one digit apart',
  close: 'much alike',
  inside: 'shorter in one row',
  swapped: 'in another column',
  partly: 'only partly alike',
  different: 'different',
  numbered: 'differently numbered',
};

/** Why a group's least alike rows match, as in "Street and town are the same; name is much alike." */
export function whyInWords({ rows, weakest, status }: ReviewedGroup, { columns, compared }: Review): string {
  if (status === 'confirmed') return 'A person decided that these rows are one thing.';
  const parts = [...Object.entries(LEVEL_WORDS), [undefined, 'empty in one or both']].flatMap(([level, words]) => {
    const names = compared.flatMap((place, i) => (weakest.levels[i] === level ? (columns[place] ?? []) : []));
    return names.length > 0 ? `${listed(names)} ${names.length > 1 ? 'are' : 'is'} ${words}` : [];
  });
  const pair = rows.filter(({ key }) => weakest.rows.includes(key)).map(({ label }) => label);
  return `${rows.length > 2 ? `In ${listed(pair)}, the weakest match here` : 'In these rows'}, ${parts.join('; ')}.`;
}

const piecesOf = (text: string): string[] => text.split(/([^\p{L}\p{N}\p{M}]+)/u);

/** A cell in pieces, with those words marked that another filled cell lacks. Case does not count. */
export function withDifferences(cell: string, all: readonly string[]): { text: string; differs: boolean }[] {
  const others = all.filter((other) => other.trim()).map((other) => new Set(piecesOf(other).map(foldCase)));
  return piecesOf(cell).map((text, place) => ({
    text,
    differs: place % 2 === 0 && text !== '' && others.some((words) => !words.has(foldCase(text))),
  }));
}
