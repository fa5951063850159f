import { formatCount } from '../errors/wording';
import { percentage } from './figures';
import type { Change, ColumnComparison, ColumnProfile, Comparison, TableProfile } from './types';

/** A share has moved from this many percentage points on, and a number from this part of its size. */
const [POINTS, PART] = [1, 0.05];

function textChange(label: string, before = '', after = ''): Change {
  return { label, before, after, hasMoved: before !== after };
}

function numberChange(label: string, before?: string | number, after?: string | number): Change {
  const shown = (value: string | number = ''): string => (typeof value === 'number' ? formatCount(value) : value);
  const change = textChange(label, shown(before), shown(after));
  const isNear = Math.abs(Number(after) - Number(before)) <= PART * Math.abs(Number(before));
  return { ...change, hasMoved: change.hasMoved && !isNear };
}

type Share = [part: number, whole: number];

/** The first bad row, and the last one's going, count however small their share. */
function shareChange(label: string, before: Share, after: Share): Change {
  const shown = (share: Share): string => `${formatCount(share[0])} (${percentage(...share)}%)`;
  const points = Math.abs(Number(percentage(...after)) - Number(percentage(...before)));
  const hasMoved = points >= POINTS || (before[0] === 0) !== (after[0] === 0);
  return { label, before: shown(before), after: shown(after), hasMoved };
}

function columnChanges(before: ColumnProfile, after: ColumnProfile): Change[] {
  const both = <Value>(of: (column: ColumnProfile) => Value): [Value, Value] => [of(before), of(after)];
  const shares = (rows: (column: ColumnProfile) => number): [Share, Share] =>
    both((column) => [rows(column), column.filled + column.empty]);
  return [
    textChange('Type', ...both(({ type }) => type.format ?? type.kind)),
    shareChange('Empty', ...shares(({ empty }) => empty)),
    numberChange('Distinct', ...both(({ distinct }) => distinct)),
    numberChange('Lowest', ...both(({ spread }) => spread?.quantiles.min)),
    numberChange('Median', ...both(({ spread }) => spread?.quantiles.median)),
    numberChange('Highest', ...both(({ spread }) => spread?.quantiles.max)),
    numberChange('Average', ...both(({ average }) => average)),
    textChange('Commonest shape', ...both(({ shapes }) => shapes[0]?.value)),
    shareChange('Not of its type', ...shares(({ misfits }) => misfits.rows)),
    shareChange('Stray spaces', ...shares(({ straySpaces }) => straySpaces.rows)),
    shareChange('Case variants', ...shares(({ caseVariants }) => caseVariants.rows)),
  ].filter((change) => change.before !== '' || change.after !== '');
}

function onlyIn(column: ColumnProfile, other: ColumnProfile): string[] {
  if (other.distinct > other.commonest.length) return [];
  const known = new Set(other.commonest.map(({ value }) => value));
  return column.commonest.map(({ value }) => value).filter((value) => !known.has(value));
}

function compareColumns(name: string, before?: ColumnProfile, after?: ColumnProfile): ColumnComparison {
  if (!before || !after) return { name, before, after, changes: [], newValues: [], goneValues: [], hasMoved: true };
  const [changes, newValues, goneValues] = [columnChanges(before, after), onlyIn(after, before), onlyIn(before, after)];
  const hasMoved = changes.some((change) => change.hasMoved) || newValues.length + goneValues.length > 0;
  return { name, before, after, changes, newValues, goneValues, hasMoved };
}

/** What moved from one profile to another. Columns pair up by name. */
export function compareProfiles(before: TableProfile, after: TableProfile): Comparison {
  const byName = ({ columns }: TableProfile): Map<string, ColumnProfile> =>
    new Map(columns.map((column) => [column.name.toLowerCase(), column]));
  const [earlier, later] = [byName(before), byName(after)];
  return {
    changes: [
      textChange('Rows', formatCount(before.rows), formatCount(after.rows)),
      textChange('Columns', formatCount(before.columns.length), formatCount(after.columns.length)),
      shareChange('Duplicate rows', [before.duplicates.rows, before.rows], [after.duplicates.rows, after.rows]),
    ],
    columns: [...new Map([...earlier, ...later])].map(([key, { name }]) =>
      compareColumns(name, earlier.get(key), later.get(key)),
    ),
  };
}
