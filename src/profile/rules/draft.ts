import type { ColumnProfile, Tally } from '../types';

/** A rule that may suit a column, before the engine has counted it. Of one kind, only the first that holds is offered. */
export interface Draft {
  node: { kind: string } & Record<string, unknown>;
  words: string;
  /** Given how many rows it rejects, and their commonest value. */
  reason: (rejects: number, example?: string) => string;
  /** It is well-founded if it rejects at most this many rows. Without it, it never is. */
  mostRejects?: number;
  /** It is not needed where a rule of this kind is well-founded. */
  standsInFor?: string;
}

/** A rule that more of the values break than this describes the column wrongly. */
export const mostDirt = ({ filled }: ColumnProfile): number => Math.floor(filled / 10);

export const ALL_PASS = 'Holds for every value today';

export const catching: Draft['reason'] = (_, example) =>
  example === undefined ? ALL_PASS : `Catches values like ${example}`;

export const valuesIn = (tallies: readonly Tally[]): string[] => tallies.map(({ value }) => value);

export const isWholeNumber = ({ sqlType }: ColumnProfile): boolean => sqlType === 'INTEGER' || sqlType === 'BIGINT';

export const isEmail = ({ shapes }: ColumnProfile): boolean => /^\S+@\S+\.\S+$/.test(shapes[0]?.value ?? '');
