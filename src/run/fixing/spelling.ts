import { type Sql, sql } from '../../database/sql';
import { asDate } from '../../expression/cells';
import { type Column, sameName } from '../../expression/column';
import { parseDateFormat } from '../../expression/formats/date-format';
import { dateAsFormat } from '../../expression/formats/date-writer';
import { datesOf } from '../../expression/inference/dates';
import { dateFormat } from '../../nodes/date-format';
import { isEnabled } from '../../nodes/registry';
import { unionAll } from '../../nodes/rows';
import { nodeNamed } from '../inspection/analyse';
import type { Failures } from './failures';

export const isIsoDate = (text: Sql): Sql => sql`regexp_full_match(${text}, '\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?')`;

/** What a rule demands, or else how the column's dates are written, however few they are. Two where that is in doubt. */
async function dateFormatsOf(column: Column, { evaluation, target, stage, table }: Failures): Promise<string[]> {
  const { graph, job } = evaluation;
  const rule = graph
    .path(nodeNamed(graph.flow, target))
    .filter((node) => node.kind === dateFormat.kind && isEnabled(node) && !evaluation.problemAt(node))
    .findLast((node) => sameName(String(node.column), column.name));
  if (rule) return [String(rule.format)];
  const type = await column.type();
  if (type.format && !type.doubt) return [type.format];
  const rows = unionAll([
    sql`SELECT ${column.cell} AS cell FROM (${stage.rows.query})`,
    sql`SELECT cells[${stage.rows.columns.indexOf(column) + 1}] FROM ${table}`,
  ]);
  const { format, isAmbiguous } = await datesOf({ db: () => job.db, rows, cells: [sql`cell`] })(0);
  return isAmbiguous ? [format, format.replace(/^DD(.)MM/, 'MM$1DD')] : [format];
}

/** A workbook gives a true date in ISO order. These are the ways to write such a `text` as the column does. */
export async function dateSpellings(text: Sql, column: Column, failures: Failures): Promise<Sql> {
  const moment = sql`try_cast(${text} AS TIMESTAMP)`;
  const ways = (await dateFormatsOf(column, failures)).map((format) => {
    const written = dateAsFormat(moment, parseDateFormat(format));
    // The column's format may have no room for the time, or the century.
    return sql`CASE WHEN ${asDate(written, format)} = ${moment} THEN ${written} ELSE ${text} END`;
  });
  return sql`[${sql.join(ways)}]`;
}

/** The same for a true number, which has a point. There are two where `1.234` may also be text with a thousands mark. */
export async function numberSpellings(text: Sql, column: Column, mayBeNumber: boolean): Promise<Sql> {
  const { kind, doubt } = await column.type();
  if (kind !== 'number' || doubt || (await column.numberStyle('.')).mark !== ',') return sql`[${text}]`;
  const withComma = sql`replace(${text}, '.', ',')`;
  return sql`CASE
    WHEN regexp_full_match(${text}, '-?[1-9]\d{0,2}\.\d{3}')
      THEN ${mayBeNumber ? sql`[${withComma}, replace(${text}, '.', '')]` : sql`[${text}]`}
    WHEN regexp_full_match(${text}, '-?\d+\.\d+%?') THEN [${withComma}] ELSE [${text}] END`;
}
