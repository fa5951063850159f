import { sql } from '../../database/sql';
import { blobOf } from '../../files/disk.browser';
import { previewFile } from '../../files/read';
import type { ReadOptions } from '../../files/table';
import { writeTable } from '../../files/write';
import type { Flow } from '../../flow/flow';
import { nodeNamed } from '../../run/analyse';
import type { Evaluation } from '../../run/evaluation';
import type { Job } from '../../run/job';
import { type Failures, failuresOf, type Forecast, forecast, pendingCells } from '../../run/mending/failures';
import { MOST_TIED_CELLS } from '../../run/mending/limits';
import * as listing from '../../run/mending/listing';
import * as owners from '../../run/mending/owner-files';
import { loadToRedo } from '../../run/workspace/redo';
import { readReturned, type Returned } from '../../run/mending/returned';
import { withStaticErrors } from '../../run/mending/static-failures';
import { assertFew, type CellEdit, type Tied, tieToRows } from '../../run/mending/tie';
import { type NewValue, type Trial, tryValue } from '../../run/mending/trial';
import { PASSING } from '../../run/workbench';
import { repeatedDelivery } from '../../run/workspace/deliveries';
import type { LastLoad } from '../../run/workspace/last-load';
import { disk, draftOf, earlierRunsOf, explainFullDisk, workbench, workspaceOf } from './host';
import type { FlowRef } from './protocol';

/** A target in a flow. Its errors are those of `checked`, where that is given: the flow before the latest fixes. */
export interface MendRef extends FlowRef {
  target: string;
  checked?: Flow;
}

type Rows = listing.Scope & listing.Choice;

/** A file that was sent to an owner, and how to read it. */
export interface OwnerFile extends Partial<owners.Origin> {
  file: File;
  read: ReadOptions;
}

/** None of these calls changes a target or the flow. */
export interface MendingApi {
  errorOverview(of: MendRef): Promise<listing.Overview>;
  errorValues(of: MendRef, scope: listing.Scope, limit: number): Promise<listing.Groups>;
  errorRows(of: MendRef, scope: listing.Scope, limit: number): ReturnType<typeof listing.failingRows>;
  /** A later call cancels an earlier one. */
  tryFix(of: MendRef, rows: Rows, value: NewValue): Promise<Trial>;
  /** The changes that give those rows, and no other, the value. */
  tieFix(of: MendRef, rows: Rows, value: NewValue): Promise<Tied>;
  tieEdits(of: MendRef, edits: CellEdit[]): Promise<Tied>;
  forecastFixes(of: MendRef): Promise<Forecast>;
  loadToRedo(of: FlowRef): Promise<LastLoad | undefined>;
  errorOwners(of: MendRef, column: string): Promise<owners.Owner[]>;
  /** A zip file with a workbook for each owner. */
  ownerFiles(of: MendRef, column: string): Promise<Blob>;
  /** Nothing for a file that is not an owner's. It does not wait for the database. */
  recognise(file: File): Promise<OwnerFile | undefined>;
  readOwnerFile(of: MendRef, file: OwnerFile): Promise<Returned>;
}

type Superseding = <T>(purpose: string, options: object, work: (job: Job) => Promise<T>) => Promise<T>;

const alongside: Superseding = async (purpose, options, work) => (await workbench).job(purpose, options, work);

/** These jobs share one purpose, so that the database holds one checked version of the rows and no more. */
function withFailures<T>(
  { id, flow, target, checked = flow }: MendRef,
  work: (failures: Failures, now: Evaluation) => Promise<T>,
  start = alongside,
): Promise<T> {
  return start(`${PASSING}mend`, {}, async (job) => {
    // Rows that this very file has appended are not its errors.
    const of = { id, flow };
    const repeated = await repeatedDelivery(nodeNamed(flow, target), await earlierRunsOf(of), await draftOf(of, job));
    const evaluate = (version: Flow): Promise<Evaluation> =>
      draftOf({ id, flow: version }, job, repeated !== undefined);
    return work(await failuresOf(target, await evaluate(checked)), await evaluate(flow));
  });
}

