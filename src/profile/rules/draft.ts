import { counted, formatCount, shortened } from '../../errors/wording';
import { printExpression, quoteColumn } from '../../expression/print';
import { isOneOf } from '../../expression/tree';
import type { ColumnProfile, Tally } from '../types';

const LONGEST_EXAMPLE = 40;

/** A rule that may suit a column, before the engine has counted it. Of one topic, only the first that holds is offered. */
export interface RuleDraft {
  node: { kind: string } & Record<string, unknown>;
  /** Its kind, unless it says otherwise. */
  topic?: string;
  words: string;
  /** From 0 to 1, how likely a row that it rejects is wrong. */
  trust: number;
  /** Given how many rows it rejects, and their commonest value. */
  reason: (rejects: number, example?: string) => string;
  /** It is well-founded if it rejects at most this many rows. Without it, it never is. */
  mostRejects?: number;
  /** It is not needed where a rule of this topic is well-founded. */
  standsInFor?: string;
}

/** A rule that more of the values break than this describes the column wrongly. */
export const mostDirt = ({ filled }: ColumnProfile): number => Math.floor(filled / 10);

export const ALL_PASS = 'Holds for every value today';

export const catching: RuleDraft['reason'] = (_, example) =>
  example === undefined ? ALL_PASS : `Catches values like ${example}`;

export const quoted = (value: string): string => `"${shortened(value, LONGEST_EXAMPLE)}"`;

/** The evidence for a rule across rows or columns. */
export function holdsIn(rows: number, rejects: number, example?: string): string {
  if (rejects === 0) return `Holds in all ${counted(rows, 'row')} today`;
  return `Holds in ${formatCount(rows - rejects)} of ${counted(rows, 'row')}${example ? `, but not for ${example}` : ''}`;
}

/** Spares the rows in which one of these cells is not of its type. That is another rule's to find, in the right column. */
export function whereReadable(columns: readonly { profile: ColumnProfile }[]): { onlyWhen?: string } {
  const tests = columns
    .filter(({ profile }) => profile.misfits.rows > 0)
    .map(({ profile: { type, name } }) => `${type.kind === 'date' ? 'IS_DATE' : 'IS_NUMBER'}(${quoteColumn(name)})`);
  return tests.length > 0 ? { onlyWhen: tests.join(' AND ') } : {};
}

export const valuesIn = (tallies: readonly Tally[]): string[] => tallies.map(({ value }) => value);

/** A condition that spares the rows with these values. */
export const noneOf = (column: string, tallies: readonly Tally[]): string =>
  printExpression({ kind: 'not', arg: isOneOf(column, valuesIn(tallies), false) });

export const isWholeNumber = ({ sqlType }: ColumnProfile): boolean => sqlType === 'INTEGER' || sqlType === 'BIGINT';

export const isEmail = ({ shapes }: ColumnProfile): boolean => /^\S+@\S+\.\S+$/.test(shapes[0]?.value ?? '');
