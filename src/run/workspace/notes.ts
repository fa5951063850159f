import { sql } from '../../database/sql';
import { counted } from '../../errors/wording';
import { hintsOn } from '../../files/findings';
import { keepsRows } from '../../nodes/target';
import type { Evaluation } from '../evaluation/evaluation';
import type { Target } from '../evaluation/evaluator';
import { fromFile, IS_REJECTION } from '../ledger/format';
import type { Outcome } from '../outcome';
import type { EarlierRuns } from './earlier';
import { FORMATS, tablePath } from './layout';
import type { Contents } from './state';

type After = Pick<Contents, 'files' | 'targets'>;

async function editNotes(target: Target, earlier: EarlierRuns, evaluation: Evaluation): Promise<string[]> {
  const { account } = (await evaluation.load(target)).stage;
  const [csv = '', ...others] = earlier.errorPaths(target);
  const changed = await earlier.changedErrors(target);
  if (!target.recycleErrors)
    return changed
      .filter(({ file, written }) => written && earlier.contents.files[file.name])
      .map(
        ({ file }) =>
          `The edits in ${file.name} were not used, since ${target.name} does not recycle errors. The file is in history.`,
      );
  if (changed[0] && !changed[0].written)
    return others
      .filter((other) => earlier.contents.files[other])
      .map(
        (path) =>
          `Edits in ${path} cannot be told from what an earlier Sluice wrote, so only ${csv} was read. The file is in history.`,
      );
  if (account.recycled === 0 || (await earlier.workspace.open(csv))) return [];
  return [
    `${csv} was gone, so its ${counted(account.recycled, 'row')} came back from the ledger. To drop rows, delete them in the file.`,
  ];
}

/** The first load without recycling has an error table without the rows that waited. */
async function waitingNotes(
  target: Target,
  earlier: EarlierRuns,
  after: After,
  evaluation: Evaluation,
): Promise<string[]> {
  const { errors } = await evaluation.ledger(target);
  if (!errors || target.recycleErrors || !earlier.kept(target)?.recycles) return [];
  const { job } = evaluation;
  // A load that replaces has no backlog.
  const backlog = await evaluation.entries.backlog(target);
  const count = await job.count(
    backlog
      ? sql`FROM ${backlog.open} WHERE is_waiting`
      : sql`SELECT DISTINCT row_id FROM (${(await fromFile('errors', errors, job)).query}) WHERE ${IS_REJECTION}`,
  );
  if (count === 0) return [];
  const kept = after.targets.find(({ listedAs }) => listedAs === target.name);
  const rows = counted(count, 'waiting row');
  return [
    kept?.undatedRun === kept?.loadedIn
      ? `${target.name} has dropped ${rows}, since it no longer recycles or adds to its rows by a key. To keep what waited, undo this load.`
      : `${target.name} has ${rows} outside its error table, until it recycles again.`,
  ];
}

async function startNotes(target: Target, earlier: EarlierRuns): Promise<string[]> {
  if (!keepsRows(target) || target.connection || (await earlier.loaded(target))) return [];
  const { loadedAs } = earlier.kept(target) ?? {};
  if (loadedAs) return [`${tablePath(loadedAs)} was gone, so ${target.name} has started afresh.`];
  const lost = earlier.contents.targets.find(
    (one) =>
      one.flowId === earlier.flowId && one.loadedAs && !earlier.targets.some((other) => earlier.kept(other) === one),
  );
  return lost
    ? [
        `${target.name} has started with no earlier rows. If it is ${lost.loadedAs} under a new name, undo this load, and give it "id": "${lost.id}".`,
      ]
    : [];
}

function staleNotes({ name }: Target, { files }: After, session: number): string[] {
  return FORMATS.flatMap((format) => {
    const written = files[tablePath(name, format)]?.session ?? session;
    return written < session
      ? `${tablePath(name, format)} is still that of run ${written}. To renew it, add --format ${format}.`
      : [];
  });
}

/** What a person might not expect of a run: what a file may have meant, and what became of edits and earlier rows. */
export async function notesOn(
  { followed, summary, evaluation }: Outcome,
  earlier: EarlierRuns,
  after: After,
): Promise<string[]> {
  const notes: string[] = [];
  for (const [source, facts] of await evaluation.sourceFacts())
    for (const { cause, action, read } of hintsOn(facts))
      notes.push(
        `${source}: ${cause} To ${action.toLowerCase()}, set ${JSON.stringify(read).slice(1, -1)} in its "read".`,
      );
  for (const { target } of followed) {
    const { stage, twins } = await evaluation.load(target);
    notes.push(...(stage.recycling?.backlog.notes ?? []), ...(await editNotes(target, earlier, evaluation)));
    if (summary.status === 'error') continue;
    notes.push(
      ...(await waitingNotes(target, earlier, after, evaluation)),
      ...(await startNotes(target, earlier)),
      ...staleNotes(target, after, summary.session),
    );
    if (twins)
      notes.push(
        `${target.name} had ${counted(twins, 'row')} with the same key as another, and each of those got the delivered values. Remove the extra rows, or undo this load.`,
      );
  }
  return notes;
}
