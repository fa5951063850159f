import { pipeline } from 'node:stream/promises';
import pg from 'pg';
import { from as copyFrom, to as copyTo } from 'pg-copy-streams';
import { csvCell } from '../files/spool';
import type { Address } from './address';
import {
  aboutConnection,
  CONNECT_SECONDS,
  type Connector,
  DatabaseError,
  type DescribedColumn,
  ERROR_TABLE_COMMENT,
  LOCK_SECONDS,
  type Open,
  PLAIN_BYTES,
} from './connector';
import type { TableColumnType, TableName, TableRule } from './link';
import { tlsOf } from './tls.node';

const { escapeIdentifier: quoted, escapeLiteral: literal } = pg;
const { builtins } = pg.types;

const SETTINGS = `SET TimeZone = 'UTC'; SET DateStyle = 'ISO'; SET IntervalStyle = 'iso_8601'; SET extra_float_digits = 3;
  SET client_encoding = 'UTF8'; SET lock_timeout = '${LOCK_SECONDS}s'`;

/** By the start of an SQLSTATE. Any other is about a row, since a trigger may raise a code of its own. */
const ABOUT: [RegExp, DatabaseError['about']][] = [
  [/^(28|3D)/, 'login'],
  [/^(08|57P)/, 'network'],
  [/^42501/, 'rights'],
  [/^(42|25|0A|3F|2B)/, 'statement'],
  [/^(40|53|55|57|58|XX)/, 'server'],
  [/^23502/, 'NN'],
  [/^23503/, 'FK'],
  [/^23505/, 'AK'],
];

function explained(error: unknown, address: Address): never {
  if (!(error instanceof Error) || error instanceof DatabaseError || error.name === 'AbortError') throw error;
  if (!(error instanceof pg.DatabaseError)) {
    const { message, code = message } = error as NodeJS.ErrnoException;
    throw new DatabaseError(
      message || code,
      /SASL|password/i.test(message) ? 'login' : aboutConnection(error),
      address,
    );
  }
  // A policy refuses a row with the code of a missing right.
  const code = error.routine === 'ExecWithCheckOptions' ? '' : (error.code ?? '');
  const about = ABOUT.find(([start]) => start.test(code))?.[1] ?? 'CK';
  throw new DatabaseError(
    [error.message, about !== 'NN' && about !== 'CK' && error.detail].filter(Boolean).join('. '),
    about,
    address,
  );
}

interface Attribute {
  name: string;
  /** Its type under any domain: as in "numeric(6,2)", without the brackets, and as the catalogue calls it. */
  full: string;
  bare: string;
  base: string;
  values: string[] | null;
  collation: string | null;
  isRequired: boolean;
  hasDefault: boolean;
  isGenerated: boolean;
}

const BITS: Record<string, bigint> = { int2: 15n, int4: 31n, int8: 63n };

function typeOf({ full, base, values }: Attribute): TableColumnType {
  const [size, decimals] =
    /\((\d+)(?:,(-?\d+))?\)/
      .exec(full)
      ?.slice(1)
      .map((part) => (part ? Number(part) : undefined)) ?? [];
  const bits = BITS[base];
  if (values) return { kind: 'list', values };
  if (bits) return { kind: 'whole', least: String(-(2n ** bits)), most: String(2n ** bits - 1n) };
  if (/^(text|varchar|bpchar|citext)$/.test(base)) return { kind: 'text', length: size };
  if (base === 'numeric') return { kind: 'decimal', digits: size, decimals };
  if (base === 'money') return { kind: 'decimal', digits: 19, decimals: 2 };
  if (/^float[48]$/.test(base)) return { kind: 'float', isSingle: base === 'float4' };
  if (/^time(stamp)?(tz)?$/.test(base))
    return { kind: base.includes('stamp') ? 'moment' : 'time', decimals: size ?? 6 };
  return { kind: ({ date: 'date', bool: 'boolean', bytea: 'bytes' } as const)[base] ?? 'other' };
}

function columnOf(attribute: Attribute): DescribedColumn {
  const { name, full, bare, collation, isRequired, hasDefault, isGenerated } = attribute;
  const type = typeOf(attribute);
  // A cast to a length would cut, where an assignment refuses.
  const assigned = (text: string): string =>
    type.kind === 'bytes' ? `decode(${text}, 'hex')` : `CAST(${text} AS ${type.kind === 'other' ? bare : full})`;
  const compared = (text: string): string => assigned(text) + (collation ? ` COLLATE ${collation}` : '');
  return { name, type, isRequired, hasDefault, isGenerated, assigned, compared };
}

