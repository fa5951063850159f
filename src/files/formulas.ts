import { type Sql, sql } from '../database/sql';

// Both RE2 and JavaScript read these.
const FORMULA = String.raw`^'*[-=+@\t\r]`;
const NUMBER = String.raw`^'*[-+](\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?$`;

const needsGuardText = (text: string): boolean => new RegExp(FORMULA).test(text) && !new RegExp(NUMBER).test(text);

/** Nearly every cell is cleared by its first character, which is much cheaper than a pattern. */
const needsGuard = (cell: Sql): Sql => sql`CASE WHEN ${cell} >= 'A' OR (${cell} >= '0' AND ${cell} < ':') THEN false
  ELSE coalesce(regexp_matches(${cell}, ${FORMULA}) AND NOT regexp_matches(${cell}, ${NUMBER}), false) END`;

/** Whether a spreadsheet would run the cell. The bounds let the database skip the parts of a column that lie outside them. */
export const looksLikeFormula = (cell: Sql): Sql =>
  sql`((${cell} < '0' OR (${cell} >= '=' AND ${cell} < 'A')) AND ${needsGuard(cell)} AND NOT starts_with(${cell}, ''''))`;

/** With a `'` before what would be a formula. One behind apostrophes gets another, so that `unguarded` is exact. */
export const guarded = (cell: Sql): Sql => sql`CASE WHEN ${needsGuard(cell)} THEN '''' || ${cell} ELSE ${cell} END`;

export const unguarded = (cell: Sql): Sql =>
  sql`CASE WHEN starts_with(${cell}, '''') AND ${needsGuard(cell)} THEN substr(${cell}, 2) ELSE ${cell} END`;

export const guardedText = (text: string): string => (needsGuardText(text) ? `'${text}` : text);

export const unguardedText = (text: string): string =>
  text.startsWith("'") && needsGuardText(text) ? text.slice(1) : text;
