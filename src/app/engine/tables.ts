import { sql } from '../../database/sql';
import type { Column } from '../../expression/column';
import { once } from '../../expression/inference/survey';
import type { Disk } from '../../files/disk';
import { unguarded, unguardedText } from '../../files/formulas';
import type { OutputTable } from '../../files/table';
import { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { cellAt } from '../../nodes/rows';
import { rowsBehind } from '../../run/inspection/account-rows';
import { nodeNamed, rowsLeaving } from '../../run/inspection/analyse';
import { Listing } from '../../run/inspection/browse';
import { originsOf } from '../../run/inspection/column-origins';
import { differences } from '../../run/inspection/differences';
import type { Job } from '../../run/jobs/job';
import { fromFile } from '../../run/ledger/format';
import { statusView } from '../../run/ledger/status-view';
import type { TableRow, TableView } from '../../run/results';
import { NO_TWINS, type Twins, twinsOf } from '../../run/inspection/twins';
import { PASSING } from '../../run/jobs/job-runner';
import type { TableRecord } from '../../workspace/records';
import { runOf } from '../../workspace/runs.browser';
import { flowIdOf } from '../../workspace/store';
import { ledgerFileOf, readTables, tableRecord, tablesOfTarget } from '../../workspace/tables.browser';
import { draftOf, filesOf, storedFile, jobRunner } from './host';
import type { StatusRef, TableRef } from './protocol';
import type { FlowRef } from './requests';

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
  const marks = await job.load(await storedFile((await ledgerFileOf(id, 'lines')) ?? '', 'that table'), 'own');
  const marked = await job.table(
    sql`FROM (${query}) JOIN (SELECT k, c0 AS marks FROM (${marks.rows})) USING (k) ORDER BY k`,
  );
  return { query: sql`FROM ${marked}`, columns, marks: sql`marks` };
}

export const storedTable = async (id: string, job: Job): Promise<OutputTable> =>
  held.get(job.host.disk)?.get(id) ?? readBack(id, job);

async function liveTable(ref: Extract<TableRef, { node: string }>, job: Job): Promise<OutputTable> {
  const { of, node, behind, finding } = ref;
  if (finding) return differences(finding, nodeNamed(of.flow, node), await draftOf(of, job));
  if (!behind) return rowsLeaving(of.flow, node, await filesOf(of), job);
  return rowsBehind(behind.part, nodeNamed(of.flow, node), await draftOf(of, job, behind.beforeLoad));
}

async function statusesOf({ statuses, errors, ...choice }: StatusRef, job: Job): Promise<OutputTable> {
  const kept = await ledgerFileOf(errors, 'errors');
  const ledger = kept === undefined ? undefined : await fromFile('errors', await storedFile(kept, 'that table'), job);
  const tables = { statuses: await storedTable(statuses, job), errors: await storedTable(errors, job), ledger };
  return statusView(tables, choice, job);
}

function tableOf(ref: TableRef, job: Job): Promise<OutputTable> {
  if ('stored' in ref) return storedTable(ref.stored, job);
  return 'statuses' in ref ? statusesOf(ref, job) : liveTable(ref, job);
}

export const isWhole = ({ sort, filters, search, focus }: TableView): boolean =>
  !sort && !filters?.length && !search && !focus;

/** The stored table's run, and the target that it is of. */
async function writerOf(id: string): Promise<{ of: FlowRef; target: FlowNode; record: TableRecord } | undefined> {
  const record = await tableRecord(id);
  const run = record && (await runOf(flowIdOf(id), record.session));
  const target = run && new Graph(run.flow).targets.find(({ name }) => name === record.node);
  return target && { of: { id: run.flowId, flow: run.flow }, target, record };
}

async function originsIn(ref: TableRef, table: OutputTable, job: Job): Promise<(Column | undefined)[]> {
  if ('node' in ref) return originsOf('rows', table, nodeNamed(ref.of.flow, ref.node), await draftOf(ref.of, job));
  const writer = await writerOf('stored' in ref ? ref.stored : ref.statuses);
  return writer ? originsOf(writer.record.role, table, writer.target, await draftOf(writer.of, job)) : [];
}

async function listingOf(ref: TableRef, view: TableView, job: Job): Promise<Listing> {
  const table = await tableOf(ref, job);
  const origins = once(() => originsIn(ref, table, job));
  return Listing.of(table, view, job, async (index) => (await origins())[index]);
}

export async function withListing<T>(
  ref: TableRef,
  view: TableView,
  work: (listing: Listing, job: Job) => Promise<T>,
): Promise<T> {
  const purpose = `${PASSING}${'stored' in ref ? `table ${ref.stored}` : 'node' in ref ? 'rows' : 'statuses'} ${isWhole(view) ? 'whole' : 'narrowed'}`;
  return (await jobRunner).job(purpose, {}, async (job) => work(await listingOf(ref, view, job), job));
}

export async function twins(errorsId: string, line: TableRow): Promise<Twins> {
  const writer = await writerOf(errorsId);
  if (!writer) return NO_TWINS;
  const { of, target } = writer;
  const loadedId = tablesOfTarget(await readTables(of.id), of.flow, target.name).target?.id;
  // The errors of one key mark the same columns, so each key keeps its own results.
  return (await jobRunner).job(`${PASSING}twins ${line.marks.join()}`, {}, async (job) => {
    const errors = await listingOf({ stored: errorsId }, {}, job);
    const loaded = loadedId === undefined ? undefined : await listingOf({ stored: loadedId }, {}, job);
    return twinsOf(line, { errors, loaded }, new Graph(of.flow), target, job);
  });
}
