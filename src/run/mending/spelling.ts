import { type Sql, sql } from '../../database/sql';
import { asDate } from '../../expression/cells';
import type { Column } from '../../expression/column';
import { parseDateFormat } from '../../expression/formats/date-format';
import { dateAsFormat } from '../../expression/formats/date-writer';

/**
 * A pasted cell may be a true number or date, which a workbook gives with a point or in ISO order. These are the ways to
 * write `text` as the column does. There are two where `1.234` may be such a number, or text with a thousands mark.
 */
export async function spellingsOf(text: Sql, column: Column, mayBeNumber: boolean): Promise<Sql> {
  const { kind, format, doubt } = await column.type();
  if (doubt) return sql`[${text}]`;
  if (kind === 'date' && format) {
    const isIso = sql`regexp_full_match(${text}, '\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?')`;
    const moment = sql`try_cast(${text} AS TIMESTAMP)`;
    const written = dateAsFormat(moment, parseDateFormat(format));
    // The column's format may have no room for the time, or the century.
    return sql`[CASE WHEN ${isIso} AND ${asDate(written, format)} = ${moment} THEN ${written} ELSE ${text} END]`;
  }
  if (kind !== 'number' || (await column.numberStyle('.')).mark !== ',') return sql`[${text}]`;
  const withComma = sql`replace(${text}, '.', ',')`;
  return sql`CASE
    WHEN regexp_full_match(${text}, '-?[1-9]\d{0,2}\.\d{3}')
      THEN ${mayBeNumber ? sql`[${withComma}, replace(${text}, '.', '')]` : sql`[${text}]`}
    WHEN regexp_full_match(${text}, '-?\d+\.\d+%?') THEN [${withComma}] ELSE [${text}] END`;
}
