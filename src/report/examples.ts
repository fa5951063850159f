import { sql } from '../database/sql';
import type { OutputTable } from '../files/table';
import { odiCells } from '../run/error-table/error-table';
import type { Job } from '../run/jobs/job';

const PER_RULE = 3;

export interface Example {
  rule: string;
  row: string | null;
  message: string;
}

/** The first few errors of each rule in an error table. */
export function examplesIn(table: OutputTable, job: Job): Promise<Example[]> {
  const { node, row, file, message } = odiCells(table);
  const firsts = sql`SELECT unnest(min(k, ${PER_RULE})) FROM (${table.query}) GROUP BY ${node}`;
  return job.db.rows<Example>(sql`
    SELECT ${node} AS rule, ${row} || coalesce(' of ' || ${file}, '') AS row, left(${message}, 300) AS message
    FROM (${table.query}) WHERE k IN (${firsts}) ORDER BY k`);
}
