import { isIdName } from '../names';
import type { FigureChange, ColumnProfile } from '../types';
import { fractionOf, isBeyondChance, type Share, shareEvidence } from './chance';
import { hasWholeNumbers } from './identifiers';
import { flawChange } from './shares';

/** A column with no more repeats than this is taken for a key. */
const SLIPS = 0.01;

const FLAWS: Record<string, (column: ColumnProfile) => number> = {
  Empty: ({ empty }) => empty,
  'Not of its type': ({ misfits }) => misfits.rows,
  'Stray spaces': ({ straySpaces }) => straySpaces.rows,
};

/** The first such row, and the last one's going, are shown even where they may be chance. */
const worthShowing = (change: FigureChange, before: Share, after: Share): FigureChange[] =>
  change.hasMoved || (before[0] === 0) !== (after[0] === 0) ? [change] : [];

/** Chance repeats grow with the pairs of rows, so a longer table has a larger share of them. */
function repeatChanges(before: ColumnProfile, after: ColumnProfile): FigureChange[] {
  const repeats = ({ filled, distinct }: ColumnProfile): Share => [filled - distinct, filled];
  const perPair = ([part, whole]: Share): Share => [part, whole ** 2];
  const [was, is] = [repeats(before), repeats(after)];
  const [fewer, more] = fractionOf(was) < fractionOf(is) ? [was, is] : [is, was];
  if (fewer[1] === 0 || fractionOf(fewer) > SLIPS) return [];
  const change = flawChange('Repeats', was, is);
  const isMorePerPair = fractionOf(perPair(more)) > fractionOf(perPair(fewer));
  const hasMoved = change.hasMoved && isMorePerPair && isBeyondChance(shareEvidence(perPair(was), perPair(is)));
  return hasMoved || isIdName(after.name) ? worthShowing({ ...change, hasMoved }, was, is) : [];
}

/** One stray spelling makes variants of all the rows of a common value, so they count by their spellings. */
function caseChanges(before: ColumnProfile, after: ColumnProfile): FigureChange[] {
  const variants = ({ caseVariants, filled }: ColumnProfile): Share => [caseVariants.values, filled];
  const [was, is] = [variants(before), variants(after)];
  const isAlikeInSize = Math.max(was[1], is[1]) <= 2 * Math.min(was[1], is[1]);
  const isOnOneSide = was[0] === 0 || is[0] === 0;
  // Spellings come in pairs at least.
  const isSure = isBeyondChance(shareEvidence(was, is) / 2);
  const change = { label: 'Case variants', before: String(was[0]), after: String(is[0]) };
  return worthShowing({ ...change, hasMoved: isAlikeInSize && isOnOneSide && isSure }, was, is);
}

export function flawChanges(before: ColumnProfile, after: ColumnProfile): FigureChange[] {
  const counted = Object.entries(FLAWS).flatMap(([label, rowsIn]) => {
    const share = (column: ColumnProfile): Share => [rowsIn(column), column.filled + column.empty];
    return worthShowing(flawChange(label, share(before), share(after)), share(before), share(after));
  });
  const mayBeKey = [before, after].some(
    (column) => column.type.kind === 'text' || hasWholeNumbers(column) || isIdName(column.name),
  );
  return [
    ...counted,
    ...(mayBeKey && after.type.kind !== 'date' ? repeatChanges(before, after) : []),
    ...caseChanges(before, after),
  ];
}
