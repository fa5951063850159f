import { type Sql, sql } from '../database/sql';
import type { OutputTable } from '../files/table';
import type { Job } from '../run/job';

const PER_RULE = 3;

export interface Example {
  rule: string;
  row: string | null;
  message: string;
}

/** The first few errors of each rule in an error table. */
export function examplesIn({ query, columns }: OutputTable, job: Job): Promise<Example[]> {
  // The data's own columns lie between ODI's, and may have the same names.
  const cellAt = (index: number): Sql | null => columns.at(index)?.cell ?? null;
  const firsts = sql`SELECT unnest(min(k, ${PER_RULE})) FROM (${query}) GROUP BY ${cellAt(-4)}`;
  return job.db.rows<Example>(sql`
    SELECT ${cellAt(-4)} AS rule, ${cellAt(0)} AS row, left(${cellAt(2)}, 300) AS message
    FROM (${query}) WHERE k IN (${firsts}) ORDER BY k`);
}
