// A table's columns and rules, from the catalogue of MySQL or MariaDB.
import mysql from 'mysql2';
import { type Described, type DescribedColumn, ERROR_TABLE_COMMENT } from './connector';
import type { TableColumnType, TableName, TableRule } from './link';

export const quoted = (name: string): string => mysql.escapeId(name, true);
export const literal = (text: string): string => mysql.escape(text);

interface Attribute {
  name: string;
  /** As in "decimal(6,2) unsigned", and as "decimal". */
  full: string;
  base: string;
  charset: string | null;
  collation: string | null;
  nullable: string;
  preset: string | null;
  extra: string;
}

const BITS: Record<string, bigint> = { tinyint: 8n, smallint: 16n, mediumint: 24n, int: 32n, bigint: 64n };

function typeOf({ full, base }: Attribute): TableColumnType {
  const [size, decimals] =
    /\((\d+)(?:,(\d+))?\)/
      .exec(full)
      ?.slice(1)
      .map((part) => (part ? Number(part) : undefined)) ?? [];
  const bits = base === 'bit' ? BigInt(size ?? 1) : BITS[base];
  if (base === 'enum' || base === 'set')
    return {
      kind: 'list',
      takesSeveral: base === 'set',
      values: [...full.matchAll(/'((?:[^']|'')*)'/g)].map(([, value = '']) =>
        value.replaceAll("''", "'").replaceAll('\\\\', '\\'),
      ),
    };
  if (bits) {
    const least = base === 'bit' || full.includes('unsigned') ? 0n : -(2n ** (bits - 1n));
    return { kind: 'whole', least: String(least), most: String(least + 2n ** bits - 1n), isFlag: size === 1 };
  }
  if (base === 'year') return { kind: 'whole', least: '1901', most: '2155' };
  if (/char$|text$/.test(base)) return { kind: 'text', length: size };
  if (base === 'decimal' || decimals !== undefined) return { kind: 'decimal', digits: size, decimals };
  if (base === 'float' || base === 'double') return { kind: 'float', isSingle: base === 'float' };
  if (/^(datetime|timestamp|time)$/.test(base))
    return { kind: base === 'time' ? 'time' : 'moment', decimals: size ?? 0 };
  return { kind: base === 'date' ? 'date' : /binary$|blob$/.test(base) ? 'bytes' : 'other' };
}

const CASTS: Partial<Record<TableColumnType['kind'], string>> = {
  whole: 'DECIMAL(20,0)',
  decimal: 'DECIMAL(65,30)',
  float: 'DOUBLE',
  date: 'DATE',
  moment: 'DATETIME(6)',
  time: 'TIME(6)',
};

/** The server shows six digits of a FLOAT, which holds up to nine. This is the shortest number that stands for its value. */
function wholeFloat(column: string): string {
  const rounded = (digits: number): string =>
    `ROUND(CAST(${column} AS DOUBLE), ${digits - 1} - FLOOR(LOG10(ABS(${column}))))`;
  const tries = [`CAST(${column} AS CHAR) + 0e0`, rounded(7), rounded(8)];
  return `CASE ${tries.map((number) => `WHEN CAST(${number} AS FLOAT) = ${column} THEN ${number}`).join(' ')} ELSE ${rounded(9)} END AS ${column}`;
}

function columnOf(attribute: Attribute): DescribedColumn {
  const { name, base, charset, collation, nullable, preset, extra } = attribute;
  const type = typeOf(attribute);
  const cast = CASTS[type.kind];
  const assigned = (text: string): string =>
    type.kind === 'bytes' ? `UNHEX(${text})` : base === 'bit' ? `CAST(${text} AS UNSIGNED)` : text;
  return {
    name,
    type,
    isRequired: nullable === 'NO',
    hasDefault: preset !== null || extra.includes('auto_increment'),
    isGenerated: /(VIRTUAL|STORED) GENERATED/.test(extra),
    assigned,
    selected: type.kind === 'float' && type.isSingle ? wholeFloat(quoted(name)) : undefined,
    compared: (text) =>
      charset
        ? `CONVERT(${text} USING ${charset}) COLLATE ${collation}`
        : cast
          ? `CAST(${text} AS ${cast})`
          : assigned(text),
  };
}

export type RunStatement = <Row>(statement: string) => Promise<Row[]>;

