import { sql } from '../../database/sql';
import type { ReadOptions } from '../../files/table';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { nodeNamed } from '../../run/inspection/analyse';
import type { Evaluation } from '../../run/evaluation/evaluation';
import type { Job } from '../../run/jobs/job';
import { type Failures, failuresOf, type FixForecast, forecast, pendingCells } from '../../run/fixing/failures';
import { MOST_TIED_CELLS } from '../../run/fixing/limits';
import * as listing from '../../run/fixing/listing';
import { type OwnerSheet, ownerSheetsIn } from '../../run/fixing/owner-files';
import * as owners from '../../run/fixing/owners';
import { type Proposals, proposalsFor, stillOpen } from '../../run/fixing/proposals';
import { type SpellingGroups, spellingGroups } from '../../run/fixing/spelling-groups';
import { loadToRedo } from '../../run/workspace/redo';
import { readReturned, type Returned } from '../../run/fixing/returned';
import { withHistory } from '../../run/fixing/history';
import { assertFew, type CellEdit, type Tied, tieToRows } from '../../run/fixing/tie';
import { type NewValue, type FixEffect, tryValue } from '../../run/fixing/trial';
import { PASSING } from '../../run/jobs/job-runner';
import { repeatedDelivery } from '../../run/workspace/deliveries';
import type { LastLoad } from '../../run/workspace/last-load';
import { disk, draftOf, earlierRunsOf, explainFullDisk, jobRunner, workspaceOf } from './host';
import type { FlowRef } from './requests';

/** A target in a flow. Its errors are those of `checked`, where that is given: the flow before the latest fixes. */
export interface MendRef extends FlowRef {
  target: string;
  checked?: Flow;
}

/** Calls that give the same `now` share their work, since the errors' dates are part of it. */
type DatedRef = FlowRef & { now?: Date };

type Rows = listing.ErrorFilter & listing.RowSelection;

export interface OwnerFile {
  file: File;
  sheets: OwnerSheet[];
}

/** None of these calls changes a target or the flow. */
export interface FixingApi {
  errorOverview(of: MendRef): Promise<listing.Overview>;
  errorValues(of: MendRef, scope: listing.ErrorFilter, limit: number): Promise<listing.ValueGroups>;
  errorRows(of: MendRef, scope: listing.ErrorFilter, limit: number): ReturnType<typeof listing.failingRows>;
  errorProposals(of: MendRef, rule?: string): Promise<Proposals>;
  /** Those of them whose cells have not been corrected since. */
  openProposals(of: MendRef, found: Proposals): Promise<Proposals>;
  spellingGroups(of: MendRef, column: string): Promise<SpellingGroups>;
  /** A later call cancels an earlier one. */
  tryFix(of: MendRef, rows: Rows, value: NewValue): Promise<FixEffect>;
  /** The changes that give those rows, and no other, the value. */
  tieFix(of: MendRef, rows: Rows, value: NewValue): Promise<Tied>;
  tieEdits(of: MendRef, edits: CellEdit[]): Promise<Tied>;
  forecastFixes(of: MendRef): Promise<FixForecast>;
  loadToRedo(of: FlowRef): Promise<LastLoad | undefined>;
  errorOwners(of: DatedRef, split: owners.Split): Promise<owners.Owner[]>;
  /** A zip file with a workbook for each owner. */
  ownerFiles(of: DatedRef, split: owners.Split): Promise<Blob>;
  /** Nothing for a file that is not an owner's. It does not wait for the database. */
  recognise(file: File): Promise<OwnerFile | undefined>;
  /** For each of `sheets`, which name their targets as the flow does now. */
  readOwnerFile(of: FlowRef, file: File, sheets: { target: string; read: ReadOptions }[]): Promise<Returned[]>;
}

type Superseding = <T>(purpose: string, options: object, work: (job: Job) => Promise<T>) => Promise<T>;

const alongside: Superseding = async (purpose, options, work) => (await jobRunner).job(purpose, options, work);

