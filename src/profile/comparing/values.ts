import type { FigureChange, ColumnComparison, ColumnProfile } from '../types';
import { comesAfter, hasGainedDigits } from './identifiers';
import { knownShapes, knownValues } from './known-values';
import { type MovedShare, movedShares } from './shares';
import { onlyIn } from './turnover';

const MOST_SHARES = 4;
/** In percentage points. Smaller moves of values that came or went would only repeat the lists of those. */
const LARGE_MOVE = 10;

export interface ValueChanges extends Pick<ColumnComparison, 'newValues' | 'goneValues'> {
  changes: FigureChange[];
  /** How many of the values could be looked for on the other side. */
  coverage: 'all' | 'sample' | 'commonest';
}

const asChanges = (moved: MovedShare[]): FigureChange[] =>
  moved
    .slice(0, MOST_SHARES)
    .map(({ label, value, before, after, hasMoved }) => ({ label, value, before, after, hasMoved }));

/** `onlyLarge`: the column's other figures tell of the smaller moves. */
export function valueChanges(before: ColumnProfile, after: ColumnProfile, onlyLarge: boolean): ValueChanges {
  const { before: was, after: is, sample } = knownValues(before, after);
  const isApart = comesAfter(before, after) || comesAfter(after, before);
  const [newValues, goneValues] = [onlyIn(is, was, sample, isApart), onlyIn(was, is, sample, isApart)];
  const isTold = ({ isOnBothSides }: MovedShare): boolean =>
    onlyLarge || (!isOnBothSides && (newValues.hasMoved || goneValues.hasMoved));
  return {
    changes: asChanges(
      movedShares('Share of', was, is).filter((moved) => moved.points >= LARGE_MOVE || !isTold(moved)),
    ),
    newValues: newValues.count > 0 ? newValues : undefined,
    goneValues: goneValues.count > 0 ? goneValues : undefined,
    coverage: isApart || sample?.fraction === 1 ? 'all' : sample ? 'sample' : 'commonest',
  };
}

export function shapeChanges(before: ColumnProfile, after: ColumnProfile, isIdentifier: boolean): FigureChange[] {
  const anyDigits = isIdentifier && hasGainedDigits(before, after);
  return asChanges(movedShares('Shape', knownShapes(before, anyDigits), knownShapes(after, anyDigits)));
}
