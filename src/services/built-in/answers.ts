import type { Database } from '../../database/database';
import { sql } from '../../database/sql';
import type { Answer, BuiltIn, Values } from './service';

/** A built-in's answers for a few rows that are not in the database. */
export async function answersOf(
  service: BuiltIn,
  parameters: Values,
  rows: readonly Values[],
  db: Database,
): Promise<Answer[]> {
  const { cleanse, inDatabase } = await service.load(parameters);
  const values = rows.map((row) => row[service.inputColumns[0]?.name ?? ''] ?? '');
  const found =
    inDatabase &&
    (await db.rows<{ finding: string }>(
      sql`SELECT coalesce(${inDatabase(sql`v`)}, '') AS finding FROM (SELECT unnest([${sql.join(values)}]::VARCHAR[]) AS v)`,
    ));
  return rows.map((row, i) => cleanse(row, found?.[i]?.finding));
}
