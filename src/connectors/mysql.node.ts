import { isIP } from 'node:net';
import { Readable } from 'node:stream';
import mysql, { type FieldPacket, type QueryError, type ResultSetHeader } from 'mysql2';
import Papa from 'papaparse';
import { csvCell } from '../files/spool';
import type { Address } from './address';
import {
  aboutConnection,
  CONNECT_SECONDS,
  type Connector,
  DatabaseError,
  LOCK_SECONDS,
  type Open,
  PLAIN_BYTES,
} from './connector';
import { describe, literal, quoted, type RunStatement } from './mysql-layout.node';
import { tlsOf } from './tls.node';

/** Strict, so that nothing is cut or made up; and with no mode that changes how a text is quoted. */
const SETTINGS = `SET time_zone = '+00:00', innodb_lock_wait_timeout = ${LOCK_SECONDS}, lock_wait_timeout = ${LOCK_SECONDS},
  sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION', group_concat_max_len = 1000000`;

/** Well below the smallest `max_allowed_packet` that servers come with. */
const BATCH_LENGTH = 500_000;
/** InnoDB's longest key, in characters of four bytes. */
const KEY_LENGTH = 768;

const ABOUT: [number[], DatabaseError['about']][] = [
  [[1045, 1049, 1130, 1698], 'login'],
  [[1053, 1927], 'network'],
  [[1044, 1142, 1143, 1227, 1370], 'rights'],
  [[3, 1021, 1030, 1040, 1114, 1180, 1205, 1213, 1317], 'server'],
  [[1048, 1364], 'NN'],
  [[1062, 1586], 'AK'],
  [[1216, 1217, 1451, 1452], 'FK'],
  [[1265, 1292, 1366, 1526, 1644, 3819, 4025], 'CK'],
];

function explained(error: unknown, address: Address): never {
  if (!(error instanceof Error) || error instanceof DatabaseError || error.name === 'AbortError') throw error;
  const { errno = 0, sqlState, message, code } = error as QueryError;
  const unlisted = /^2[23]/.test(sqlState ?? '')
    ? 'CK'
    : errno > 0 && errno !== 2013
      ? 'statement'
      : aboutConnection(error);
  throw new DatabaseError(
    message || code,
    ABOUT.find(([numbers]) => numbers.includes(errno))?.[1] ?? unlisted,
    address,
  );
}

const isPlain = new RegExp(PLAIN_BYTES);

/** `bytes` are the server's own text for the value. */
function spellerOf({ columnType, characterSet }: FieldPacket, decimalMark: string): (bytes: Buffer) => string {
  const { BIT, DATETIME, TIMESTAMP, TIME, TINY_BLOB, JSON: TEXT, NEWDECIMAL, FLOAT, DOUBLE } = mysql.Types;
  if (decimalMark === ',' && [NEWDECIMAL, FLOAT, DOUBLE].includes(columnType ?? 0))
    return (bytes) => csvCell(bytes.toString().replace('.', ','));
  if (columnType === BIT) return (bytes) => String(BigInt(`0x0${bytes.toString('hex')}`));
  if (columnType === DATETIME || columnType === TIMESTAMP || columnType === TIME)
    return (bytes) => bytes.toString().replace(/\.0+$|(?<=\.\d*[1-9])0+$/, '');
  if (characterSet !== mysql.Charsets.BINARY || (columnType ?? 0) < TINY_BLOB || columnType === TEXT)
    return (bytes) => csvCell(bytes.toString());
  return (bytes) => (isPlain.test(bytes.toString('latin1')) ? csvCell(bytes.toString()) : `0x${bytes.toString('hex')}`);
}

