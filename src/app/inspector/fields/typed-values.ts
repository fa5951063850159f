/** A bound is kept as a number where that loses nothing of what was typed. */
export function boundFrom(typed: string): number | string | undefined {
  const text = typed.trim();
  if (text === '') return undefined;
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}

/** A count becomes a number. Anything else is left for the field's schema to judge. */
export function limitFrom(typed: string): number | string | undefined {
  const text = typed.trim();
  if (/^\d+$|^[1-9]\d{0,2}(,\d{3})+$/.test(text)) return Number(text.replaceAll(',', ''));
  return text || undefined;
}

/** A value for each line or pasted cell. Stray spaces go, except from a value that the list already holds. */
export function listFrom(typed: string, before: readonly string[]): string[] {
  const known = new Set(before);
  const values = typed.split(/[\r\n\t]/).map((line) => (known.has(line) ? line : line.trim()));
  return [...new Set(values.filter((value) => value !== ''))];
}

export function moved<Item>(list: readonly Item[], from: number, to: number): Item[] {
  return list.toSpliced(from, 1).toSpliced(to, 0, ...list.slice(from, from + 1));
}
