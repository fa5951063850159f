import { sql, type Sql } from '../../database/sql';
import { escapedForPattern, SPACE } from '../../patterns/pieces';
import type { DecimalMark, NumberStyle } from '../column';
import { letting } from '../emit/bindings';
import { magnitudePattern } from './number-reader';

/** A percent sign, or a currency sign such as €, $ or R$. JavaScript reads this pattern as RE2 does. */
export const ANY_UNIT = String.raw`(?:[A-Z]{1,2}\$|[%\p{Sc}])`;

/** The whole of a cell in which `magnitude` has the unit on one side, a trailing minus, or both. */
export function signedPattern(magnitude: string, unit: string | undefined, trailingMinus: boolean | undefined): string {
  const [number, gap] = [`(?:${magnitude})`, String.raw`\pZ*`];
  const led = unit ? [`[+-]?${gap}${unit}${gap}${number}`, `${unit}${gap}[+-]${gap}${number}`] : [];
  const followed = unit ? [`[+-]?${number}${gap}${unit}`] : [];
  const negative = [
    `${number}-`,
    ...(unit ? [`${unit}${gap}${number}-`, `${number}-${gap}${unit}`, `${number}${gap}${unit}-`] : []),
  ];
  return `${SPACE}*(?:${[...led, ...followed, ...(trailingMinus ? negative : [])].join('|')})${SPACE}*`;
}

/** "-$1,234.50" as "-1234.50", "75,25-" as "-75,25" and "7.5%" as "0.075". Any other text stays as it is. */
export function withoutSigns(text: Sql, { mark, unit, trailingMinus }: NumberStyle): Sql {
  if (!unit && !trailingMinus) return text;
  const pattern = signedPattern(magnitudePattern(mark), unit && escapedForPattern(unit), trailingMinus);
  const digits = sql`regexp_replace(${text}, ${`[^0-9${mark}]`}, '', 'g')`;
  // Moving the mark is exact at any size, as a division would not be.
  const hundredths = sql`regexp_replace('00' || ${digits}, ${String.raw`(\d\d)(?:[${mark}]|$)`}, ${String.raw`${mark}\1`})`;
  const amount = unit === '%' ? sql`CASE WHEN contains(${text}, '%') THEN ${hundredths} ELSE ${digits} END` : digits;
  const sign = sql`CASE WHEN contains(${text}, '-') THEN '-' ELSE '' END`;
  return sql`CASE WHEN regexp_full_match(${text}, ${pattern}) THEN ${sign} || ${amount} ELSE ${text} END`;
}

/** Applies a reader of plain numbers to a cell that may have its column's signs. */
export function inStyle(cell: Sql, style: NumberStyle, read: (text: Sql, mark: DecimalMark) => Sql): Sql {
  const text = withoutSigns(cell, style);
  return text === cell ? read(cell, style.mark) : letting('u', text, (bare) => read(bare, style.mark));
}
