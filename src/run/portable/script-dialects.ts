import { SETTINGS } from '../../database/database';
import type { Dialect } from '../../database/pieces';
import { numbering } from '../../database/spark/numbering';
import { inSparkSql, SPARK_SETTINGS } from '../../database/spark/translate';
import { type Sql, sql } from '../../database/sql';
import { sameName } from '../../expression/column';
import { asCells } from '../../nodes/rows';
import { withMacros } from './macros';
import { BEGAN, type PlanStep } from './plan';
import { sparkTableName } from './refusals';

type Source = NonNullable<PlanStep['source']>;

/** How a script spells what is not a query. Names and queries come in the dialect's own SQL. */
interface ScriptDialect {
  label: string;
  spell(part: Sql): string;
  outputName: (name: string) => string;
  shorten?: typeof withMacros;
  /** How to run it. */
  usage: string;
  opening: string[];
  /** What reads the source's file, where the script can. */
  file?(source: Source): Sql | undefined;
  store(table: string, query: string, isNumbered?: boolean): string[];
  discard(table: string, isNumbered?: boolean): string[];
  /** What puts a query's rows in the place of a table, or leaves the table whole. */
  replace(table: string, query: string): string[];
  order: Sql;
}

/** DuckDB's reader would number the rows of an untidy file differently, name its columns differently, or stop. */
function duckdbFile({ node: { file = '', read }, facts }: Source): Sql | undefined {
  const { layout, headers, skipped } = facts;
  const { delimiter = ',', headerRow = 1, encoding = 'utf-8' } = layout;
  const hasGaps = facts.lastRow !== headerRow + facts.read || headerRow - 1 !== skipped.titleRows;
  const isMadeUp = (name: string): boolean =>
    /^column_\d+$/.test(name) || headers.some((other) => other !== name && sameName(other, name.replace(/_\d+$/, '')));
  const isTidy = facts.unreadable === 0 && skipped.emptyColumns === 0 && !hasGaps && !headers.some(isMadeUp);
  // DuckDB takes these signs in a name for a pattern.
  if (layout.format !== 'delimited' || !isTidy || !/^utf-?8$/i.test(encoding) || /[*?[]/.test(file)) return undefined;
  return sql`read_csv(${file}, all_varchar = true, header = true, skip = ${skipped.titleRows + Number(skipped.sepLine)},
    delim = ${delimiter}, quote = '"', escape = '"', comment = '', null_padding = ${read?.shortRows === 'fill'})`;
}

/** Not the source's own name, which its target often has too, in capitals. */
export const sourceTableName = ({ node }: Source): string => `${node.name}_source`;

export const sourceRows = (source: Source, from = sql.id(sourceTableName(source))): Sql =>
  sql`SELECT ${asCells(source.facts.headers.map((name) => sql`nullif(${sql.id(name)}::VARCHAR, '')`))} FROM ${from}`;

const STAGED = 'sluice_staged';
const asRead = (table: string): string => table.replace(/`$/, '_read`');
const dropped = (table: string): string => `DROP TABLE IF EXISTS ${table}`;

export const DIALECTS: Record<Dialect, ScriptDialect> = {
  duckdb: {
    label: 'DuckDB',
    usage: 'Run it in the folder of its files, as in: duckdb results.db < script.sql',
    spell: ({ text }) => text,
    outputName: (name) => name,
    opening: [
      ...SETTINGS.split(';').filter((setting) => setting.includes('depth')),
      `SET VARIABLE ${BEGAN} = strftime(current_localtimestamp(), '%Y-%m-%d %H:%M:%S')`,
    ],
    shorten: withMacros,
    file: duckdbFile,
    store: (table, query, isNumbered) => [
      `CREATE OR REPLACE TEMP TABLE ${table} AS ${isNumbered ? `SELECT row_number() OVER () - 1 AS k, * FROM (${query})` : query}`,
    ],
    discard: (table) => [dropped(table)],
    replace: (table, query) => [`CREATE OR REPLACE TABLE ${table} AS ${query}`],
    order: sql` ORDER BY k`,
  },
  spark: {
    label: 'Spark',
    usage: 'Run it with a tool that stops at the first error, as in: spark-sql -f script.sql',
    spell: ({ text }) => inSparkSql(text),
    outputName: sparkTableName,
    opening: [
      `DECLARE OR REPLACE VARIABLE ${BEGAN} = date_format(now(), 'yyyy-MM-dd HH:mm:ss')`,
      ...Object.entries(SPARK_SETTINGS).map(([name, value]) => `SET ${name} = ${value}`),
    ],
    store: (table, query, isNumbered) =>
      isNumbered
        ? [dropped(asRead(table)), ...numbering(table, asRead(table), query)]
        : [dropped(table), `CREATE TABLE ${table} AS ${query}`],
    discard: (table, isNumbered) => (isNumbered ? [`DROP VIEW ${table}`, dropped(asRead(table))] : [dropped(table)]),
    replace: (table, query) => [
      dropped(STAGED),
      `CREATE TABLE ${STAGED} AS ${query}`,
      dropped(table),
      `ALTER TABLE ${STAGED} RENAME TO ${table}`,
    ],
    order: sql``,
  },
};
