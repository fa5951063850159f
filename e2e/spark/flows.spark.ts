import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runOnSpark } from '../../src/api/spark-run';
import { sparkAddress } from '../../src/database/spark/address';
import { SparkSession } from '../../src/database/spark/session.node';
import { sql } from '../../src/database/sql';
import { sparkTableName } from '../../src/run/portable/refusals';
import { commandFolder } from '../../src/testing/command';
import { testHost } from '../../src/testing/host';
import {
  AGREEING,
  comparable,
  NUMBER_KEY_FLOW,
  randomRuns,
  randomTableRuns,
  SIGNED_FLOW,
  SIGNED_LINES,
  withoutStatuses,
} from '../../src/testing/random-flows';
import { csv, flowHost, flowOf, IN, OUT } from '../../src/testing/runs';
import { asParquet, ENGINE, newSchema, SCALE, SEED, tablesIn, testSession } from './helpers';

const { db } = await testHost();
const { run } = await flowHost();
const spark = await testSession();

/** Tables on Spark have no order. */
const unordered = (tables: Record<string, Record<string, unknown>[]>): Record<string, string[] | undefined> =>
  Object.fromEntries(
    Object.entries(tables).map(([name, rows]) => [
      sparkTableName(name),
      comparable(rows)
        ?.map((row) => JSON.stringify(row))
        .sort(),
    ]),
  );

const NUMBER_KEYS = {
  flow: NUMBER_KEY_FLOW,
  files: { 'in.csv': csv('id,boss', '1,', '01,', '2,1.0', '3,4', '0,-0', 'x,0.0', '5,x') },
};

const SIGNED = { flow: SIGNED_FLOW, files: { 'in.csv': csv(...SIGNED_LINES) } };

test.each([NUMBER_KEYS, SIGNED, AGREEING, ...randomRuns(SEED, 3 * SCALE, 6), ...randomTableRuns(SEED, 2 * SCALE)])(
  'flow %# gives the same on DuckDB and on Spark',
  async ({ flow, files }) => {
    const { path } = commandFolder({ ...files, 'flow.json': flow });
    const inputs: Record<string, string[]> = {};
    for (const { name, file, files: set = [file] } of flow.nodes.filter(({ kind }) => kind === 'source'))
      for (const one of set as string[]) (inputs[name] ??= []).push(await asParquet(db, join(path, one)));
    const out = await newSchema(spark);
    const local = await run(flow, files['in.csv'] ?? '', files);
    const { summary, problems } = await runOnSpark(join(path, 'flow.json'), ENGINE, { out, inputs });
    // An error names the table that Spark was given, in place of the flow's file.
    const made = JSON.stringify(await tablesIn(spark, out))
      .replaceAll(`${path}/`, '')
      .replaceAll('.parquet', '.csv');
    expect(unordered(JSON.parse(made))).toEqual(unordered(withoutStatuses(local.tables)));
    for (const target of Object.values(local.summary.targets))
      Object.assign(target, { errors: undefined, delivery: undefined });
    expect({ ...summary, ranAt: '' }).toEqual({ ...local.summary, ranAt: '' });
    expect(problems).toEqual(local.problems);
  },
);

/** Runs a script in a schema, on each source's Parquet file, and gives the error that ends it. */
async function byItself(script: string, out: string, paths: Record<string, string>): Promise<string | undefined> {
  const own = await SparkSession.open(sparkAddress(ENGINE));
  const views = Object.entries(paths).map(
    ([name, path]) => `CREATE TEMPORARY VIEW ${name}_source USING parquet OPTIONS (path '${path}')`,
  );
  try {
    for (const statement of ['RESET', `USE ${out}`, ...views, ...script.split(/;\n(?=\n--|[A-Z]{3})/)])
      await own.execute(statement);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  } finally {
    await own.close();
  }
}

