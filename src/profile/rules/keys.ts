import { counted } from '../../errors/wording';
import { isAmountName, isContactName, isIdName, isPersonName } from '../names';
import type { ColumnProfile } from '../types';
import { type RuleDraft, isEmail, isWholeNumber } from './draft';
import { codeLength } from './pattern';

/** The shares of cells that may be empty, or repeat an earlier one, before that looks intended. */
const [EMPTY, EMPTY_IN_KEY, REPEATED] = [0.01, 0.05, 0.05];

/** A column to the left, whose figures may not be known. */
export type Neighbour = Pick<ColumnProfile, 'name'> | ColumnProfile;

/** Numbers that were counted off. Drawn at random so close together, many would repeat. */
function isSequence(column: ColumnProfile): boolean {
  const { p5 = '', p95 = '' } = column.spread?.quantiles ?? {};
  return isWholeNumber(column) && column.distinct >= 50 && Number(p95) - Number(p5) < 2 * column.distinct;
}

const hasFewRepeats = ({ filled, distinct }: ColumnProfile): boolean =>
  filled > 1 && filled - distinct <= Math.max(filled >= 10 ? 1 : 0, REPEATED * filled);

function isCodeLike(column: ColumnProfile): boolean {
  const shape = column.shapes[0]?.value ?? '';
  return isWholeNumber(column) || (column.type.kind === 'text' && !shape.includes(' '));
}

/** Whether it seems meant to tell rows apart. After the table's first such column, a repeat may well be a reference. */
function isKey(column: ColumnProfile, earlier: readonly Neighbour[]): boolean {
  if (
    !hasFewRepeats(column) ||
    !isCodeLike(column) ||
    [isAmountName, isContactName, isPersonName].some((is) => is(column.name))
  )
    return false;
  if (isSequence(column)) return true;
  const isNamed = isIdName(column.name);
  if (column.distinct === column.filled)
    return isNamed || earlier.length === 0 || (isEmail(column) && column.filled >= 20);
  if (isNamed)
    return !earlier.some((other) => isIdName(other.name) && (!('distinct' in other) || hasFewRepeats(other)));
  const isCode = column.type.kind === 'text' ? /9/.test(column.shapes[0]?.value ?? '') : (codeLength(column) ?? 0) > 4;
  return earlier.length === 0 && isCode;
}

export function keyDrafts(column: ColumnProfile, earlier: readonly Neighbour[]): RuleDraft[] {
  const { name, filled, empty, repeated } = column;
  const isMeantAsKey = isKey(column, earlier);
  const mostEmpty = Math.max(filled >= 30 ? 1 : 0, (isMeantAsKey ? EMPTY_IN_KEY : EMPTY) * (filled + empty));
  const notNull: RuleDraft = {
    node: { kind: 'not-null', columns: [name] },
    words: `${name} is filled in`,
    trust: isMeantAsKey ? 0.8 : 0.4,
    reason: (rejects) =>
      rejects === 0 ? 'Every row has one today' : `${counted(rejects, 'row has', 'rows have')} none`,
    mostRejects: filled > 0 ? mostEmpty : undefined,
  };
  const unique: RuleDraft = {
    node: { kind: 'unique-key', columns: [name] },
    words: `${name} is unique`,
    trust: 0.7,
    reason: (rejects) =>
      rejects === 0 ? 'No value repeats today' : `Every copy of ${counted(repeated.values, 'repeated value')}`,
    mostRejects: isMeantAsKey ? repeated.rows : undefined,
  };
  return [notNull, unique];
}
