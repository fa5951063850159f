import { sql } from '../../database/sql';
import type { Disk } from '../../files/disk';
import { unguarded, unguardedText } from '../../files/formulas';
import type { OutputTable } from '../../files/table';
import { cellAt } from '../../nodes/rows';
import { rowsBehind } from '../../run/account-rows';
import { nodeNamed, rowsLeaving } from '../../run/analyse';
import { Listing } from '../../run/browse';
import type { Job } from '../../run/job';
import type { TableView } from '../../run/results';
import { PASSING } from '../../run/workbench';
import { marksIdOf, tableRecord } from '../../workspace/tables.browser';
import { draftOf, filesOf, storedFile, workbench } from './host';
import type { TableRef } from './protocol';

/** By the disk of the database that has them, since one that dies takes them along. */
const held = new WeakMap<Disk, Map<string, OutputTable>>();

/** The last run's tables are still in the database, and need not be read back. */
export function holdTables(tables: [id: string, table: OutputTable][], job: Job): void {
  held.set(job.host.disk, new Map(tables));
}

async function readBack(id: string, job: Job): Promise<OutputTable> {
  const file = await storedFile(id, 'that table');
  const role = (await tableRecord(id))?.role;
  const { rows: query, facts } = await job.load(file, 'own');
  const columns = facts.headers.map((name, i) =>
    role === 'target' ? { name, cell: cellAt(i) } : { name: unguardedText(name), cell: unguarded(cellAt(i)) },
  );
  if (role !== 'errors') return { query, columns };
  const marks = await job.load(await storedFile((await marksIdOf(id)) ?? '', 'that table'), 'own');
  const marked = await job.table(
    sql`FROM (${query}) JOIN (SELECT k, c0 AS marks FROM (${marks.rows})) USING (k) ORDER BY k`,
  );
  return { query: sql`FROM ${marked}`, columns, marks: sql`marks` };
}

export const storedTable = async (id: string, job: Job): Promise<OutputTable> =>
  held.get(job.host.disk)?.get(id) ?? readBack(id, job);

async function liveTable({ of, node, behind }: Extract<TableRef, { node: string }>, job: Job): Promise<OutputTable> {
  if (!behind) return rowsLeaving(of.flow, node, await filesOf(of), job);
  return rowsBehind(behind.part, nodeNamed(of.flow, node), await draftOf(of, job, behind.beforeLoad));
}

export const isWhole = ({ sort, filters, search, focus }: TableView): boolean =>
  !sort && !filters?.length && !search && !focus;

export async function withListing<T>(
  ref: TableRef,
  view: TableView,
  work: (listing: Listing, job: Job) => Promise<T>,
): Promise<T> {
  const bench = await workbench;
  const purpose = 'stored' in ref ? `table ${ref.stored}` : 'rows';
  return bench.job(`${PASSING}${purpose} ${isWhole(view) ? 'whole' : 'narrowed'}`, {}, async (job) => {
    const table = 'stored' in ref ? await storedTable(ref.stored, job) : await liveTable(ref, job);
    return work(await Listing.of(table, view, job), job);
  });
}
