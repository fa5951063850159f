import { counted, formatCount } from '../../errors/wording';
import { percentage } from '../../profile/figures';
import type { ColumnProfile, Finding, TableProfile } from '../../profile/types';
import type { ProfileRecord } from '../../workspace/records';
import { formatMoment } from '../runs/run-words';

/** Only a column with no gap is 100%, and only one with no value 0%. */
export function filledShare({ filled, empty }: Pick<ColumnProfile, 'filled' | 'empty'>): string {
  if (filled === 0) return '0%';
  if (empty === 0) return '100%';
  const share = percentage(filled, filled + empty);
  return `${{ '100.0': '>99.9', '0.0': '<0.1' }[share] ?? share}%`;
}

/** In a column that is nearly a key, the repeats are the news. */
export const isNearlyUnique = ({ distinct, filled }: ColumnProfile): boolean =>
  distinct < filled && distinct >= 0.9 * filled;

export function repeatsInWords({ values, rows }: Pick<Finding, 'values' | 'rows'>): string {
  return rows === 2 * values ? `${counted(values, 'appears', 'appear')} twice` : counted(values, 'repeats', 'repeat');
}

export interface Flaw extends Finding {
  what: 'misfits' | 'straySpaces' | 'caseVariants';
  words: string;
}

export function flawsOf(column: ColumnProfile): Flaw[] {
  const { kind } = column.type;
  const words = {
    misfits: counted(column.misfits.rows, `is not a ${kind}`, `are not ${kind}s`),
    straySpaces: `${formatCount(column.straySpaces.rows)} with stray spaces`,
    caseVariants: counted(column.caseVariants.values, 'case variant'),
  };
  return (['misfits', 'straySpaces', 'caseVariants'] as const)
    .map((what) => ({ ...column[what], what, words: words[what] }))
    .filter(({ rows }) => rows > 0);
}

export const ageInWords = ({ replacedAt, startedAt }: ProfileRecord): string =>
  replacedAt === undefined ? formatMoment(startedAt) : `Replaced ${formatMoment(replacedAt)}`;

function formatBytes(bytes: number): string {
  if (bytes < 1000) return counted(bytes, 'byte');
  return bytes < 999_500 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export const sizeInWords = ({ rows, columns, bytes, unreadable }: TableProfile): string =>
  [
    counted(rows, 'row'),
    counted(columns.length, 'column'),
    formatBytes(bytes),
    unreadable > 0 ? counted(unreadable, 'unreadable row') : 'no unreadable rows',
  ].join(' · ');
