import { sql, type Sql } from '../../database/sql';
import { SPACE } from '../../patterns/pieces';
import type { DecimalMark } from '../column';
import { letting } from '../emit/bindings';
import { MOST_DIGITS } from '../literals';

export const DECIMAL = sql`DECIMAL(38,18)`;

export const otherMark = (mark: DecimalMark): DecimalMark => (mark === '.' ? ',' : '.');

function wholePattern(mark: DecimalMark): string {
  const groups = [`[${otherMark(mark)}]`, String.raw`\p{Z}`, "['’]"].map((between) => String.raw`(?:${between}\d{3})+`);
  return String.raw`(?:\d+|[1-9]\d{0,2}(?:${groups.join('|')}))`;
}

/** A number without a sign or an exponent. It ends in a digit, since "12,-" is a price and not below zero. */
export const magnitudePattern = (mark: DecimalMark): string =>
  String.raw`${wholePattern(mark)}(?:[${mark}]\d+)?|[${mark}]\d+`;

/** A number under that decimal mark. JavaScript reads this pattern as RE2 does. */
export const bareNumberPattern = (mark: DecimalMark): string =>
  String.raw`[+-]?(?:${wholePattern(mark)}(?:[${mark}]\d*)?|[${mark}]\d+)(?:[eE][+-]?\d+)?`;

/** The whole of a cell that is one. */
export const numberPattern = (mark: DecimalMark): string => `${SPACE}*${bareNumberPattern(mark)}${SPACE}*`;

const withPoint = (text: Sql, mark: DecimalMark): Sql => (mark === '.' ? text : sql`replace(${text}, ',', '.')`);

/** The number in a cell that holds nothing but a sign, digits and the mark, as most do. Else NULL. */
export function quickNumber(cell: Sql, mark: DecimalMark): Sql {
  const pattern = String.raw`-?\d{1,19}(?:[${mark}]\d{1,18})?`;
  return sql`CASE WHEN regexp_full_match(${cell}, ${pattern}) THEN TRY_CAST(${withPoint(cell, mark)} AS ${DECIMAL}) END`;
}

/** Numbers of up to this many digits compare as doubles just as they do exactly. */
export const SURE_DIGITS = 15;

/** Like `quickNumber`, for a cell that is short enough to be compared as a DOUBLE. */
export function shortDouble(cell: Sql, mark: DecimalMark): Sql {
  const isPlain = sql`strlen(${cell}) <= ${SURE_DIGITS} AND regexp_full_match(${cell}, ${String.raw`-?\d+(?:[${mark}]\d+)?`})`;
  return sql`CASE WHEN ${isPlain} THEN TRY_CAST(${withPoint(cell, mark)} AS DOUBLE) END`;
}

const partsOf = (text: Sql): Sql =>
  sql`regexp_extract(${text}, '^(-?)\+?(\d*)\.?(\d*)[eE]?(.*)', ['sign', 'whole', 'part', 'power'])`;

const withoutGroups = (cell: Sql, mark: DecimalMark): Sql =>
  withPoint(sql`regexp_replace(${cell}, ${`[^-+0-9eE${mark}]`}, '', 'g')`, mark);

/** "1.5e21" written out with 19 decimals, the last of them to round by. DuckDB's own cast misreads long mantissas. */
export function writtenOut(text: Sql): Sql {
  return letting('p', partsOf(text), (p) => {
    const point = sql`(length(${p}.whole) + COALESCE(TRY_CAST(${p}.power AS DOUBLE), 0))`;
    const zeros = sql`repeat('0', CAST(least(greatest(-${point}, 0), 19) AS INTEGER))`;
    const at = sql`CAST(greatest(${point}, 0) AS INTEGER)`;
    const digits = sql`rpad(${zeros} || ${p}.whole || ${p}.part, ${at} + 19, '0')`;
    return sql`CASE WHEN ${point} <= ${MOST_DIGITS} THEN ${p}.sign
      || regexp_replace('0' || left(${digits}, ${at}), '^0+(\d)', '\1') || '.' || right(${digits}, 19) END`;
  });
}

/** Any number's cell as text that DuckDB casts rightly; in the form of `writtenOut` where it may be too large. */
export function castableNumber(cell: Sql, mark: DecimalMark): Sql {
  const castable = letting(
    't',
    withoutGroups(cell, mark),
    (text) => sql`CASE WHEN regexp_full_match(${text}, '[^eE]{1,19}') THEN ${text} ELSE ${writtenOut(text)} END`,
  );
  return sql`CASE WHEN regexp_full_match(${cell}, ${numberPattern(mark)}) THEN ${castable} END`;
}

const LARGEST_POWER = 1000;

/** A number with all its digits, however many, in one spelling: a point, no exponent and no spare zero. Else NULL. */
export function exactNumber(cell: Sql, mark: DecimalMark): Sql {
  const spelled = letting('p', partsOf(withoutGroups(cell, mark)), (p) => {
    const power = sql`CASE WHEN ${p}.power = '' THEN 0 ELSE TRY_CAST(${p}.power AS SMALLINT)::INTEGER END`;
    const zeros = sql`repeat('0', abs(${power}) + 1)`;
    const [digits, at] = [
      sql`(${zeros} || ${p}.whole || ${p}.part || ${zeros})`,
      sql`abs(${power}) + 1 + length(${p}.whole) + ${power}`,
    ];
    const padded = sql`${p}.sign || left(${digits}, ${at}) || '.' || substr(${digits}, ${at} + 1)`;
    const trimmed = sql`regexp_replace(rtrim(rtrim(${padded}, '0'), '.'), '^(-?)0*(\d)', '\1\2')`;
    return sql`CASE WHEN abs(${power}) <= ${LARGEST_POWER} THEN regexp_replace(${trimmed}, '^-0$', '0') END`;
  });
  const plain = withPoint(cell, mark);
  return sql`CASE WHEN regexp_full_match(${cell}, ${String.raw`0|-?[1-9]\d*`}) THEN ${cell}
    WHEN regexp_full_match(${cell}, ${String.raw`(?:0|-?[1-9]\d*)[${mark}]\d+`}) THEN rtrim(rtrim(${plain}, '0'), '.')
    WHEN regexp_full_match(${cell}, ${numberPattern(mark)}) THEN ${spelled} END`;
}
