/** One of the patterns that conditions give to DuckDB, for a whole value and without regard to case. */
export function fromRe2(pattern: string): RegExp {
  const source = pattern
    .replace('(?i)', '')
    .replaceAll('(?-i:', '(?:')
    .replaceAll('\\x{', '\\u{')
    .replace(/\\p([A-Z])/g, '\\p{$1}');
  return new RegExp(`^(?:${source})$`, 'iu');
}
