import { closest, distance } from 'fastest-levenshtein';

export const formatCount = (count: number): string => count.toLocaleString('en-US');

/** "1 row", "1,200 rows". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** "a, b and c"; a long list is cut to "a, b and 7 more". */
export function listed(items: readonly string[], word: 'and' | 'or' = 'and', most = 8): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${word} ${shown.at(-1)}`;
}

export const shortened = (text: string, longest: number): string =>
  text.length > longest ? `${text.slice(0, longest)}…` : text;

const squeezed = (name: string): string => name.toLowerCase().replaceAll(/[\s_.-]/g, '');

/** The candidate that `name` is most likely a slip for, or was renamed to. */
export function likelyMeant(name: string, candidates: readonly string[]): string | undefined {
  const [wanted, forms] = [squeezed(name), candidates.map(squeezed)];
  if (forms.length === 0) return undefined;
  const nearest = closest(wanted, forms);
  const isSlip = distance(wanted, nearest) <= Math.floor(Math.max(wanted.length, nearest.length) / 3);
  const overlaps = (form: string): boolean => form.length > 1 && (form.includes(wanted) || wanted.includes(form));
  return candidates[isSlip ? forms.indexOf(nearest) : forms.findIndex(overlaps)];
}

/** A flow's or a file's text must not steer the terminal. */
export const printable = (text: string): string => text.replaceAll(/(?![\n\t])\p{Cc}/gu, '\uFFFD');

/** Equal for texts that differ only in letter case, as in the database: letter by letter, and ß does not become ss. */
export const foldCase = (text: string): string =>
  text.replaceAll(/[A-Z\P{ASCII}]/gu, (letter) => {
    const capital = letter.toUpperCase();
    return Array.from((capital.length > letter.length ? letter : capital).toLowerCase())[0] ?? letter;
  });

/** Whether the text has every word of the query, in any letter case. */
export const isMatch = (text: string, query: string): boolean =>
  foldCase(query)
    .split(/\s+/)
    .every((word) => foldCase(text).includes(word));

/** "3 errors and 1 warning", for 4 lines of an error table of which 1 only warns. */
export function errorsAndWarnings(all: number, warnings = 0): string {
  const [errors, warned] = [counted(all - warnings, 'error'), counted(warnings, 'warning')];
  return warnings === 0 ? errors : warnings === all ? warned : `${errors} and ${warned}`;
}

/** Without its first capital, unless it starts with an abbreviation. */
export const withinSentence = (text: string): string => text.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase());

/** Rounded down, so that only a share with no failure reads 100%. */
export const tenths = (share: number): number => Math.floor(Number((share * 10).toFixed(6)));

export const percent = (share?: number): string =>
  share === undefined ? '–' : share === 100 ? '100%' : `${(tenths(share) / 10).toFixed(1)}%`;
