import { counted } from '../../errors/wording';
import { keepsRows } from '../../nodes/target';
import type { Outcome } from '../outcome';
import type { EarlierRuns } from './earlier';
import { tablePath } from './layout';

/** What a person might not expect of a run: what became of their edits, and of a target's earlier rows. */
export async function notesOn({ listed, summary, evaluation }: Outcome, earlier: EarlierRuns): Promise<string[]> {
  const notes: string[] = [];
  const lost = earlier.contents.targets.filter(
    (one) =>
      one.flowId === earlier.flowId && one.loadedAs && !earlier.targets.some((target) => earlier.kept(target) === one),
  );
  for (const { target } of listed) {
    const { recycling, account } = (await evaluation.load(target)).stage;
    const kept = earlier.kept(target);
    const [csv = '', ...others] = earlier.errorPaths(target);
    const changed = await earlier.changedErrors(target);
    notes.push(...(recycling?.backlog.notes ?? []));
    if (!target.recycleErrors)
      for (const { file } of changed.filter(({ file, written }) => written && earlier.contents.files[file.name]))
        notes.push(
          `The edits in ${file.name} were not used, since ${target.name} does not recycle errors. The file is in history.`,
        );
    else if (changed[0] && !changed[0].written)
      for (const path of others.filter((other) => earlier.contents.files[other]))
        notes.push(
          `Edits in ${path} cannot be told from what an earlier Sluice wrote, so only ${csv} was read. The file is in history.`,
        );
    else if (account.recycled > 0 && !(await earlier.workspace.open(csv)))
      notes.push(
        `${csv} was gone, so its ${counted(account.recycled, 'row')} came back from the ledger. To drop rows, delete them in the file.`,
      );
    if (!keepsRows(target) || summary.status === 'error' || (await earlier.loaded(target))) continue;
    if (kept?.loadedAs) notes.push(`${tablePath(kept.loadedAs)} was gone, so ${target.name} has started afresh.`);
    else if (lost[0])
      notes.push(
        `${target.name} has started with no earlier rows. If it is ${lost[0].loadedAs} under a new name, undo this load, and give it "id": "${lost[0].id}".`,
      );
  }
  return notes;
}