/** Rows that this very file has appended are not its errors. */
async function evaluatorFor(of: FlowRef, target: string, job: Job): Promise<(flow: Flow) => Promise<Evaluation>> {
  const repeated = await repeatedDelivery(nodeNamed(of.flow, target), await earlierRunsOf(of), await draftOf(of, job));
  return (flow) => draftOf({ id: of.id, flow }, job, repeated !== undefined);
}

/** These jobs share one purpose, so that the database holds one checked version of the rows and no more. */
function withFailures<T>(
  { id, flow, target, checked = flow }: MendRef,
  work: (failures: Failures, now: Evaluation) => Promise<T>,
  start = alongside,
): Promise<T> {
  return start(`${PASSING}mend`, {}, async (job) => {
    const evaluate = await evaluatorFor({ id, flow }, target, job);
    return work(await failuresOf(target, await evaluate(checked)), await evaluate(flow));
  });
}

/** The open errors of these targets, or of all. */
function withOpenErrors<T>(
  of: DatedRef,
  work: (all: Failures[], job: Job) => Promise<T>,
  targets = new Graph(of.flow).targets.map(({ name }) => name),
): Promise<T> {
  return alongside(`${PASSING}mend`, { now: of.now }, async (job) => {
    const all: Failures[] = [];
    for (const target of targets) {
      const evaluation = await (await evaluatorFor(of, target, job))(of.flow);
      const ledger = await (await draftOf(of, job)).ledger(nodeNamed(of.flow, target));
      all.push(await withHistory(await failuresOf(target, evaluation), ledger));
    }
    return work(all, job);
  });
}

async function zipForOwners(all: Failures[], split: owners.Split, flowId: string, job: Job): Promise<Blob> {
  const { ownerWorkbooks } = await import('../../run/fixing/owner-workbooks');
  const { BlobWriter, Uint8ArrayReader, ZipWriter } = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  const zip = new ZipWriter(new BlobWriter('application/zip'), { useWebWorkers: false, level: 0 });
  for await (const { name, file } of ownerWorkbooks(all, split, flowId, job))
    await zip.add(name, new Uint8ArrayReader(await file.read(0, file.size)));
  return zip.close();
}

async function recognise(file: File): Promise<OwnerFile | undefined> {
  const host = { disk: await disk };
  const sheets = await ownerSheetsIn(host.disk.open(file, file.name, crypto.randomUUID()), host);
  return sheets.length > 0 ? { file, sheets } : undefined;
}

export const fixingApi = (superseding: Superseding): FixingApi => ({
  errorOverview: (of) => withFailures(of, async (failures) => listing.overview(failures)),
  errorValues: (of, scope, limit) =>
    withFailures(of, async (failures, now) =>
      listing.valueGroups(failures, await pendingCells(failures, now), scope, limit),
    ),
  errorRows: (of, scope, limit) =>
    withFailures(of, async (failures, now) =>
      listing.failingRows(failures, await pendingCells(failures, now), scope, limit),
    ),
  errorProposals: (of, rule) => withFailures(of, (failures) => proposalsFor(failures, rule)),
  openProposals: (of, found) =>
    withFailures(of, async (failures, now) => stillOpen(found, failures, await pendingCells(failures, now))),
  spellingGroups: (of, column) => withFailures(of, (_, now) => spellingGroups(of.target, column, now)),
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
  errorOwners: (of, split) => withOpenErrors(of, (all, job) => owners.ownersOf(all, split, job)),
  ownerFiles: (of, split) =>
    withOpenErrors(of, (all, job) => zipForOwners(all, split, of.id, job).catch(explainFullDisk)),
  recognise,
  readOwnerFile: (of, file, sheets) =>
    withOpenErrors(
      of,
      async (all, job) => {
        const [stored, returned] = [(await disk).open(file, file.name, crypto.randomUUID()), [] as Returned[]];
        for (const [i, failures] of all.entries())
          returned.push(await readReturned(await job.load(stored, sheets[i]?.read ?? {}), failures));
        return returned;
      },
      sheets.map(({ target }) => target),
    ),
});
