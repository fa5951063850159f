import { formatCount } from '../errors/wording';
import type { Share } from './comparing/chance';
import { distributionChanges } from './comparing/distribution';
import { flawChanges } from './comparing/flaws';
import { hasWholeNumbers, isCode, isIdentifier, isKeyOfGoods, isPeriodLabel } from './comparing/identifiers';
import { hasSpread } from './comparing/scale';
import { flawChange } from './comparing/shares';
import { shapeChanges, valueChanges } from './comparing/values';
import type { FigureChange, ColumnComparison, ColumnProfile, Comparison, TableProfile } from './types';

/** With fewer rows, even a large change can hide in chance. */
const ENOUGH_ROWS = 20;
/** So few values are the entries of a list, such as ratings, and say all that their shapes would. */
const FEW_VALUES = 12;
const MANY_IDS = 100;

type Findings = Pick<ColumnComparison, 'changes' | 'newValues' | 'goneValues'> & {
  /** The verdict, unless something has moved. */
  otherwise?: ColumnComparison['verdict'];
};

const textChange = (label: string, before: string, after: string): FigureChange => ({
  label,
  before,
  after,
  hasMoved: before !== after,
});

const hasAnyMoved = ({ changes, newValues, goneValues }: Findings): boolean =>
  [...changes, newValues, goneValues].some((found) => found?.hasMoved);

const hasFewValues = ({ distinct, filled }: ColumnProfile): boolean => distinct <= FEW_VALUES && filled >= 2 * distinct;

/** One cell can tip a type, as a postcode with a leading zero does. So it counts only where the cells look different. */
function typeChanges(before: ColumnProfile, after: ColumnProfile, contents: Findings): FigureChange[] {
  const [was, is] = [before.type, after.type];
  const change =
    was.kind === 'number' && is.kind === 'number'
      ? textChange('Unit', before.reading.unit ?? '', after.reading.unit ?? '')
      : textChange('Type', was.format ?? was.kind, is.format ?? is.kind);
  if (!change.hasMoved) return [];
  if (was.kind === is.kind) return [{ ...change, hasMoved: !was.doubt && !is.doubt }];
  const sharesShape = before.shapes.some(({ value }) => after.shapes.some((shape) => shape.value === value));
  return [{ ...change, hasMoved: hasAnyMoved(contents) || !sharesShape }];
}

/** For text, and for numbers that name things. */
function compareLabels(before: ColumnProfile, after: ColumnProfile): Findings {
  const isId = isIdentifier(before, after);
  const { coverage, changes, newValues, goneValues } = valueChanges(before, after, isId);
  const shapes = !isId && [before, after].every(hasFewValues) ? [] : shapeChanges(before, after, isId);
  // Among few ids, one order's lines are a large share. Among many, a large share is a stand-in such as 0.
  const shares = isId && Math.min(before.distinct, after.distinct) < MANY_IDS ? [] : changes;
  const found = { changes: [...shares, ...shapes], newValues, goneValues };
  if (!isId || !newValues) return { ...found, otherwise: coverage === 'all' ? undefined : coverage };
  const isAllNew = coverage === 'all' && newValues.count === after.distinct && after.distinct >= ENOUGH_ROWS;
  const hasMoved = isAllNew && [before, after].every(isKeyOfGoods);
  return {
    ...found,
    newValues: { ...newValues, hasMoved },
    goneValues: goneValues && { ...goneValues, hasMoved },
    otherwise: 'ids',
  };
}

/** Amounts differ from row to row anyway, so their values are named only where there are few, or nothing else shows. */
function compareAmounts(before: ColumnProfile, after: ColumnProfile, spread: Findings): Findings {
  const isList = [before, after].every(hasFewValues);
  const { changes, newValues, goneValues } = valueChanges(before, after, !isList);
  const found = { changes: [...spread.changes, ...changes], newValues, goneValues };
  const mayBeCodes =
    [before, after].every(hasWholeNumbers) && !hasAnyMoved(spread) && hasAnyMoved({ ...found, changes: [] });
  return isList || mayBeCodes ? found : { changes: found.changes };
}

function compareContents(before: ColumnProfile, after: ColumnProfile): Findings {
  if (isPeriodLabel(before, after)) {
    const change = textChange('Value', before.commonest[0]?.value ?? '', after.commonest[0]?.value ?? '');
    return change.hasMoved ? { changes: [{ ...change, hasMoved: false }], otherwise: 'period' } : { changes: [] };
  }
  const isOnOneScale = before.type.kind === after.type.kind && hasSpread(before) && hasSpread(after);
  if (!isOnOneScale || (isCode(before) && isCode(after)) || isIdentifier(before, after))
    return compareLabels(before, after);
  const { changes, isLater } = distributionChanges(before, after);
  if (after.type.kind === 'number') return compareAmounts(before, after, { changes });
  return { changes, otherwise: isLater ? 'later' : undefined };
}

function compareColumns(name: string, before?: ColumnProfile, after?: ColumnProfile): ColumnComparison {
  if (!before || !after) return { name, before, after, changes: [], verdict: 'moved' };
  const filled = Math.min(before.filled, after.filled);
  const { otherwise, ...contents }: Findings = filled > 0 ? compareContents(before, after) : { changes: [] };
  const changes = [
    ...(filled > 0 ? typeChanges(before, after, contents) : []),
    ...contents.changes,
    ...flawChanges(before, after),
  ];
  const found = { name, before, after, ...contents, changes };
  if (hasAnyMoved(found)) return { ...found, verdict: 'moved' };
  if (otherwise) return { ...found, verdict: otherwise };
  if (filled < ENOUGH_ROWS && before.filled + after.filled > 0) return { ...found, verdict: 'few' };
  return { ...found, verdict: changes.length > 0 || found.newValues || found.goneValues ? 'chance' : 'same' };
}

/** What moved from one profile to another. Columns pair up by name. */
export function compareProfiles(before: TableProfile, after: TableProfile): Comparison {
  const byName = ({ columns }: TableProfile): Map<string, ColumnProfile> =>
    new Map(columns.map((column) => [column.name.toLowerCase(), column]));
  const unreadable = (table: TableProfile): Share => [table.unreadable, table.rows + table.unreadable];
  const [earlier, later] = [byName(before), byName(after)];
  return {
    changes: [
      textChange('Rows', formatCount(before.rows), formatCount(after.rows)),
      textChange('Columns', formatCount(before.columns.length), formatCount(after.columns.length)),
      flawChange('Duplicate rows', [before.duplicates.rows, before.rows], [after.duplicates.rows, after.rows]),
      ...(before.unreadable + after.unreadable > 0
        ? [flawChange('Unreadable rows', unreadable(before), unreadable(after))]
        : []),
    ],
    columns: [...new Map([...earlier, ...later])].map(([key, { name }]) =>
      compareColumns(name, earlier.get(key), later.get(key)),
    ),
  };
}
