import { SETTINGS } from '../../database/database';
import { type SqlDialect, onOneLine, type Piece, piecesOf } from '../../database/pieces';
import { CELL_FUNCTION, cellOfAnyType } from '../../database/spark/cells';
import { numbering } from '../../database/spark/numbering';
import { quoted, quotedName } from '../../database/spark/terms';
import { inSparkSql, SPARK_SETTINGS } from '../../database/spark/translate';
import { type Sql, sql } from '../../database/sql';
import { asCells } from '../../nodes/rows';
import { withMacros } from './macros';
import { BEGAN } from './plan';
import { sparkTableName } from './refusals';
import { duckdbFile, type Source, sourceTableName } from './script-sources';

/** How a script spells what is not a query. Names and queries come in the dialect's own SQL. */
interface ScriptDialect {
  label: string;
  spell(part: Sql): string;
  outputName: (name: string) => string;
  shorten?: typeof withMacros;
  /** A statement in a form that the dialect's shell hands on whole. */
  forShell?(statement: string): string;
  /** How to run it. */
  usage: string;
  opening: string[];
  /** What reads the source's file, where the script can. */
  file?(source: Source): Sql | undefined;
  /** Defines `as_cell`, which gives a table's value the text that it has when Sluice reads it from Parquet. */
  asCell: string;
  /** `SELECT c0, c1, ...` of a source. */
  read(source: Source): string;
  store(table: string, query: string, isNumbered?: boolean): string[];
  discard(table: string, isNumbered?: boolean): string[];
  /** What puts a query's rows in the place of a table, or leaves the table whole. */
  replace(table: string, query: string): string[];
  order: Sql;
}

/** A table's own numbers become text with a point, which a rule that expects a comma would misread. Both dialects read this. */
const withMark = ({ marks }: Source, index: number, column: string, cell: string): string =>
  marks?.[index] === ','
    ? `CASE WHEN left(lower(typeof(${column})), 5) IN ('doubl', 'float', 'decim') THEN replace(${cell}, '.', ',') ELSE ${cell} END`
    : cell;

function duckdbRows(source: Source): string {
  const file = duckdbFile(source);
  const cells = source.facts.headers
    .map(sql.id)
    .map(({ text }, i) =>
      sql.raw(file ? `nullif(${text}::VARCHAR, '')` : withMark(source, i, text, `as_cell(${text})`)),
    );
  return sql`SELECT ${asCells(cells)} FROM ${file ?? sql.id(sourceTableName(source))}`.text;
}

function sparkRows(source: Source): string {
  const cells = source.facts.headers
    .map(quotedName)
    .map((name, i) => `${withMark(source, i, name, cellOfAnyType(name))} AS c${i}`);
  return `SELECT ${cells.join(', ')} FROM ${quotedName(sourceTableName(source))}`;
}

/** Each branch must be valid for any type, so it starts from the text. JSON has an exponent where JavaScript has one. */
const CELL_MACRO = String.raw`CREATE OR REPLACE TEMP MACRO as_cell(v) AS nullif(CASE
  WHEN typeof(v) IN ('DOUBLE', 'FLOAT')
    THEN regexp_replace(regexp_replace(to_json(v::VARCHAR::DOUBLE + 0)::VARCHAR, '\.0$', ''), 'e(\d)', 'e+\1')
  WHEN typeof(v) = 'TIMESTAMP WITH TIME ZONE'
    THEN coalesce(make_timestamp(epoch_us(v::VARCHAR::TIMESTAMPTZ))::VARCHAR, v::VARCHAR)
  WHEN typeof(v) = 'BLOB' THEN coalesce(try(decode(v::VARCHAR::BLOB)), '0x' || lower(hex(v::VARCHAR::BLOB)))
  WHEN regexp_matches(typeof(v), '^(STRUCT|MAP)|\]$') THEN to_json(v)::VARCHAR
  ELSE v::VARCHAR END, '')`;

/** Spark's shell knows no backticks when it splits a script, so a name with a sign that it looks for becomes a value. */
const withSafeNames = (pieces: Piece[]): Piece[] =>
  pieces.map((piece) => {
    if (piece.kind === 'group') return { ...piece, pieces: withSafeNames(piece.pieces) };
    const isUnsafe = piece.kind === 'name' && /['";\\\p{Cc}]|--|\/\*|\$\{/u.test(piece.source);
    return isUnsafe ? { ...piece, source: `IDENTIFIER(${quoted(piece.source)})` } : piece;
  });

const STAGED = 'sluice_staged';
const asRead = (table: string): string => table.replace(/`$/, '_read`');
const dropped = (table: string): string => `DROP TABLE IF EXISTS ${table}`;

export const DIALECTS: Record<SqlDialect, ScriptDialect> = {
  duckdb: {
    label: 'DuckDB',
    usage: 'Run it as in: duckdb results.db < script.sql',
    spell: ({ text }) => text,
    outputName: (name) => name,
    opening: [
      ...SETTINGS.split(';').filter((setting) => setting.includes('depth')),
      `SET VARIABLE ${BEGAN} = strftime(current_localtimestamp(), '%Y-%m-%d %H:%M:%S')`,
    ],
    shorten: withMacros,
    file: duckdbFile,
    asCell: CELL_MACRO,
    read: duckdbRows,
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
    forShell: (statement) => onOneLine(withSafeNames(piecesOf(statement, 'spark'))),
    opening: [
      `DECLARE OR REPLACE VARIABLE ${BEGAN} = date_format(now(), 'yyyy-MM-dd HH:mm:ss')`,
      ...Object.entries(SPARK_SETTINGS).map(([name, value]) => `SET ${name} = ${value}`),
    ],
    asCell: CELL_FUNCTION,
    read: sparkRows,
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
