import * as z from 'zod';
import { type Sql, sql } from '../database/sql';
import { nameKey, sameName } from '../expression/column';
import { field } from './field';
import { cellText, rowsHolding } from './holding';
import { type Key, keyOver } from './keys';
import type { Context, Rows } from './rows';

const REASON = 'a reason, such as "Measured twice"';

const exception = z.strictObject({
  row: z.record(z.string(), cellText).refine((row) => Object.keys(row).length > 0, 'at least one column and its value'),
  reason: z.string(REASON).regex(/\S/, REASON),
  by: z.string().optional(),
  at: z.string().optional(),
  until: z.iso.date('a day, such as "2027-06-30"').optional(),
});

export type Exception = z.infer<typeof exception>;

export const exceptionsField = field(z.array(exception), {
  label: 'Exceptions',
  help: "A row that holds all the values of one's `row` passes, up to and including the day `until`. Each needs a `reason`; `by` and `at` say who made it, and when.",
  names: 'rows',
  holdsData: true,
});

/** The same for as long as it covers the same rows. */
export const coverOf = ({ row }: Exception): string =>
  JSON.stringify(
    Object.entries(row)
      .map(([name, cell]) => `${nameKey(name)}=${cell}`)
      .toSorted(),
  );

export const isInForce = ({ until }: Exception, now: string): boolean =>
  until === undefined || until >= now.slice(0, 10);

/**
 * `SELECT k, entry, cover` for each row and each exception that covers it today; `entry` is that one's place. One that names
 * a column which the rows lack covers none.
 */
export async function coveredBy(
  exceptions: readonly Exception[],
  rows: Pick<Rows, 'query' | 'columns'>,
  keys: readonly Key[],
  context: Pick<Context, 'now' | 'clock' | 'shortcut'>,
): Promise<Sql | undefined> {
  const { now, clock } = context;
  const isThere = (name: string): boolean => rows.columns.some((column) => sameName(column.name, name));
  const wanted = exceptions.flatMap((one, entry) =>
    isInForce(one, now) && Object.keys(one.row).every(isThere)
      ? { cells: Object.entries(one.row), carried: [entry, coverOf(one), one.until ?? '9999'] }
      : [],
  );
  if (wanted.length === 0) return undefined;
  const found = await rowsHolding(wanted, sql`entry, cover, last_day`, rows, (names) => keyOver(names, keys), context);
  return sql`SELECT k, entry, cover FROM (${found})${clock ? sql` WHERE last_day >= left(${clock}::VARCHAR, 10)` : sql``}`;
}
