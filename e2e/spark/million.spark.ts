import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sparkAddress } from '../../src/database/spark/address';
import { SparkSession } from '../../src/database/spark/session.node';
import { sql } from '../../src/database/sql';
import { commandFolder } from '../../src/testing/command';
import { testHost } from '../../src/testing/host';
import { asParquet, ENGINE, newSchema } from './helpers';
import { startSpark } from './server';

const { db, folder } = await testHost();
execFileSync(process.execPath, ['bench/make-people.mjs', '1000000', folder]);
const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
const inputs: string[] = [];
for (const name of ['people', 'countries'])
  inputs.push('--input', `${name}=${await asParquet(db, join(folder, `${name}.csv`))}`);

async function expectCounts(engine: string): Promise<void> {
  const spark = await SparkSession.open(sparkAddress(engine));
  const out = await newSchema(spark);
  const { stdout, stderr } = await commandFolder({}).sluice(
    'run',
    join(folder, 'flow.json'),
    '--engine',
    engine,
    '--out',
    out,
    '--json',
    ...inputs,
  );
  expect(stderr).toBe('');
  expect(JSON.parse(stdout).targets.PEOPLE).toMatchObject(expected);
  expect(await spark.execute(`SELECT int(count(*)) AS passed FROM ${out}.PEOPLE`)).toEqual([
    { passed: expected.passed },
  ]);

  // The file was read in several parts, and each row still has the number of its line.
  const errors = await spark.execute<{ n: number; email: string | null }>(
    `SELECT int(ODI_ROW_ID) AS n, email FROM ${out}.E_PEOPLE`,
  );
  const emails = await db.rows<{ email: string | null }>(sql`SELECT email FROM ${join(folder, 'people.parquet')}`);
  expect(new Set(errors.map(({ n }) => n)).size).toBe(expected.rejected);
  expect(errors.filter(({ n, email }) => emails[n - 2]?.email !== email)).toEqual([]);
  await spark.close();
}

test('a million rows give the expected counts', () => expectCounts(ENGINE));

test('and the same with two worker processes', async () => {
  const cluster = await startSpark('local-cluster[2,1,1024]', {
    'spark.scheduler.minRegisteredResourcesRatio': '1',
    'spark.cores.max': '2',
  });
  onTestFinished(() => cluster.stop());
  await expectCounts(`sc://127.0.0.1:${cluster.port}`);
  const finishers = readFileSync(cluster.log, 'utf8').match(/(?<=\(executor )\d+/g);
  expect(new Set(finishers).size).toBe(2);
});
