import { counted, formatCount, listed } from '../../errors/wording';
import { printExpression, quoteColumn } from '../../expression/print';
import { callOf, columnOf, isOneOf, textOf } from '../../expression/tree';
import { nameFor } from '../../flow/naming';
import { type LookAlike, lookAlikesIn, RARER } from '../../run/fixing/look-alikes';
import { GARBLED, isGarbled, isPlaceholder, splitUnit, unitKey } from '../../run/fixing/slips';
import { rowsOf } from '../figures';
import { isCodeName, isIdName } from '../names';
import type { ColumnProfile, Tally } from '../types';
import { catching, type RuleDraft, quoted, valuesIn } from './draft';

/** Among text, a commoner placeholder is a value of its own, as "None" is among kinds of damage. */
const PLACEHOLDER_SHARE = 0.03;
const MOST_LISTED = 200;

const isAmong = (name: string, tallies: readonly Tally[]): string =>
  printExpression(isOneOf(name, valuesIn(tallies.slice(0, MOST_LISTED)), false));

function condition(
  topic: string,
  { name }: ColumnProfile,
  keys: object,
): Pick<RuleDraft, 'node' | 'topic' | 'mostRejects'> {
  const node = { name: nameFor(topic, name), kind: 'condition', ...keys, column: name };
  return { node, topic, mostRejects: Infinity };
}

export function placeholderDrafts(column: ColumnProfile, tallies: readonly Tally[]): RuleDraft[] {
  const { name, type } = column;
  // "NA" among codes of two capitals is Namibia.
  const isCode = ({ value }: Tally): boolean =>
    /^[A-Z]+$/.test(value) && tallies.slice(0, 3).every((other) => other.value.length === value.length);
  const found = tallies.filter(
    (tally) =>
      isPlaceholder(tally.value) &&
      (type.kind !== 'text' || (tally.rows <= PLACEHOLDER_SHARE * rowsOf(tallies) && !isCode(tally))),
  );
  if (found.length === 0) return [];
  const values = listed(valuesIn(found).map(quoted), 'or', 3);
  const message = `${name} has a placeholder in place of a value`;
  return [
    {
      ...condition('PLACEHOLDER', column, { rejectWhere: isAmong(name, found), message }),
      words: `${name} has no placeholder such as ${values}`,
      reason: (rejects) => `${counted(rejects, 'cell stands', 'cells stand')} for a missing value`,
      trust: type.kind === 'text' ? 0.6 : 0.85,
    },
  ];
}

export function encodingDrafts(column: ColumnProfile, tallies: readonly Tally[]): RuleDraft[] {
  const { name } = column;
  if (!tallies.some(({ value }) => isGarbled(value))) return [];
  const rejectWhere = printExpression(callOf('REGEXP_LIKE', columnOf(name), textOf(GARBLED)));
  const message = `${name} has characters that were read in the wrong encoding`;
  const words = `${name} has no broken characters`;
  return [{ ...condition('ENCODING', column, { rejectWhere, message }), words, reason: catching, trust: 1 }];
}

/** Where bare numbers lead, or one unit has several spellings, the units were typed in by habit. */
export function unitDrafts(column: ColumnProfile, tallies: readonly Tally[]): RuleDraft[] {
  const { name, type, reading } = column;
  const units = new Map<string, number>();
  for (const { value, rows } of tallies) {
    const { unit } = splitUnit(value) ?? {};
    if (unit !== undefined) units.set(unit, (units.get(unit) ?? 0) + rows);
  }
  const [all, bare] = [rowsOf(tallies), units.get('') ?? 0];
  const spellings = [...units].filter(([unit]) => unit !== '').sort((a, b) => b[1] - a[1]);
  const marked = spellings.reduce((sum, [, rows]) => sum + rows, 0);
  const usual = spellings.filter(([, rows]) => rows >= 0.05 * all).map(([unit]) => unitKey(unit));
  const isRespelled = new Set(usual).size < usual.length;
  // The likes of 12a and 12b are house numbers.
  const hasUnit = spellings.some(([unit]) => !/^[a-f]$/i.test(unit));
  const isStray = type.kind === 'number' && !reading.unit && bare > marked && hasUnit;
  // Where much else is no number either, the column holds codes.
  const others = all - bare - marked - rowsOf(tallies.filter(({ value }) => isPlaceholder(value)));
  if (others > 0.1 * all || isIdName(name) || isCodeName(name) || !(isStray || isRespelled)) return [];
  const shown = listed(spellings.slice(0, 3).map(([unit]) => quoted(unit)));
  const keys = { where: `IS_NUMBER(${quoteColumn(name)})`, message: `${name} must be a number without a unit` };
  return [
    {
      ...condition('NUMBER', column, keys),
      words: `${name} is a number without a unit`,
      reason: () => `${isStray ? 'Most are bare numbers, but some have' : 'Its unit is spelled as'} ${shown}`,
      trust: 0.8,
    },
  ];
}

/**
 * Among names, many a rare one resembles a common one by chance. So a changed letter counts only where most rare values
 * are such, or the text is too long for chance.
 */
function slipsIn(tallies: readonly Tally[]): LookAlike[] {
  const alikes = lookAlikesIn(tallies).filter(({ rows, of }) => of.rows >= RARER * rows);
  const isRare = ({ rows }: Tally): boolean => rows <= 2;
  const isClosed = alikes.filter(isRare).length >= 0.4 * tallies.filter(isRare).length;
  const isLikely = ({ rows, of, value, edits }: LookAlike): boolean =>
    isClosed ? rows <= Math.max(2, of.rows / 20) : rows === 1 && edits === 1 && value.length >= 10;
  return alikes.filter((alike) => alike.edits === 0 || isLikely(alike));
}

export function lookAlikeDrafts(column: ColumnProfile, tallies: readonly Tally[]): RuleDraft[] {
  const { name, type } = column;
  const slips = type.kind === 'text' ? slipsIn(tallies) : [];
  const [first] = slips;
  if (!first) return [];
  const message = `${name} looks like a misspelling of a commoner value`;
  const evidence = `${quoted(first.value)} is in ${counted(first.rows, 'row')}, ${quoted(first.of.value)} in ${formatCount(first.of.rows)}`;
  return [
    {
      ...condition('SPELLING', column, { rejectWhere: isAmong(name, slips), message }),
      words: `${name} is no misspelling of a commoner value`,
      reason: () => evidence,
      standsInFor: 'one-of',
      trust: 0.7,
    },
  ];
}
