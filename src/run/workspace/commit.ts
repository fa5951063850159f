import type { StoredFile } from '../../files/disk';
import { digestOf, sampleOf } from '../../files/signature';
import type { FileFormat } from '../../files/table';
import { writeTable } from '../../files/write';
import { idOf } from '../../nodes/stewardship';
import { errorTableName, keepsRows, statusTableName } from '../../nodes/target';
import type { Followed } from '../ledger/following';
import type { LedgerPart } from '../ledger/format';
import { nextLedger } from '../ledger/next';
import type { Outcome } from '../outcome';
import type { Output } from '../output';
import { archived } from './changes';
import { deliveriesAfter } from './deliveries';
import type { EarlierRuns } from './earlier';
import { FORMATS, ledgerPath, tablePath } from './layout';
import type { Contents, KeptTarget, WrittenFile } from './state';
import type { Change, Workspace } from './workspace';

export interface WrittenTable {
  output: Output;
  format: FileFormat;
  file: StoredFile;
}

/** What a run's tables and ledgers make of the workspace. */
export interface Prepared extends Pick<Contents, 'files' | 'targets'> {
  changes: Change[];
  archives: Change[];
}

async function recordOf({ output, format, file }: WrittenTable, flowId: string, session: number): Promise<WrittenFile> {
  const { name, role, node, rows } = output;
  const sign = role === 'target' ? sampleOf : role === 'errors' && format !== 'csv' ? digestOf : undefined;
  return {
    flowId,
    session,
    table: format === 'csv' ? { name, role, node, rows } : undefined,
    signature: await sign?.(file),
  };
}

/** The changes to one target's ledger, and what is known of the target after them. */
async function ledgerOf(
  listed: Followed,
  ledger: number,
  isLoaded: boolean,
  { evaluation }: Outcome,
  earlier: EarlierRuns,
): Promise<{ changes: Change[]; kept: KeptTarget }> {
  const [{ target, findings }, { job }] = [listed, evaluation];
  const before = earlier.kept(target);
  const { parts, undatedRun } = await nextLedger(listed, isLoaded, evaluation);
  // It has the cells that E$ has, so it is no more open to others.
  const like = tablePath(errorTableName(before?.listedAs ?? target.name));
  const changes: Change[] = [];
  for (const [part, table] of Object.entries(parts)) {
    const path = ledgerPath(ledger, part as LedgerPart);
    changes.push(
      table
        ? { path, like, content: await writeTable(table, path, { format: 'csv' }, job.host) }
        : { path, remove: true },
    );
  }
  const known = { flowId: earlier.flowId, id: idOf(target), ledger, listedAs: target.name, undatedRun };
  if (!isLoaded) return { changes, kept: { loadedIn: 0, deliveries: [], ...before, ...known } };
  const deliveries = await deliveriesAfter(target, findings.session, earlier, evaluation);
  return {
    changes,
    kept: {
      ...known,
      loadedAs: target.name,
      loadedIn: findings.session,
      recycles: target.recycleErrors,
      deliveries,
      delivery: listed.delivery,
      ...(target.connection && { table: earlier.tableOf?.(target)?.place, wasReplaced: !keepsRows(target) }),
    },
  };
}

/** Writes the ledgers, and works out which files give way to the run's. */
export async function prepare(
  outcome: Outcome,
  written: readonly WrittenTable[],
  earlier: EarlierRuns,
  workspace: Workspace,
): Promise<Prepared> {
  const { contents, flowId } = earlier;
  const { session, status } = outcome.summary;
  const isLoaded = status !== 'error';
  const [files, changes] = [new Map(Object.entries(contents.files)), new Map<string, Change>()];
  const [errorPaths, targets]: [string[], KeptTarget[]] = [[], []];
  const formerPaths = new Map<string, string>();
  let lastLedger = contents.targets.reduce((most, { ledger }) => Math.max(most, ledger), 0);
  for (const listed of outcome.followed) {
    const { target } = listed;
    const before = earlier.kept(target);
    const ledger = await ledgerOf(listed, before?.ledger ?? ++lastLedger, isLoaded, outcome, earlier);
    targets.push(ledger.kept);
    for (const change of ledger.changes) changes.set(change.path, change);
    // An error table in another format would be out of date, and its edits would be read again.
    const gone = earlier.errorPaths(target).filter((path) => files.has(path) || target.recycleErrors);
    errorPaths.push(...gone);
    for (const format of FORMATS) {
      const [path, former] = [tablePath(target.name, format), tablePath(before?.loadedAs ?? target.name, format)];
      formerPaths.set(path, former);
      formerPaths.set(errorTableName(path), tablePath(errorTableName(before?.listedAs ?? target.name), format));
      if (isLoaded && former !== path && files.has(former)) gone.push(former);
      const status = tablePath(statusTableName(before?.listedAs ?? target.name), format);
      if (files.has(status)) gone.push(status);
      // It quotes what E$ does, so it is no more open to others.
      formerPaths.set(
        statusTableName(path),
        files.has(status) ? status : (formerPaths.get(errorTableName(path)) as string),
      );
    }
    for (const path of gone) changes.set(path, { path, remove: true });
  }
  for (const path of changes.keys()) files.delete(path);

  for (const table of written) {
    const { output, format, file } = table;
    const path = tablePath(output.name, format);
    const like = formerPaths.get(path);
    changes.set(path, { path, content: file, like });
    files.set(path, await recordOf(table, flowId, session));
    if (output.role !== 'errors') continue;
    errorPaths.push(path);
    const copy = ledgerPath(targets.find(({ listedAs }) => listedAs === output.node)?.ledger ?? 0, 'written');
    if (format === 'csv') changes.set(copy, { path: copy, content: file, like });
  }

  const replaced = outcome.followed.map(({ target }) => earlier.kept(target));
  const isDisplaced = ({ loadedAs }: KeptTarget): boolean =>
    isLoaded && targets.some((now) => now.loadedAs === loadedAs);
  const others = contents.targets.filter((one) => !replaced.includes(one) && !isDisplaced(one));
  return {
    changes: [...changes.values()],
    archives: await archived(errorPaths, contents, workspace),
    files: Object.fromEntries(files),
    targets: [...others, ...targets],
  };
}
