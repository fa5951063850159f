import { sql, type Sql } from '../database/sql';
import { SPACE } from '../patterns/pieces';
import type { Column, NumberStyle } from './column';
import { dateOfColumn } from './formats/date-reader';
import { castableNumber, DECIMAL, quickNumber } from './formats/number-reader';
import { inStyle } from './formats/number-signs';

type Cells = Pick<Column, 'cell' | 'nullMarkers'>;

/** Empty or white space. The first character settles most cells, which is much quicker than the pattern. */
export const isBlank = (cell: Sql): Sql =>
  sql`(CASE WHEN ${cell} >= '!' AND ${cell} < chr(128) THEN FALSE ELSE ${cell} IS NULL OR regexp_full_match(${cell}, ${`${SPACE}*`}) END)`;

const isMarker = ({ cell, nullMarkers }: Cells): Sql => sql`${cell} IN (${sql.join(nullMarkers)})`;

/** Empty, white space or one of the null markers. Never NULL itself. */
export const isNull = (column: Cells): Sql =>
  column.nullMarkers.length === 0 ? isBlank(column.cell) : sql`(${isBlank(column.cell)} OR ${isMarker(column)})`;

export const textOrNull = (column: Cells): Sql => sql`CASE WHEN NOT ${isNull(column)} THEN ${column.cell} END`;

/** The cell, or NULL for a null marker. Enough for a reader that finds nothing in white space anyway. */
export const withoutMarkers = (column: Cells): Sql =>
  column.nullMarkers.length === 0 ? column.cell : sql`CASE WHEN NOT ${isMarker(column)} THEN ${column.cell} END`;

/** A DECIMAL(38,18), or NULL where the cell is no number or reaches 10^20. */
export const asNumber = (cell: Sql, style: NumberStyle): Sql =>
  inStyle(
    cell,
    style,
    (text, mark) => sql`COALESCE(${quickNumber(text, mark)}, TRY_CAST(${castableNumber(text, mark)} AS ${DECIMAL}))`,
  );

/** A TIMESTAMP, or NULL. `format` is a column type's; a time may follow, and ISO dates and month names are read too. */
export function asDate(cell: Sql, format: string): Sql {
  const read = (declared: boolean): Sql => dateOfColumn(cell, { format, declared });
  return sql`COALESCE(${read(true)}, ${read(false)})`;
}

/** Equal for texts that differ only in letter case. Capitals come first, since Σ has two small letters. */
export const caseless = (text: Sql | string): Sql => sql`lower(upper(${text}))`;

export const containsInAnyCase = (text: Sql, part: string): Sql => sql`contains(${caseless(text)}, ${caseless(part)})`;
