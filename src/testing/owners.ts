import { sql } from '../database/sql';
import type { OutputTable } from '../files/table';
import type { Failures } from '../run/fixing/failures';
import { ownersTable, type Split } from '../run/fixing/owners';

/** What one owner's sheet holds. */
export async function ownerTable(
  failures: Failures,
  split: Split,
  owner: string,
  flowId: string,
): Promise<OutputTable> {
  const table = await ownersTable(failures, split, flowId);
  return { ...table, query: sql`FROM (${table.query}) WHERE owner = ${owner}` };
}
