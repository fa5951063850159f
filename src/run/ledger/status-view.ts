// STATUS_NAME for a steward to work with: some of its lines, each with its row's cells.
import { type Sql, sql } from '../../database/sql';
import { nameKey } from '../../expression/column';
import type { OutputTable } from '../../files/table';
import { cellAt } from '../../nodes/rows';
import type { Remark } from '../../nodes/target';
import { odiPlaces } from '../error-table/error-table';
import type { Job } from '../jobs/job';
import type { ErrorCounts } from '../results';
import type { LedgerTable } from './format';
import { commentsOf } from './status-table';

export interface StatusChoice {
  among: (keyof ErrorCounts)[];
  /** The target's as they are now. They take the place of those that the run had. */
  remarks?: Remark[];
}

interface RunTables {
  statuses: OutputTable;
  /** E$ of the same run. */
  errors: OutputTable;
  ledger?: LedgerTable;
}

const named = ({ columns }: OutputTable, name: string): Sql =>
  columns.findLast((column) => column.name === name)?.cell ?? sql`NULL::VARCHAR`;

/** `error_id, d0, d1, ...`: an error's row as E$ shows it, or else as the ledger has it from its delivery. */
function rowsOf({ errors, ledger }: RunTables): { query: Sql; names: string[] } {
  const listed = odiPlaces(errors.columns.map(({ name }) => name)).data.flatMap((place) => errors.columns[place] ?? []);
  const kept = (ledger?.names ?? []).map((name, i) => ({ name, cell: cellAt(i) }));
  const isListed = new Set(listed.map(({ name }) => nameKey(name)));
  const names = [...listed, ...kept.filter(({ name }) => !isListed.has(nameKey(name)))].map(({ name }) => name);
  const select = (id: Sql, columns: typeof kept): Sql => {
    const cells = new Map(columns.map(({ name, cell }) => [nameKey(name), cell]));
    const all = names.map((name, i) => sql`${cells.get(nameKey(name)) ?? null}::VARCHAR AS ${sql.raw(`d${i}`)}`);
    return sql`SELECT ${sql.join([sql`${id} AS error_id`, ...all])}`;
  };
  const present = sql`${select(named(errors, 'ODI_PK'), listed)} FROM (${errors.query})`;
  if (!ledger) return { query: present, names };
  const earlier = sql`
    ${select(sql`error_id`, kept)} FROM (${ledger.query}) ANTI JOIN (${present}) USING (error_id)
    WHERE row_id IS NOT NULL QUALIFY row_number() OVER (PARTITION BY error_id ORDER BY listed_run DESC, k) = 1`;
  return { query: sql`${present} UNION ALL (${earlier})`, names };
}

/** The columns of data follow those of STATUS_NAME. An error that has ended has no row any more. */
export async function statusView(tables: RunTables, { among, remarks }: StatusChoice, job: Job): Promise<OutputTable> {
  const { statuses } = tables;
  const own = statuses.columns.map(({ name, cell }, i) => ({ name, cell: sql.raw(`s${i}`), from: cell }));
  const chosen = sql`
    SELECT k AS place, ${named(statuses, 'ODI_PK')} AS error_id, ${named(statuses, 'COLUMNS')} AS blamed,
      ${sql.join(own.map(({ cell, from }) => sql`${from} AS ${cell}`))}
    FROM (${statuses.query}) WHERE list_contains([${sql.join(among)}], ${named(statuses, 'STATUS')})`;
  const rows = among.every((status) => status === 'fixed' || status === 'closed') ? undefined : rowsOf(tables);
  const data = (rows?.names ?? []).map((name, i) => ({ name, cell: sql.raw(`d${i}`) }));
  const marks = data.map(
    ({ name }, i) =>
      sql`CASE WHEN contains(lower(', ' || blamed || ', '), lower(${`, ${name}, `})) THEN ${String(own.length + i)} END`,
  );
  const table = await job.table(sql`
    SELECT *, concat_ws(',', ${sql.join([...marks, null])}) AS marks
    FROM (${chosen}) LEFT JOIN (${commentsOf({ name: '', kind: 'target', remarks })}) USING (error_id)
    ${rows ? sql`LEFT JOIN (${rows.query}) USING (error_id)` : sql``} ORDER BY place`);
  const columns = own.map(({ name, cell }) => ({ name, cell: name === 'COMMENT' ? sql`comment` : cell }));
  return { query: sql`SELECT rowid AS k, * FROM ${table}`, columns: [...columns, ...data], marks: sql`marks` };
}
