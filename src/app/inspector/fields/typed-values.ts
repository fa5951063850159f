import Papa from 'papaparse';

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

/** The cells of a pasted text, one on each line. A spreadsheet quotes a cell that holds a quote, a tab or a line break. */
export function cellLines(text: string, delimiter = '\t'): string {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  const cells = errors.length > 0 ? text.split(delimiter) : data.flat();
  return cells.join('\n');
}

/** The values of a list that was typed on one line, with commas or semicolons. */
export const splitList = (text: string): string =>
  cellLines(text.replaceAll(/(?<=[,;])\s+(?=")/g, ''), text.includes(';') ? ';' : ',');

/** A value for each line. Stray spaces go, except from a value that the list already holds. */
export function listFrom(typed: string, before: readonly string[]): string[] {
  const known = new Set(before);
  const values = typed.split(/[\r\n]/).map((line) => (known.has(line) ? line : line.trim()));
  return [...new Set(values.filter((value) => value !== ''))];
}

export function moved<Item>(list: readonly Item[], from: number, to: number): Item[] {
  return list.toSpliced(from, 1).toSpliced(to, 0, ...list.slice(from, from + 1));
}