const attributesOf = (table: string): string => `
  WITH RECURSIVE typed AS (
    SELECT attnum, atttypid AS type, atttypmod AS mod, attnotnull AS required, atthasdef OR attidentity <> '' AS filled
    FROM pg_attribute WHERE attrelid = ${table} AND attnum > 0 AND NOT attisdropped
    UNION ALL SELECT attnum, typbasetype, CASE mod WHEN -1 THEN typtypmod ELSE mod END, required OR typnotnull, filled OR typdefault IS NOT NULL
    FROM typed JOIN pg_type ON oid = type WHERE typtype = 'd')
  SELECT attname AS name, format_type(type, mod) AS full, format_type(type, -1) AS bare, typname AS base,
    (SELECT json_agg(enumlabel ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = type) AS values,
    (SELECT format('%s.%I', collnamespace::regnamespace, collname) FROM pg_collation c WHERE c.oid = attcollation) AS collation,
    required AS "isRequired", filled AS "hasDefault", attgenerated <> '' AS "isGenerated"
  FROM typed JOIN pg_type ON oid = type JOIN pg_attribute USING (attnum) WHERE typtype <> 'd' AND attrelid = ${table} ORDER BY attnum`;

const namesIn = (table: string, numbers: string): string => `(
  SELECT coalesce(json_agg(attname ORDER BY place), '[]') FROM unnest(${numbers}) WITH ORDINALITY AS part (number, place)
  JOIN pg_attribute ON attrelid = ${table} AND attnum = number)`;

const nameOf = (table: string): string => `(
  SELECT json_build_object('schema', nspname, 'name', relname) FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = ${table})`;

/** A unique index on an expression, or on only some rows, is left to the database to find. */
const rulesOf = (table: string): string => `
  SELECT relname::text AS name, CASE WHEN indisprimary THEN 'PK' ELSE 'AK' END AS type, ${namesIn(table, '(indkey::int2[])[0:indnkeyatts - 1]')} AS columns,
    NULL::json AS parent, NULL::json AS "parentColumns", NULL AS condition, false AS "hidesParents"
  FROM pg_index JOIN pg_class ON oid = indexrelid WHERE indrelid = ${table} AND indisunique AND indexprs IS NULL AND indpred IS NULL
  UNION ALL SELECT conname, CASE contype WHEN 'f' THEN 'FK' ELSE 'CK' END, ${namesIn(table, 'conkey')},
    ${nameOf('confrelid')}, ${namesIn('confrelid', 'confkey')}, pg_get_expr(conbin, conrelid, true), row_security_active(confrelid)
  FROM pg_constraint WHERE conrelid = ${table} AND contype IN ('f', 'c') AND conparentid = 0`;

/** The rising sequences of serial and identity columns, where this user may set them. */
const countersOf = (table: string): string => `
  SELECT attname AS name, seqrelid::regclass::text AS counter, seqmax::text AS most FROM pg_attribute
  JOIN pg_depend ON refobjid = attrelid AND refobjsubid = attnum AND classid = 'pg_class'::regclass JOIN pg_sequence ON seqrelid = objid
  WHERE attrelid = ${table}::regclass AND atttypid IN ('int2'::regtype, 'int4'::regtype, 'int8'::regtype) AND seqincrement > 0
    AND has_table_privilege(seqrelid, 'SELECT') AND has_table_privilege(seqrelid, 'UPDATE')`;

const FRACTIONAL: number[] = [builtins.NUMERIC, builtins.FLOAT4, builtins.FLOAT8, builtins.MONEY];

function cellOf(column: string, type: number, decimalMark = '.'): string {
  if (decimalMark === ',' && FRACTIONAL.includes(type)) return `replace(${cellOf(column, type)}, '.', ',')`;
  if (type === (builtins.TIMESTAMPTZ as number)) return `(${column} AT TIME ZONE 'UTC')::text`;
  if (type === (builtins.MONEY as number)) return `${column}::numeric::text`;
  if (type !== (builtins.BYTEA as number))
    return type === (builtins.INET as number) ? `abbrev(${column})` : `${column}::text`;
  const escaped = `encode(${column}, 'escape')`;
  return `CASE WHEN ${escaped} ~ ${literal(PLAIN_BYTES)} AND length(${escaped}) = length(${column}) THEN ${escaped} ELSE '0x' || encode(${column}, 'hex') END`;
}

