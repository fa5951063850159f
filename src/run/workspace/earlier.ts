import { locate, SluiceError, unlessRefused } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import type { StoredFile } from '../../files/disk';
import { digestOf, isSameFile, sampleOf } from '../../files/signature';
import type { Flow } from '../../flow/flow';
import { hasRole } from '../../nodes/registry';
import { errorTableName, keepsRows, type TargetNode } from '../../nodes/target';
import type { RunFiles } from '../evaluation/run-files';
import type { Job } from '../jobs/job';
import type { ChangedErrors, StoredLedger } from '../ledger/format';
import { FORMATS, ledgerPath, tablePath, undoPath } from './layout';
import { repeatedFiles } from './signatures';
import { type Contents, type Delivery, type KeptTarget, keptTarget, type State } from './state';
import type { Workspace } from './workspace';

/** What earlier runs left for a flow's targets, whatever those were called then. */
export class EarlierRuns {
  readonly targets: TargetNode[];

  constructor(
    readonly workspace: Pick<Workspace, 'open'>,
    readonly contents: Contents,
    readonly flowId: string,
    flow: Flow,
    /** How a run found the targets that are tables of databases. */
    readonly tableOf?: (target: TargetNode) => { place: string; hadRows: boolean } | undefined,
  ) {
    this.targets = flow.nodes.filter((node) => hasRole(node, 'target'));
  }

  /** As they were before the last load, for as long as that can be undone. */
  static beforeLoad(workspace: Pick<Workspace, 'open'>, state: State, flowId: string, flow: Flow): EarlierRuns {
    const { before = state, paths = [] } = state.undo ?? {};
    const open = (path: string): Promise<StoredFile | undefined> =>
      workspace.open(paths.includes(path) ? undoPath(path) : path);
    return new EarlierRuns({ open }, before, flowId, flow);
  }

  kept(target: TargetNode): KeptTarget | undefined {
    return keptTarget(this.contents, this.flowId, target, this.targets);
  }

  /** Where its rows are. Nothing where a file of its name has those of another of the flow's targets. */
  rowsPath(target: TargetNode): string | undefined {
    const name = this.kept(target)?.loadedAs;
    if (name !== undefined) return tablePath(name);
    return this.targets.some((other) => this.kept(other)?.loadedAs === target.name)
      ? undefined
      : tablePath(target.name);
  }

  async loaded(target: TargetNode): Promise<StoredFile | undefined> {
    const path = this.rowsPath(target);
    return path === undefined ? undefined : locate({ node: target.name }, () => this.workspace.open(path));
  }

  /** Where its last error table is, in each format. */
  errorPaths(target: TargetNode): string[] {
    const kept = this.kept(target);
    return kept ? FORMATS.map((format) => tablePath(errorTableName(kept.listedAs), format)) : [];
  }

  /** Whether a file is as Sluice wrote it, as far as its signature tells. */
  async isAsWritten(path: string, file: StoredFile, sign = sampleOf): Promise<boolean> {
    const written = this.contents.files[path];
    return written !== undefined && (written.signature === undefined || written.signature === (await sign(file)));
  }

  /** Those of its error tables that a person has changed or saved, and a CSV that the ledger does not know yet. */
  async changedErrors(target: TargetNode): Promise<ChangedErrors[]> {
    const { ledger = 0, loadedIn = 0 } = this.kept(target) ?? {};
    const [csv = '', ...others] = this.errorPaths(target);
    if (!csv) return [];
    const [file, lines, errors] = await this.#parts(ledger, 'written', 'lines', 'errors');
    const written = file && lines && (errors || loadedIn === 0) ? { file, lines } : undefined;
    const session = this.contents.files[csv]?.session ?? 0;
    const changed: ChangedErrors[] = [];
    for (const path of written ? [csv, ...others] : [csv]) {
      const found = await this.workspace.open(path).catch(unlessRefused);
      if (!found) continue;
      const isSame =
        path === csv
          ? written && (await isSameFile(found, written.file))
          : await this.isAsWritten(path, found, digestOf);
      if (!isSame) changed.push({ file: found, session, written });
    }
    return changed;
  }

  #parts(ledger: number, ...parts: Parameters<typeof ledgerPath>[1][]): Promise<(StoredFile | undefined)[]> {
    return Promise.all(parts.map((part) => this.workspace.open(ledgerPath(ledger, part)).catch(unlessRefused)));
  }

  async #ledger(target: TargetNode): Promise<StoredLedger> {
    const { ledger = 0, loadedIn = 0, undatedRun = 0, delivery } = this.kept(target) ?? {};
    const [errors, edits, keys] = await this.#parts(ledger, 'errors', 'edits', 'keys');
    const changed = async (): Promise<ChangedErrors | undefined> => {
      const all = await this.changedErrors(target);
      if (all.length <= 1) return all[0];
      const cause = `Both ${listed(all.map(({ file }) => file.name))} were edited, so it is unclear which to go by.`;
      throw new SluiceError({ cause, remedy: 'Put all the edits into one, and move the other away.' });
    };
    return { errors, edits, keys, loadedIn, undatedRun, delivery, changed };
  }

  /** A target that a person has moved away, or a table that was emptied, starts afresh. */
  async deliveries(target: TargetNode): Promise<Delivery[]> {
    if (!keepsRows(target)) return [];
    const isThere = target.connection ? this.tableOf?.(target)?.hadRows !== false : await this.loaded(target);
    return isThere ? (this.kept(target)?.deliveries ?? []) : [];
  }

  files({ source, names, tables }: Pick<RunFiles, 'source' | 'names' | 'tables'>, appendAgain = false): RunFiles {
    const appended: RunFiles['appended'] = async (target, loads, node, files, job) => {
      const counts = ({ session }: Delivery): boolean =>
        loads === 'all loads' || session !== this.kept(target)?.loadedIn;
      return appendAgain ? [] : repeatedFiles((await this.deliveries(target)).filter(counts), node, files, source, job);
    };
    const holdsRows = async (target: TargetNode, job: Job): Promise<boolean> => {
      if (target.connection) return this.tableOf?.(target)?.hadRows ?? false;
      const file = await this.loaded(target).catch(unlessRefused);
      return file !== undefined && ((await job.load(file, 'own').catch(unlessRefused))?.facts.read ?? 0) > 0;
    };
    return {
      source,
      names,
      tables,
      appended,
      holdsRows,
      loaded: (target) => this.loaded(target),
      ledger: (target) => this.#ledger(target),
    };
  }
}
