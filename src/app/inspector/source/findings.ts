import { counted, listed } from '../../../errors/wording';
import type { FileFacts } from '../../../files/table';

/** What a steward would not expect from looking at the file, as sentences. */
export function findingsOf({ skipped, multilineCells }: FileFacts): string[] {
  const some = (count: number, one: string, many?: string): string[] => (count > 0 ? [counted(count, one, many)] : []);
  const left = [
    ...(skipped.sepLine ? ['the sep= line'] : []),
    ...some(skipped.titleRows, 'row above the header', 'rows above the header'),
    ...some(skipped.emptyRows, 'empty row'),
    ...some(skipped.emptyColumns, 'empty column'),
  ];
  return [
    ...(left.length > 0 ? [`Skipped ${listed(left)}.`] : []),
    ...some(multilineCells, 'cell spans several lines.', 'cells span several lines.'),
  ];
}