test.each(randomRuns(SEED + 5, SCALE, 5))(
  "Spark's script for random flow %# gives the tables of a run",
  async ({ flow, files }) => {
    const { path, sluice } = commandFolder({ ...files, 'flow.json': flow });
    const [out, sources] = [await newSchema(spark), flow.nodes.filter(({ kind }) => kind === 'source')];
    const paths: Record<string, string> = {};
    for (const { name, file } of sources) paths[String(name)] = await asParquet(db, join(path, String(file)));
    const ending = await byItself((await sluice('sql', 'flow.json', '--dialect', 'spark')).stdout, out, paths);

    const { summary, tables } = await run(flow, files['in.csv'] ?? '', files);
    const { SNP_CHECK_TAB: _, ...wanted } = unordered(withoutStatuses(tables));
    const made = Object.entries(await tablesIn(spark, out)).filter(([name]) => !ending || !name.startsWith('SLUICE_'));
    expect(ending).toEqual(summary.status === 'error' ? expect.stringContaining('no target was changed') : undefined);
    expect(unordered(Object.fromEntries(made))).toEqual(wanted);
  },
);

test('typed columns become the text that Sluice reads from the same Parquet', async () => {
  const flow = flowOf({ name: 'IN', kind: 'source', file: 'in.parquet' }, OUT);
  const { path, sluice } = commandFolder({ 'flow.json': flow });
  const file = join(path, 'in.parquet');
  await db.run(sql`COPY (SELECT unnest([5, 0, -0.1, 1e-7, 0.00012, 12345678.9, 1e20, 1.5e21, 'nan', '-inf', NULL]::DOUBLE[]) AS d,
    d::FLOAT AS f, 0.00000001::DECIMAL(20,10) AS small, 9007199254740993 AS big, d > 1 AS yes, DATE '2020-02-29' AS day,
    TIMESTAMP '2020-01-02 03:04:05.120' AS local, TIMESTAMPTZ '2020-01-02 00:00:00+02' AS instant, '\xFF'::BLOB AS bytes,
    {'a': [1, 2], 'b': NULL::VARCHAR, 'at': TIMESTAMP '2020-01-02 03:04:05.123456'} AS nested, '' AS " empty ", 1 AS "it's; -- ""a.b"" \`") TO ${file}`);
  const out = await newSchema(spark);
  await sluice('run', 'flow.json', '--out', 'local', '--format', 'parquet');
  await runOnSpark(join(path, 'flow.json'), ENGINE, { out, inputs: { IN: file } });
  const wanted = await db.rows(sql`FROM ${join(path, 'local/OUT.parquet')}`);
  expect((await tablesIn(spark, out)).OUT).toEqual(wanted);

  // A script knows a column by its name in the flow.
  const table = join(path, 'table.parquet');
  await db.run(sql`COPY (SELECT * RENAME (" empty " AS empty) FROM ${file}) TO ${table}`);
  const [script, other] = [await sluice('sql', 'flow.json', '--dialect', 'spark'), await newSchema(spark)];
  expect(await byItself(script.stdout, other, { IN: table })).toBeUndefined();
  expect((await tablesIn(spark, other)).OUT).toEqual(wanted);
});

test("a decimal comma in the source leaves a table's own numbers right", async () => {
  const source = { ...IN, read: { decimalMark: ',' } };
  const flow = flowOf(source, { name: 'R', kind: 'condition', where: 'kg = typed' }, OUT);
  const { path } = commandFolder({ 'flow.json': flow });
  const [table, out] = [join(path, 'table.parquet'), await newSchema(spark)];
  await db.run(sql`COPY (SELECT 1.500 AS kg, unnest(['1,5', '1.500']) AS typed) TO ${table}`);
  await runOnSpark(join(path, 'flow.json'), ENGINE, { out, inputs: { IN: table } });
  expect((await tablesIn(spark, out)).OUT).toEqual([{ kg: '1,500', typed: '1,5' }]);
});

test("a script from an extract with decimal commas reads a table's own numbers rightly", async () => {
  const flow = flowOf(IN, { name: 'R', kind: 'range', column: 'kg', max: 10 }, OUT);
  const { path, sluice } = commandFolder({ 'flow.json': flow, 'in.csv': 'id;kg\n1;2,5\n2;3,25\n' });
  const [table, out] = [join(path, 'table.parquet'), await newSchema(spark)];
  await db.run(sql`COPY (SELECT 1 AS id, unnest([1.500, 10.001]) AS kg) TO ${table}`);
  expect(
    await byItself((await sluice('sql', 'flow.json', '--dialect', 'spark')).stdout, out, { IN: table }),
  ).toBeUndefined();
  expect((await tablesIn(spark, out)).OUT).toEqual([{ id: '1', kg: '1,500' }]);
});
