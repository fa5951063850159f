import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sql } from '../../database/sql';
import { CUSTOMER_COLUMNS, customers } from '../../testing/customers';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';

const { run, jobRunner } = await flowHost();

type Rows = Record<string, string>[];

async function matched(lines: string[], action = 'mark', columns = CUSTOMER_COLUMNS) {
  const { tables, counts } = await run(flowOf(IN, { name: 'DUP', kind: 'match', columns, action }, OUT), csv(...lines));
  return { rows: tables.OUT as Rows, list: tables.MATCHES_DUP as Rows, found: counts.DUP?.duplicates };
}

function pairsAlike(keys: (string | undefined)[]): number {
  const seen = new Map<string, number>();
  return keys.reduce((pairs, key) => (key ? pairs + seen.set(key, (seen.get(key) ?? -1) + 1).get(key)! : pairs), 0);
}

const SLOW = 120_000;

test('it finds the duplicates among households', { timeout: SLOW }, async () => {
  const { rows } = await matched(customers(1500, { seed: 2, duplicates: 0.1 }));
  const right = pairsAlike(rows.map(({ truth, MATCH_GROUP }) => MATCH_GROUP && `${truth} ${MATCH_GROUP}`));
  expect(right / pairsAlike(rows.map(({ truth }) => truth))).toBeGreaterThan(0.95);
  expect(right / pairsAlike(rows.map(({ MATCH_GROUP }) => MATCH_GROUP))).toBeGreaterThan(0.9);
});

test('a table without duplicates loses no row to a merge', { timeout: SLOW }, async () => {
  const { rows, found } = await matched(customers(1500, { seed: 3, duplicates: 0 }), 'merge');
  expect(rows).toHaveLength(1500);
  expect(found?.groups).toBeLessThan(8);
  expect(found?.areColumnsTooFew).toBe(false);
});

test('it says when the columns are too few, and merges nothing by them', { timeout: SLOW }, async () => {
  const { rows, found } = await matched(customers(600), 'merge', ['town']);
  expect(rows).toHaveLength(600);
  expect(found?.areColumnsTooFew).toBe(true);
});

test(
  'the groups and their scores depend neither on the order of the rows nor on the threads',
  { timeout: SLOW },
  async () => {
    async function listed(lines: string[], threads: number): Promise<string[]> {
      await jobRunner.job('threads', {}, ({ db }) => db.run(sql`SET threads = ${threads}`));
      const { list } = await matched(lines);
      return list
        .map((row) =>
          ['MATCH_GROUP', 'MATCH_STATUS', 'MATCH_SCORE', ...CUSTOMER_COLUMNS].map((name) => row[name]).join(),
        )
        .toSorted();
    }
    const tables = fc
      .record({ seed: fc.integer({ min: 1, max: 9999 }), count: fc.constantFrom(40, 250) })
      .chain(({ seed, count }) => {
        const [header = '', ...lines] = customers(count, { seed, duplicates: 0.4 });
        return fc.record({
          header: fc.constant(header),
          lines: fc.constant(lines),
          shuffled: fc.shuffledSubarray(lines, { minLength: count }),
        });
      });
    await fc.assert(
      fc.asyncProperty(tables, async ({ header, lines, shuffled }) => {
        const first = await listed([header, ...lines], 1);
        expect(first.length).toBeGreaterThan(0);
        expect(await listed([header, ...shuffled], 4)).toEqual(first);
      }),
      { seed: 20, numRuns: 4, endOnFailure: true },
    );
  },
);
