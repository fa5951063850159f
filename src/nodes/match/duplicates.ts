import { counted, formatCount } from '../../errors/wording';

/** What a match found. */
export interface Duplicates {
  groups: number;
  rows: number;
  /** The groups that wait for review. */
  doubtful: number;
  /** For each of `THRESHOLDS`: the rows that would be taken for a duplicate of another. */
  atThresholds: number[];
  /** The same at the node's own threshold. */
  surplus: number;
  /** Whether even rows that agree in all of them are not very likely one thing. */
  areColumnsTooFew: boolean;
}

export function duplicatesInWords({
  groups,
  rows,
  doubtful,
}: Pick<Duplicates, 'groups' | 'rows' | 'doubtful'>): string {
  if (groups === 0) return 'no duplicates';
  const waiting =
    doubtful > 0
      ? `; ${formatCount(doubtful)} of them ${doubtful === 1 ? 'is doubtful, and waits' : 'are doubtful, and wait'} for review`
      : '';
  return `${counted(rows, 'row')} in ${counted(groups, 'group')}${waiting}`;
}