export const open: Open = async (address) => {
  const { host, port, user, password, database } = address;
  const client = new pg.Client({
    host,
    port,
    user,
    database,
    // A function keeps the driver from looking for a password elsewhere.
    password: () => password,
    ssl: (await tlsOf(address)) ?? false,
    connectionTimeoutMillis: CONNECT_SECONDS * 1000,
    keepAlive: true,
    application_name: 'Sluice',
  });
  const fail = (error: unknown): never => explained(error, address);
  // The statement that is cut off, or the next, reports it.
  client.on('error', () => undefined);
  await client.connect().catch(fail);
  const rows = async <Row>(text: string): Promise<Row[]> => (await client.query(text).catch(fail)).rows as Row[];
  const run = async (text: string): Promise<number> => (await client.query(text).catch(fail)).rowCount ?? 0;
  await run(SETTINGS);

  return {
    longestName: 63,
    commitsDdl: false,
    quoted,
    literal,
    rows,
    run,
    async begin(access) {
      await run(
        access === 'read' ? 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY' : 'BEGIN; SET CONSTRAINTS ALL IMMEDIATE',
      );
    },
    tables: () =>
      rows(`SELECT nspname AS schema, relname AS name, pg_table_is_visible(c.oid) AS "isDefault"
        FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
        WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^(pg_|information_schema$)' ORDER BY 3 DESC, 1, 2`),
    async describe(table) {
      const id = `${literal(`${quoted(table.schema)}.${quoted(table.name)}`)}::regclass`;
      const [own] = await rows<{ comment: string | null; kind: string }>(
        `SELECT obj_description(oid, 'pg_class') AS comment, relkind AS kind FROM pg_class WHERE oid = ${id}`,
      );
      const children = await rows<{ child: TableName }>(
        `SELECT ${nameOf('conrelid')} AS child FROM pg_constraint WHERE confrelid = ${id} AND conrelid <> ${id} AND conparentid = 0`,
      );
      return {
        ...table,
        columns: (await rows<Attribute>(attributesOf(id))).map(columnOf),
        rules: await rows<TableRule>(rulesOf(id)),
        children: children.map(({ child }) => child),
        isErrorTable: own?.comment === ERROR_TABLE_COMMENT,
        obstacle: own?.kind === 'r' || own?.kind === 'p' ? undefined : 'is a view or a foreign table',
      };
    },
    async *read(query, decimalMark) {
      // The extended protocol takes one whole statement and no more, so the brackets below stay closed.
      await client
        .query({ text: `EXPLAIN (COSTS false) ${query}`, queryMode: 'extended' } as pg.QueryConfig)
        .catch(fail);
      const { fields } = await client.query(`SELECT * FROM (${query}\n) AS source LIMIT 0`).catch(fail);
      const cells = fields.map(({ dataTypeID }, i) => cellOf(`c${i}`, dataTypeID, decimalMark));
      yield new TextEncoder().encode(`${fields.map(({ name }) => csvCell(name)).join()}\n`);
      // A lone NULL would be a blank line.
      const select = `SELECT ${cells.length === 1 ? `coalesce(${cells.join()}, '')` : cells.join()} FROM (${query}\n) AS source (${fields.map((_, i) => `c${i}`).join()})`;
      try {
        yield* client.query(copyTo(`COPY (${select}) TO STDOUT (FORMAT csv)`));
      } catch (error) {
        fail(error);
      }
    },
    async copyIn(table, columns, csv) {
      const list = columns.map(quoted).join();
      await pipeline(
        csv,
        client.query(copyFrom(`COPY ${table} (${list}) FROM STDIN (FORMAT csv, HEADER, FORCE_NULL (${list}))`)),
      ).catch(fail);
    },
    async empty(table) {
      await run(`DELETE FROM ${table}`);
    },
    async catchUp(table, columns) {
      const counters = await rows<Record<'name' | 'counter' | 'most', string>>(countersOf(literal(table)));
      for (const { name, counter, most } of counters.filter((one) => columns.includes(one.name)))
        await run(`SELECT setval(${literal(counter)}, top) FROM ${counter},
          (SELECT max(${quoted(name)}) AS top FROM ${table} WHERE ${quoted(name)} <= ${most}) AS loaded WHERE top >= last_value`);
    },
    end: () => client.end(),
    sql: {
      text: () => 'text',
      stage: (table, columns) => ({
        create: `CREATE TEMPORARY TABLE ${table} (k bigint, ${columns}) ON COMMIT DROP`,
        ready: `ANALYZE ${table}`,
        indexed: `CREATE INDEX ON ${table} (k)`,
      }),
      comment: (table, text) => `COMMENT ON TABLE ${table} IS ${text}`,
      overriding: 'OVERRIDING SYSTEM VALUE',
      transaction: { id: 'SELECT txid_current() AS id', status: (id) => `SELECT txid_status(${id}) AS status` },
      exactlyEqual: (column, text) => `${column}::text COLLATE "C" = ${text}`,
      // Some types have no equality, but all have a text.
      update: (table, stage, sets, where) => `
        UPDATE ${table} AS t SET ${sets.map(({ column, text }) => `${quoted(column.name)} = ${column.assigned(text)}`).join()}
        FROM ${stage} AS s WHERE ${where}
        AND (${sets.map(({ column, text }) => `t.${quoted(column.name)}::text COLLATE "C" IS DISTINCT FROM ${column.assigned(text)}::text`).join(' OR ')})`,
    },
  } satisfies Connector;
};
