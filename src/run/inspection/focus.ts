import { type Sql, sql } from '../../database/sql';
import { asDate, caseless, isNull } from '../../expression/cells';
import type { DecimalMark } from '../../expression/column';
import { castableNumber } from '../../expression/formats/number-reader';
import { inStyle } from '../../expression/formats/number-signs';
import { mayRepeat } from '../../nodes/keys';
import { SPACE } from '../../patterns/pieces';
import type { CellReading, Focus } from '../results';

// A profile counts with the expressions that a grid filters with, so a figure and its rows always agree.

const LONGEST_SHAPED = 60;
export const LONG_TEXT = '(long text)';

export const isLongText = (cell: Sql): Sql => sql`length(${cell}) > ${LONGEST_SHAPED}`;

/** `9` for each digit, `a` for a run of small letters, `A` for a capital and `AA` for several. */
export function shapeOf(cell: Sql): Sql {
  const swaps = [
    [String.raw`(?:[^\PL\p{Lu}]|\pM)+`, 'a'],
    [String.raw`\p{Lu}{2,}`, 'AA'],
    [String.raw`[^\P{Lu}A]`, 'A'],
    ['[0-8]', '9'],
  ];
  const shape = swaps.reduce((text, [from = '', to = '']) => sql`regexp_replace(${text}, ${from}, ${to}, 'g')`, cell);
  return sql`CASE WHEN ${isLongText(cell)} THEN ${LONG_TEXT} ELSE ${shape} END`;
}

export const hasStraySpace = (cell: Sql): Sql =>
  sql`CASE WHEN ${cell} >= '!' AND ${cell} < chr(128) AND right(${cell}, 1) BETWEEN '!' AND '~' THEN FALSE
    ELSE regexp_matches(${cell}, ${`^${SPACE}|${SPACE}$`}) END`;

const withPoint = (text: Sql, mark: DecimalMark): Sql =>
  sql`CASE WHEN regexp_full_match(${text}, ${String.raw`-?\d{1,19}(?:[${mark}]\d{1,18})?`})
    THEN ${mark === '.' ? text : sql`replace(${text}, ',', '.')`} ELSE ${castableNumber(text, mark)} END`;

/** A number of any size as a sign, digits and a point. NULL for a misfit, and in a column of anything else. */
export const plainNumber = (cell: Sql, { mark, unit, trailingMinus }: CellReading): Sql =>
  mark ? inStyle(cell, { mark, unit, trailingMinus }, withPoint) : sql`NULL::VARCHAR`;

/** Larger numbers, such as the code 12e456, share the last place, so that all arithmetic on places stays finite. */
export const LAST_PLACE = 1e300;

export function placeOfNumber(plain: Sql): Sql {
  const place = sql`TRY_CAST(${plain} AS DOUBLE)`;
  return sql`CASE WHEN abs(${place}) > ${LAST_PLACE} THEN sign(${place}) * ${LAST_PLACE} ELSE ${place} END`;
}

/** A value's place on its column's axis, as a DOUBLE: the number, or a date's seconds. NULL for a misfit, and for text. */
export function placeOf(cell: Sql, reading: CellReading): Sql {
  if (reading.format) return sql`epoch(${asDate(cell, reading.format)})`;
  return reading.mark ? placeOfNumber(plainNumber(cell, reading)) : sql`NULL::DOUBLE`;
}

/** The place of a plain number or an ISO date. */
export const placeOfEdge = (edge: string, { format }: CellReading): Sql =>
  format ? sql`epoch(${edge}::TIMESTAMP)` : sql`${edge}::DOUBLE`;

/** The `keys` of each set of rows that are alike. */
export function duplicateRows(rows: Sql, cells: readonly Sql[]): Sql {
  return sql`SELECT list(k) AS keys FROM (${rows}) WHERE ${mayRepeat(cells, rows)}
    GROUP BY ${sql.join(cells)} HAVING count(*) > 1`;
}

/** Whether a row of `rows` is behind the figure. It may be a join, so order the result. */
export function isInFocus(focus: Focus, rows: Sql, cells: readonly Sql[]): Sql {
  const { test, column, reading, value = '', from, to } = focus;
  if (test === 'duplicates') return sql`k IN (SELECT unnest(keys) FROM (${duplicateRows(rows, cells.slice(column))}))`;
  const cell = cells[column] ?? sql`NULL::VARCHAR`;
  const isEmpty = isNull({ cell, nullMarkers: reading.nullMarkers });
  if (test === 'empty') return isEmpty;
  const place = placeOf(cell, reading);
  const isShared = (key: Sql, count: Sql): Sql =>
    sql`${key} IN (SELECT ${key} FROM (${rows}) WHERE NOT ${isEmpty} GROUP BY ALL HAVING ${count} > 1)`;
  const bound = (sign: string, edge?: string): Sql =>
    edge === undefined ? sql`TRUE` : sql`${place} ${sql.raw(sign)} ${placeOfEdge(edge, reading)}`;
  const tests = {
    filled: sql`TRUE`,
    value: sql`${cell} = ${value}`,
    shape: sql`${shapeOf(cell)} = ${value}`,
    bar: sql`${bound('>=', from)} AND ${bound('<', to)}`,
    repeated: isShared(cell, sql`count(*)`),
    misfits: sql`${Boolean(reading.mark ?? reading.format)} AND ${place} IS NULL`,
    straySpaces: hasStraySpace(cell),
    caseVariants: isShared(caseless(cell), sql`count(DISTINCT ${cell})`),
  };
  return sql`NOT ${isEmpty} AND ${tests[test]}`;
}