export const open: Open = async (address) => {
  const { host, port, user, password, database } = address;
  const tls = await tlsOf(address);
  // The driver would compare the certificate with "localhost" instead.
  if (tls?.rejectUnauthorized && isIP(host))
    throw new DatabaseError(
      "a certificate is checked only against a host's name, so give that in place of its number",
      'tls',
      address,
    );
  const client = mysql.createConnection({
    host,
    port,
    user,
    password,
    database,
    ssl: tls && { ...tls, verifyIdentity: tls.rejectUnauthorized },
    charset: 'utf8mb4',
    connectTimeout: CONNECT_SECONDS * 1000,
    // An update then counts the rows that change, and the server cannot ask for a file of this machine.
    flags: ['-FOUND_ROWS', '-LOCAL_FILES'],
  });
  const fail = (error: unknown): never => explained(error, address);
  // The statement that is cut off, or the next, reports it.
  client.on('error', () => undefined);
  const ask = async (text: string): Promise<unknown> => (await client.promise().query(text).catch(fail))[0];
  const rows: RunStatement = async <Row>(text: string) => (await ask(text)) as Row[];
  const run = async (text: string): Promise<number> => ((await ask(text)) as ResultSetHeader).affectedRows;
  await run(SETTINGS);
  const isMariaDb =
    (await rows<{ version: string }>('SELECT VERSION() AS version'))[0]?.version.includes('MariaDB') ?? false;
  const exact = `CHARACTER SET utf8mb4 COLLATE ${isMariaDb ? 'utf8mb4_nopad_bin' : 'utf8mb4_0900_bin'}`;

  return {
    longestName: 64,
    commitsDdl: true,
    quoted,
    literal,
    rows,
    run,
    async begin(access) {
      // It is set for the session, since a statement that commits would end a transaction's own setting.
      await run(
        `SET SESSION TRANSACTION ISOLATION LEVEL ${access === 'read' ? 'REPEATABLE READ, READ ONLY' : 'READ COMMITTED'}`,
      );
      await run('START TRANSACTION');
    },
    tables: () =>
      rows(`SELECT TABLE_SCHEMA AS ${quoted('schema')}, TABLE_NAME AS name, TABLE_SCHEMA = DATABASE() AS isDefault FROM information_schema.TABLES
        WHERE TABLE_SCHEMA NOT IN ('information_schema', 'performance_schema', 'mysql', 'sys') ORDER BY 3 DESC, 1, 2`),
    describe: (table) => describe(table, isMariaDb, rows),
    async *read(query, decimalMark) {
      // Only a query can stand here, and none that writes a file.
      await rows(`SELECT 1 FROM (${query}\n) AS source LIMIT 0`);
      let [text, spellers] = ['', [] as ((bytes: Buffer) => string)[]];
      const stream = client
        .query({ sql: query, rowsAsArray: true, typeCast: false })
        .on('fields', (fields: FieldPacket[] = []) => {
          [text, spellers] = [
            `${fields.map(({ name }) => csvCell(name)).join()}\n`,
            fields.map((field) => spellerOf(field, decimalMark)),
          ];
        });
      try {
        for await (const row of stream.stream() as AsyncIterable<(Buffer | null)[]>) {
          text += `${row.map((bytes, i) => (bytes ? spellers[i]?.(bytes) : '')).join() || '""'}\n`;
          if (text.length < BATCH_LENGTH) continue;
          yield Buffer.from(text);
          text = '';
        }
      } catch (error) {
        fail(error);
      }
      yield Buffer.from(text);
    },
    // LOAD DATA LOCAL would turn every refusal into a warning, and many servers have it switched off.
    async copyIn(table, columns, csv) {
      const start = `INSERT INTO ${table} (${columns.map(quoted).join()}) VALUES `;
      const parser = Papa.parse(Papa.NODE_STREAM_INPUT, { delimiter: ',', newline: '\n', skipEmptyLines: true });
      const source = Readable.from(csv, { objectMode: false })
        .setEncoding('utf8')
        .on('error', (error) => parser.destroy(error));
      let [values, isHeader, sent] = ['', true, Promise.resolve(0)];
      for await (const row of source.pipe(parser) as AsyncIterable<string[]>) {
        if (!isHeader) values += `${values && ','}(${row.map((cell) => (cell ? literal(cell) : 'NULL')).join()})`;
        isHeader = false;
        if (values.length < BATCH_LENGTH) continue;
        // The server works on one batch while the next is made.
        await sent;
        [sent, values] = [run(start + values), ''];
        sent.catch(() => undefined);
      }
      await sent;
      if (values) await run(start + values);
    },
    // The tables that refer to it are empty by now, but for those that this user cannot see. A trial finds them, and with
    // the checks off nothing cascades into them. Rows that refer to each other would fail the trial.
    async empty(table, refersToItself) {
      const all = `DELETE FROM ${table}`;
      const trial = refersToItself ? [] : ['SAVEPOINT sluice', all, 'ROLLBACK TO SAVEPOINT sluice'];
      for (const statement of [...trial, 'SET foreign_key_checks = 0', all, 'SET foreign_key_checks = 1'])
        await run(statement);
    },
    end: async () => client.destroy(),
    sql: {
      text: (keyParts) => `${keyParts ? `VARCHAR(${Math.floor(KEY_LENGTH / keyParts)})` : 'LONGTEXT'} ${exact}`,
      stage: (table, columns) => ({ create: `CREATE TEMPORARY TABLE ${table} (k BIGINT PRIMARY KEY, ${columns})` }),
      comment: (table, text) => `ALTER TABLE ${table} COMMENT ${text}`,
      overriding: '',
      exactlyEqual: (column, text) => `CAST(CONVERT(${column} USING utf8mb4) AS BINARY) = CAST(${text} AS BINARY)`,
      update: (table, stage, sets, where) =>
        `UPDATE ${stage} AS s JOIN ${table} AS t ON ${where} SET ${sets.map(({ column, text }) => `t.${quoted(column.name)} = ${column.assigned(text)}`).join()}`,
    },
  } satisfies Connector;
};
