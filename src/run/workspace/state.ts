import { SluiceError } from '../../errors/sluice-error';
import { idOf } from '../../nodes/stewardship';
import { type TargetNode } from '../../nodes/target';
import type { KnownDelivery } from '../ledger/format';
import type { OutputInfo, Summary } from '../results';
import { STATE } from './layout';
import type { Workspace } from './workspace';

export const STATE_VERSION = 1;

/** A file at the top of the workspace that Sluice wrote. */
export interface WrittenFile {
  /** The flow's id in the browser, and its name in a folder. */
  flowId: string;
  session: number;
  /** For a table's CSV. */
  table?: OutputInfo;
  /** Tells whether a person has changed it. Only a target's files have it, and those of its E$ other than the CSV. */
  signature?: string;
}

/** A file that a target has loaded. */
export interface Delivery {
  file: string;
  session: number;
  signature: string;
}

/** What is known of a target that has been run. */
export interface KeptTarget {
  flowId: string;
  id: string;
  /** The number of its ledger's folder. */
  ledger: number;
  /** Its name when its rows, and when its error table, were last written. */
  loadedAs?: string;
  listedAs: string;
  /** The last run that loaded it, or 0. */
  loadedIn: number;
  /** Its rows count as delivered by this run, unless the ledger dates them. */
  undatedRun: number;
  /** Whether its last load recycled. */
  recycles?: boolean;
  /** Those that its rows came from. */
  deliveries: Delivery[];
  /** What its last load was given. */
  delivery?: KnownDelivery;
  /** Where its last load went into a database: the server and the table, and whether it replaced the rows there. */
  table?: string;
  wasReplaced?: boolean;
}

/** A load that the workspace has, and that its databases may not have committed. */
export interface PendingLoad {
  session: number;
  transactions: { connection: string; place: string; mark?: string }[];
  /** The databases were asked, and did not say that all is loaded. Only then can it be undone. */
  isInDoubt?: boolean;
}

export interface Contents {
  /** Of the run that wrote the tables. */
  summary?: Summary;
  /** The file of that run's flow, as seen from the workspace. */
  flowFile?: string;
  files: Record<string, WrittenFile>;
  targets: KeptTarget[];
}

/** state.json. */
export interface State extends Contents {
  version: typeof STATE_VERSION;
  /** For as long as the last load can be undone: what was before it, and the paths that have changed since. */
  undo?: { session: number; before: Contents; paths: string[] };
  pending?: PendingLoad;
}

export const NO_STATE: State = { version: STATE_VERSION, files: {}, targets: [] };

export const contentsOf = ({ summary, flowFile, files, targets }: Contents): Contents => ({
  summary,
  flowFile,
  files,
  targets,
});

export const asJson = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

export function parsed<Value>(text: string | undefined): Value | undefined {
  try {
    return (JSON.parse(text ?? 'null') as Value | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export const laterSluice = (path: string): SluiceError =>
  new SluiceError({ cause: `${path} was written by a later Sluice.`, remedy: 'Use that version, or another folder.' });

export async function storedState(workspace: Pick<Workspace, 'text'>): Promise<State | undefined> {
  const text = await workspace.text(STATE);
  if (text === undefined) return undefined;
  const state = parsed<State>(text);
  if (state && state.version > STATE_VERSION) throw laterSluice(STATE);
  if (state?.files && Array.isArray(state.targets)) return state;
  throw new SluiceError({
    cause: `${STATE}, which says what the earlier runs left, is damaged.`,
    remedy:
      'Restore it from a backup. Or move the folder .sluice away, and Sluice goes by the tables and summary.json.',
  });
}

/** What is kept of one of a flow's `targets`: under its id, or else under its name, unless that is another of them. */
export function keptTarget(
  { targets: kept }: Contents,
  flowId: string,
  target: TargetNode,
  targets: readonly TargetNode[],
): KeptTarget | undefined {
  const isOf = (one: KeptTarget, node: TargetNode): boolean => one.flowId === flowId && one.id === idOf(node);
  return (
    kept.find((one) => isOf(one, target)) ??
    kept.find((one) => (one.loadedAs ?? one.listedAs) === target.name && !targets.some((other) => isOf(one, other)))
  );
}
