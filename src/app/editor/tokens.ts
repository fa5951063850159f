export const KEYWORDS =
  'AND OR NOT IS NULL IN BETWEEN LIKE ILIKE ESCAPE TRUE FALSE DISTINCT CASE WHEN THEN ELSE END AS FROM WHERE INTERVAL DATE'.split(
    ' ',
  );

export interface EditorToken {
  kind: 'comment' | 'text' | 'number' | 'column' | 'function' | 'keyword' | 'name';
  start: number;
  end: number;
}

/** A quote or a comment that is still open runs to the end. */
const TOKEN =
  /(?<comment>--.*|\/\*[^]*?(?:\*\/|$))|(?<text>'(?:[^']|'')*'?)|"(?<quoted>(?:[^"]|"")*)"?|(?<number>\d+\.?\d*(?:e[+-]?\d+)?)|[\p{L}_][\p{L}\p{M}\p{N}_$#]*(?=(?<next>\s*[('])?)/giu;

/** The parts of a condition that are coloured. It copes with any half-typed text, which the parser would refuse. */
export function tokensOf(text: string, columns: readonly string[]): EditorToken[] {
  const known = new Set(columns.map((column) => column.toLowerCase()));
  const kindOf = ({ 0: word, groups = {} }: RegExpExecArray): EditorToken['kind'] => {
    const literal = (['comment', 'text', 'number'] as const).find((kind) => groups[kind] !== undefined);
    if (literal) return literal;
    if (groups.quoted !== undefined)
      return known.has(groups.quoted.replaceAll('""', '"').toLowerCase()) ? 'column' : 'name';
    if (known.has(word.toLowerCase()) && !groups.next) return 'column';
    if (KEYWORDS.includes(word.toUpperCase())) return 'keyword';
    return groups.next?.endsWith('(') ? 'function' : 'name';
  };
  return [...text.matchAll(TOKEN)].map((match) => ({
    kind: kindOf(match),
    start: match.index,
    end: match.index + match[0].length,
  }));
}

/** The part of the text that a completion at `offset` replaces; nothing inside a text, a number or a comment. */
export function completedPart(text: string, offset: number): { start: number; end: number } | undefined {
  const token = tokensOf(text, []).find(({ start, end }) => start < offset && offset <= end);
  if (!token) return { start: offset, end: offset };
  if (['comment', 'text', 'number'].includes(token.kind)) return undefined;
  const isOpenQuote = text[token.start] === '"' && !/^"([^"]|"")*"$/.test(text.slice(token.start, token.end));
  return { start: token.start, end: isOpenQuote ? offset : token.end };
}

/** Text from a menu, kept apart from a word that stands before it. */
export const apartFrom = (before: string, inserted: string): string =>
  /[\p{L}\p{N}_"']$/u.test(before) ? ` ${inserted}` : inserted;

/** What to underline for a mistake. One at the very end, or of no length, marks the last character before it. */
export function underlined(text: string, span: { start: number; end: number }): { start: number; end: number } {
  const end = Math.min(Math.max(span.end, span.start + 1), text.trimEnd().length);
  return { start: Math.max(0, Math.min(span.start, end - 1)), end };
}