/** A key on only the start of a column, or on an expression, is left to the database to find. */
async function rulesOf(
  { schema, name }: TableName,
  columns: string[],
  isMariaDb: boolean,
  rows: RunStatement,
): Promise<TableRule[]> {
  const own = `TABLE_SCHEMA = ${literal(schema)} AND TABLE_NAME = ${literal(name)}`;
  const list = (column: string, order: string): string => `GROUP_CONCAT(${column} ORDER BY ${order} SEPARATOR '\\0')`;
  const keys = await rows<{ name: string; parts: string }>(`
    SELECT INDEX_NAME AS name, ${list('COLUMN_NAME', 'SEQ_IN_INDEX')} AS parts FROM information_schema.STATISTICS
    WHERE ${own} AND NON_UNIQUE = 0 GROUP BY INDEX_NAME HAVING COUNT(SUB_PART) = 0 AND COUNT(COLUMN_NAME) = COUNT(*)`);
  const links = await rows<Record<'name' | 'parts' | 'theirs' | 'home' | 'parent', string>>(`
    SELECT CONSTRAINT_NAME AS name, REFERENCED_TABLE_SCHEMA AS home, REFERENCED_TABLE_NAME AS parent,
      ${list('COLUMN_NAME', 'ORDINAL_POSITION')} AS parts, ${list('REFERENCED_COLUMN_NAME', 'ORDINAL_POSITION')} AS theirs
    FROM information_schema.KEY_COLUMN_USAGE WHERE ${own} AND REFERENCED_TABLE_NAME IS NOT NULL GROUP BY 1, 2, 3`);
  // Only MariaDB says here whose a check is. MySQL's are left to the database to find.
  const checks = isMariaDb
    ? await rows<{ name: string; text: string }>(
        `SELECT CONSTRAINT_NAME AS name, CHECK_CLAUSE AS text FROM information_schema.CHECK_CONSTRAINTS WHERE ${own.replace('TABLE', 'CONSTRAINT')}`,
      )
    : [];
  return [
    ...keys.map((key): TableRule => ({
      name: key.name,
      type: key.name === 'PRIMARY' ? 'PK' : 'AK',
      columns: key.parts.split('\0'),
    })),
    ...links.map((link): TableRule => ({
      name: link.name,
      type: 'FK',
      columns: link.parts.split('\0'),
      parent: { schema: link.home, name: link.parent },
      parentColumns: link.theirs.split('\0'),
    })),
    ...checks.map((check): TableRule => ({
      name: check.name,
      type: 'CK',
      condition: check.text,
      columns: columns.filter((column) => check.text.includes(quoted(column))),
    })),
  ];
}

export async function describe(table: TableName, isMariaDb: boolean, rows: RunStatement): Promise<Described> {
  const isIt = (prefix = ''): string =>
    `${prefix}TABLE_SCHEMA = ${literal(table.schema)} AND ${prefix}TABLE_NAME = ${literal(table.name)}`;
  const [own] = await rows<{ comment: string; engine: string | null; isSafe: string | null }>(`
        SELECT TABLE_COMMENT AS comment, ENGINE AS engine, TRANSACTIONS AS isSafe
        FROM information_schema.TABLES LEFT JOIN information_schema.ENGINES USING (ENGINE) WHERE ${isIt()}`);
  const attributes = await rows<Attribute>(`
        SELECT COLUMN_NAME AS name, COLUMN_TYPE AS full, DATA_TYPE AS base, CHARACTER_SET_NAME AS charset, COLLATION_NAME AS collation,
          IS_NULLABLE AS nullable, COLUMN_DEFAULT AS preset, EXTRA AS extra
        FROM information_schema.COLUMNS WHERE ${isIt()} ORDER BY ORDINAL_POSITION`);
  return {
    ...table,
    columns: attributes.map(columnOf),
    rules: await rulesOf(
      table,
      attributes.map(({ name }) => name),
      isMariaDb,
      rows,
    ),
    children: await rows(
      `SELECT DISTINCT TABLE_SCHEMA AS ${quoted('schema')}, TABLE_NAME AS name FROM information_schema.KEY_COLUMN_USAGE WHERE ${isIt('REFERENCED_')} AND NOT (${isIt()})`,
    ),
    isErrorTable: own?.comment === ERROR_TABLE_COMMENT,
    obstacle:
      own?.isSafe === 'YES'
        ? undefined
        : own?.engine
          ? `is stored by ${own.engine}, which has no transactions`
          : 'is a view',
  };
}
