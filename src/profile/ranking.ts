import type { Suggestion } from './types';

/** The best first. A column's further rules mostly find the same cells again, and so count half. */
export function ranked(suggestions: readonly Suggestion[]): Suggestion[] {
  const seen = new Set<string>();
  const weighed = suggestions
    .toSorted((a, b) => b.evidence - a.evidence)
    .map((suggestion) => {
      const weight = suggestion.evidence / (seen.has(suggestion.column) ? 2 : 1);
      seen.add(suggestion.column);
      return { suggestion, weight };
    });
  return weighed.sort((a, b) => b.weight - a.weight).map(({ suggestion }) => suggestion);
}
