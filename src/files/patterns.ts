import { SluiceError } from '../errors/sluice-error';
import { formatCount } from '../errors/wording';

export const MOST_FILES = 5000;

/** Whether one name of a path fits one of a pattern. A `*` finds neither hidden files nor the lock files of Office. */
export function fits(name: string, pattern: string): boolean {
  if (!pattern.includes('*')) return name === pattern;
  if (/^(\.|~\$)/.test(name) && pattern.startsWith('*')) return false;
  const [text, [first = '', ...rest]] = [name.toLowerCase(), pattern.toLowerCase().split('*')];
  const last = rest.pop() ?? '';
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of rest) at = at < 0 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length;
  return at >= 0 && text.length - last.length >= at && text.endsWith(last);
}

export const partsOf = (pattern: string): string[] => pattern.split('/').filter((part) => part !== '' && part !== '.');

export function isMatch(path: string, pattern: string): boolean {
  const [names, parts] = [partsOf(path), partsOf(pattern)];
  return names.length === parts.length && names.every((name, i) => fits(name, parts[i]!));
}

/** Each pattern's files in the order of their names, and each file once. `find` gives the files that fit a pattern. */
export async function namesFor(
  patterns: readonly string[],
  find: (pattern: string) => Promise<string[]> | string[],
): Promise<string[]> {
  const names = new Set<string>();
  for (const pattern of patterns) {
    const found = pattern.includes('*') ? (await find(pattern)).toSorted() : [pattern.replace(/^(\.\/)+/, '')];
    if (found.length === 0)
      throw new SluiceError({
        cause: `No file fits ${pattern}.`,
        remedy: 'Put the files there, or change the pattern.',
        quotesNoData: true,
      });
    for (const name of found) names.add(name);
    if (names.size > MOST_FILES) {
      const cause = `It names more than ${formatCount(MOST_FILES)} files, which is the most that a source reads.`;
      throw new SluiceError({ cause, remedy: 'Move the older ones away, or narrow the pattern.' });
    }
  }
  return [...names];
}