async function zipForOwners(failures: Failures, column: string, flowId: string): Promise<Blob> {
  const { host } = failures.evaluation.job;
  const values = (await owners.ownersOf(failures, column)).map(({ value }) => value);
  const { BlobReader, BlobWriter, ZipWriter } = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  const zip = new ZipWriter(new BlobWriter('application/zip'), { useWebWorkers: false, level: 0 });
  for (const [i, name] of owners.ownerFileNames(values).entries()) {
    const table = await owners.ownerTable(failures, column, values[i] ?? '', flowId);
    const file = await writeTable(table, owners.OWNER_SHEET, { format: 'xlsx' }, host).catch(explainFullDisk);
    await zip.add(name, new BlobReader(blobOf(file))).finally(() => host.disk.remove(file));
  }
  return zip.close();
}

async function recognise(file: File): Promise<OwnerFile | undefined> {
  const host = { disk: await disk };
  const stored = host.disk.open(file, file.name, crypto.randomUUID());
  let { layout, headers } = await previewFile(stored, {}, host);
  const sheet = layout.sheets?.find((name) => name === owners.OWNER_SHEET);
  if (sheet && sheet !== layout.sheet) ({ layout, headers } = await previewFile(stored, { sheet }, host));
  const origin = owners.originIn(headers) ?? (sheet ? {} : undefined);
  return origin && { ...origin, file, read: { sheet: layout.sheet } };
}

export const mendingApi = (superseding: Superseding): MendingApi => ({
  errorOverview: (of) => withFailures(of, async (failures) => listing.overview(failures)),
  errorValues: (of, scope, limit) =>
    withFailures(of, async (failures, now) =>
      listing.valueGroups(failures, await pendingCells(failures, now), scope, limit),
    ),
  errorRows: (of, scope, limit) =>
    withFailures(of, async (failures, now) =>
      listing.failingRows(failures, await pendingCells(failures, now), scope, limit),
    ),
  tryFix: (of, rows, value) =>
    withFailures(
      of,
      async (failures, now) => {
        const pending = await pendingCells(failures, now);
        return tryValue(failures, pending, listing.chosenRows(failures, pending, rows, rows), value);
      },
      superseding,
    ),
  tieFix: (of, rows, { rule: at, column, to }) =>
    withFailures(of, async (failures, now) => {
      const chosen = listing.chosenRows(failures, await pendingCells(failures, now), rows, rows);
      const found = await now.job.db.rows<{ n: number }>(
        sql`SELECT n::DOUBLE AS n FROM (${chosen}) LIMIT ${MOST_TIED_CELLS + 1}`,
      );
      assertFew(found.length, 'Choose "Always replace this value", or narrow the rows with a search.');
      const edits = found.map(({ n }) => ({ at, n, column, to }));
      return tieToRows(of.target, edits, now);
    }),
  tieEdits: (of, edits) => withFailures(of, (_, now) => tieToRows(of.target, edits, now)),
  forecastFixes: (of) => withFailures(of, forecast),
  loadToRedo: (of) =>
    alongside(`${PASSING}redo`, {}, async (job) => loadToRedo(workspaceOf(of.id), of.id, await draftOf(of, job))),
  errorOwners: (of, column) =>
    withFailures(of, async (failures) => owners.ownersOf(await withStaticErrors(failures), column)),
  ownerFiles: (of, column) =>
    withFailures(of, async (failures) => zipForOwners(await withStaticErrors(failures), column, of.id)),
  recognise,
  readOwnerFile: (of, { file, read }) =>
    withFailures(of, async (failures, { job }) => {
      const stored = (await disk).open(file, file.name, crypto.randomUUID());
      return readReturned(await job.load(stored, read), await withStaticErrors(failures));
    }),
});
