// A record goes by another name once its key is repeated, or no longer is, or the flow has another key. Its errors stay the same.
import { type Sql, sql } from '../../database/sql';
import { rowText } from '../../nodes/keys';
import { unionAll } from '../../nodes/rows';
import type { Job } from '../jobs/job';
import { LedgerColumns } from './columns';
import { fieldsOf, type LedgerTable, NAME_SEPARATOR } from './format';
import { type LedgerPath, type Listed, withDelivered } from './found';
import { chosenBy, namingCells } from './identity';

/** Some of a run's errors, with their table from `identified`. */
export interface Identified {
  listed: Listed;
  ids: Sql;
}

const todaysNames = ({ source, names }: LedgerPath): string[] => source?.rows.columns.map(({ name }) => name) ?? names;

/** Records that an earlier run knew under another name: `was` and `now`, one to one. The same cells go before the same key. */
async function renamedRecords(
  parts: readonly [Identified, ...Identified[]],
  ledger: LedgerTable,
  columns: LedgerColumns,
  delivered: LedgerPath,
  job: Job,
): Promise<Sql> {
  const { target } = parts[0].listed;
  const [{ graph }, today] = [delivered, todaysNames(delivered)];
  const shared = namingCells(target, { graph, names: today }).filter(({ name }) => !columns.added.includes(name));
  const text = shared.length > 0 ? rowText(shared.map(({ cell }) => cell)) : sql`NULL::VARCHAR`;
  const hasRow = sql`row_id IS NOT NULL AND constraint_type NOT IN ('RD', 'TC')`;

  const present = unionAll(parts.map(({ ids }) => sql`SELECT record_id FROM ${ids}`));
  const gone = await job.table(sql`
    SELECT record_id AS was, min(CASE WHEN ${hasRow} THEN ${text} END) AS text
    FROM (${columns.aligned(ledger, fieldsOf('errors'))}) ANTI JOIN (${present}) USING (record_id) GROUP BY record_id`);
  if ((await job.count(sql`FROM ${gone}`)) === 0) return sql`SELECT '' AS was, '' AS now LIMIT 0`;
  const lines = parts.map(
    ({ listed, ids }) => sql`
      SELECT record_id, key_id, n, text FROM (FROM ${ids} ANTI JOIN (${ledger.query}) USING (record_id))
      JOIN (SELECT k, ${text} AS text FROM (${withDelivered(listed, delivered)}) WHERE ${hasRow}) USING (k)`,
  );
  const fresh = await job.table(sql`
    SELECT record_id AS now, min(key_id) AS key_id, min(n) AS n, min(text) AS text FROM (${unionAll(lines)}) GROUP BY record_id`);
  const byCells = sql`
    SELECT was, now FROM (SELECT *, row_number() OVER (PARTITION BY text ORDER BY was) AS copy FROM ${gone})
    JOIN (SELECT *, row_number() OVER (PARTITION BY text ORDER BY n, now) AS copy FROM ${fresh}) USING (text, copy)`;
  const byKey = sql`
    SELECT key_id AS was, arg_min(now, (n, now)) AS now FROM ${fresh} ANTI JOIN by_cells USING (now)
    WHERE key_id IN (SELECT was FROM ${gone} ANTI JOIN by_cells USING (was)) GROUP BY key_id`;
  return sql`FROM ${await job.table(sql`WITH by_cells AS (${byCells}) FROM by_cells UNION ALL ${byKey}`)}`;
}

/** Earlier errors, whose blamed columns go by today's names. */
function withTodaysColumns(errors: Sql, { names }: LedgerTable, columns: LedgerColumns): Sql {
  const renames = names
    .map((name) => [name, columns.names[columns.placeOf(name) ?? -1] ?? name] as const)
    .filter(([was, now]) => was !== now);
  if (renames.length === 0) return errors;
  const each = sql`list_transform(string_split(blamed, ${NAME_SEPARATOR}), lambda name: coalesce(${chosenBy(sql`name`, renames)}, name))`;
  return sql`SELECT * REPLACE (array_to_string(${each}, ${NAME_SEPARATOR}) AS blamed) FROM (${errors})`;
}

const numbered = (errors: Sql): Sql => sql`
  SELECT error_id, record_id, rule_id, type = 'S' AS is_static, lower(coalesce(blamed, '')) AS blamed,
    row_number() OVER (PARTITION BY record_id, rule_id, type = 'S', lower(coalesce(blamed, '')) ORDER BY k, error_id) AS copy
  FROM (${errors})`;

/** This run's errors under the ids that the ledger has for them, and the ledger's errors with their records' present names. */
export async function continued(
  parts: readonly [Identified, ...Identified[]],
  ledger: LedgerTable,
  delivered: LedgerPath,
  job: Job,
): Promise<{ ids: Sql[]; earlier: Sql }> {
  const { target } = parts[0].listed;
  const columns = new LedgerColumns(
    todaysNames(delivered),
    ledger.names,
    delivered.graph.path(target)[0] ?? target,
    target,
  );
  const renamed = await renamedRecords(parts, ledger, columns, delivered, job);
  const earlier =
    (await job.count(renamed)) === 0
      ? ledger.query
      : sql`SELECT * EXCLUDE (was, now) REPLACE (coalesce(now, record_id) AS record_id) FROM (${ledger.query}) LEFT JOIN (${renamed}) ON was = record_id`;
  const present = unionAll(
    parts.map(({ ids }) => sql`SELECT k, error_id, record_id, rule_id, type, blamed FROM ${ids}`),
  );
  const [unknown, lost] = [
    sql`FROM (${present}) ANTI JOIN (${ledger.query}) USING (error_id)`,
    sql`FROM (${withTodaysColumns(earlier, ledger, columns)}) ANTI JOIN (${present}) USING (error_id) QUALIFY row_number() OVER (PARTITION BY error_id ORDER BY k) = 1`,
  ];
  const pairs = await job.table(sql`
    SELECT own.error_id, lost.error_id AS earlier_id
    FROM (${numbered(unknown)}) AS own JOIN (${numbered(lost)}) AS lost USING (record_id, rule_id, is_static, blamed, copy)`);
  if ((await job.count(sql`FROM ${pairs}`)) === 0) return { ids: parts.map(({ ids }) => ids), earlier };
  const inherited = ({ ids }: Identified): Promise<Sql> =>
    job.table(sql`
      SELECT * EXCLUDE (earlier_id) REPLACE (coalesce(earlier_id, error_id) AS error_id)
      FROM ${ids} LEFT JOIN ${pairs} USING (error_id) ORDER BY k`);
  return { ids: await Promise.all(parts.map(inherited)), earlier };
}
