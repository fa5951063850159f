import { expect, test } from 'vitest';
import { sql } from '../../database/sql';
import { flowHost, IN } from '../../testing/runs';
import { describeSource } from './source';

const { jobRunner, filesOf } = await flowHost();
// Only the last row shows that its dates are day-first, and only it makes the ids a code.
const rows = Array.from({ length: 30_000 }, (_, i) => `${10_000 + i},01/02/2020,${i % 2 ? 'x' : ''}\n`).join('');
const files = filesOf({ 'in.csv': `id,day,half\n${rows}00001,13/02/2020,\n` });

test('a large file is first described from a sample, which raises no doubt', async () => {
  const { columns, isSampled } = await jobRunner.job('describe', {}, (job) => describeSource(IN, files, job, true));
  expect(isSampled).toBe(true);
  expect(columns[1].type).toMatchObject({ kind: 'date', doubt: undefined });
  expect(columns[2].filled / 30_000).toBeCloseTo(0.5, 1);
});

test('a job with a cell limit is refused while its file loads, and another job still gets the file', async () => {
  const fresh = filesOf({ 'in.csv': `a,b,c\n${rows}` });
  const describe = (purpose, options) => jobRunner.job(purpose, options, (job) => describeSource(IN, fresh, job, true));
  const [limited, free] = [describe('limited', { cellLimit: { cells: 100, remedy: '' } }), describe('free', {})];
  await expect(limited).rejects.toThrow('more cells than the limit of 100');
  expect((await free).facts.read).toBe(30_000);
});

test('the exact description gives way to another job, and then starts again', async () => {
  let starts = 0;
  const { columns } = await jobRunner.idleJob('describe', {}, async (job) => {
    if (++starts === 1) await jobRunner.job('other', {}, async () => undefined);
    return describeSource(IN, files, job);
  });
  expect(starts).toBe(2);
  expect(columns).toMatchObject([{ type: { kind: 'text' } }, { type: { format: 'DD/MM/YYYY' } }, { filled: 15_000 }]);
});

test.each(['ends', 'is cancelled'])('unshared work that %s leaves no table behind', async (end) => {
  const tables = () =>
    jobRunner.job('count', {}, (job) => job.db.rows(sql`SELECT table_name FROM duckdb_tables() ORDER BY ALL`));
  const [before, cancel] = [await tables(), new AbortController()];
  const work = jobRunner.unshared({ signal: cancel.signal }, async (job) => {
    await describeSource(IN, files, job);
    expect(await tables()).toHaveLength(before.length + 1);
    if (end !== 'ends') cancel.abort();
    job.signal.throwIfAborted();
    return 'ends';
  });
  expect(await work.catch(({ name }) => name)).toBe(end === 'ends' ? end : 'AbortError');
  expect(await tables()).toEqual(before);
});
