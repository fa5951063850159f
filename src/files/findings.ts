import { counted, listed } from '../errors/wording';
import type { Skipped } from './skipped';
import type { FileFacts } from './table';

const WORDS: [keyof Skipped, one: string, many?: string][] = [
  ['titleRows', 'row above the header', 'rows above the header'],
  ['frameRows', 'line that frames the list', 'lines that frame the list'],
  ['footerRows', 'row of totals or notes at the end', 'rows of totals or notes at the end'],
  ['emptyRows', 'empty row'],
  ['emptyColumns', 'empty column'],
];

/** Such as "the sep= line and 2 empty rows", or '' where nothing was skipped. */
export const skippedInWords = (skipped: Skipped): string =>
  listed([
    ...(skipped.sepLine ? ['the sep= line'] : []),
    ...WORDS.flatMap(([key, one, many]) => (skipped[key] ? counted(Number(skipped[key]), one, many) : [])),
  ]);

/** Something that is read as it stands, but may be meant otherwise, with the setting that says so. */
export interface Hint {
  cause: string;
  action: string;
  read: { fillMerged: true } | { footerRows: number };
}

export function hintsOn({ mergedCells, totalLabel, skipped }: FileFacts): Hint[] {
  const hints: Hint[] = [];
  if (mergedCells) {
    const cause = `${counted(mergedCells, 'merged cell spans', 'merged cells span')} several rows, and only the first of those has the value.`;
    hints.push({ cause, action: 'Give each row the value', read: { fillMerged: true } });
  }
  if (totalLabel !== undefined) {
    const cause = `The last row starts with "${totalLabel}", so it looks like a total. It is read as a row.`;
    hints.push({ cause, action: 'Skip the last row', read: { footerRows: (skipped.footerRows ?? 0) + 1 } });
  }
  return hints;
}

export const skippedFilesInWords = (names: readonly string[]): string =>
  `Skipped ${counted(names.length, 'file')} that it has already: ${listed(names, 'and', 3)}`;
