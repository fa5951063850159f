import { afterAll, inject } from 'vitest';
import type { Database } from '../../src/database/database';
import { sql } from '../../src/database/sql';
import { sparkAddress } from '../../src/database/spark/address';
import { SparkSession } from '../../src/database/spark/session.node';

export const { port, log, token } = inject('spark');
export const ENGINE = `sc://localhost:${port}/;token=${token}`;

export const SEED = Number(process.env.FUZZ_SEED ?? 1);
export const SCALE = Number(process.env.FUZZ_SCALE ?? 1);

/** A session for the tests of one file. Call it at the file's top level. */
export async function testSession(): Promise<SparkSession> {
  const session = await SparkSession.open(sparkAddress(ENGINE));
  afterAll(() => session.close());
  return session;
}

let schemas = 0;

export async function newSchema(spark: SparkSession): Promise<string> {
  const name = `out_${process.pid}_${++schemas}`;
  await spark.execute(`CREATE SCHEMA ${name}`);
  return name;
}

/** Every table of a schema, with its rows. */
export async function tablesIn(
  spark: SparkSession,
  schema: string,
): Promise<Record<string, Record<string, unknown>[]>> {
  const tables = await spark.execute<{ tableName: string; isTemporary: boolean }>(`SHOW TABLES IN ${schema}`);
  const stored = tables.filter(({ isTemporary }) => !isTemporary);
  for (const { tableName } of stored) await spark.execute(`REFRESH TABLE ${schema}.${tableName}`);
  const rows = stored.map(async ({ tableName }) => [
    tableName.toUpperCase(),
    await spark.execute(`SELECT * FROM ${schema}.${tableName}`),
  ]);
  return Object.fromEntries(await Promise.all(rows));
}

/** Writes a CSV file's cells, as text, into a Parquet file beside it. */
export async function asParquet(db: Database, csv: string): Promise<string> {
  const path = csv.replace(/csv$/, 'parquet');
  await db.run(
    sql`COPY (FROM read_csv(${csv}, all_varchar = true, header = true, delim = ',', quote = '"', escape = '"')) TO ${path}`,
  );
  return path;
}
