import type { Problem } from '../../errors/sluice-error';
import type { Flow } from '../../flow/flow';
import type { GovernResult } from '../../govern/rule-results';
import type { Write } from '../../http/network';
import type { Quality } from '../ledger/quality';
import type { NodeCounts, RunStatus, Step, Summary } from '../results';
import { HISTORY, runPath, RUNS, sessionIn } from './layout';
import { laterSluice, parsed, type State } from './state';
import type { Change, Workspace } from './workspace';

const SUMMARY_VERSION: Summary['version'] = 1;

export interface RunRecord {
  flowId: string;
  session: number;
  startedAt: number;
  milliseconds: number;
  status: RunStatus;
  /** The flow as it was run. */
  flow: Flow;
  /** In the browser: the stamps of its files, by name. */
  files: Record<string, string>;
  /** What it took from the environment, where it took anything. No credential is in it. */
  environment?: string;
  /** Who started it, by their own word or their account, and why its rules were changed. */
  by?: string;
  why?: string;
  /** Where a schedule started it: what tells that work from any other, the file that had arrived, and its name in the flow. */
  scheduled?: { key: string; delivery?: string; keptAs?: string };
  steps: Step[];
  /** Missing where the run failed before it had counted. */
  summary?: Summary;
  counts: Record<string, NodeCounts>;
  /** What the scorecard shows of its load, by target. */
  quality?: Record<string, Quality>;
  /** Why its status is `error`. */
  problems: Problem[];
  /** What it sent to Govern that may have changed something there. */
  writes?: Write[];
  /** What each call that follows a target had to send. */
  results?: Record<string, GovernResult[]>;
  /** Its reports and its `quality` have no values from the data. */
  withoutExamples?: boolean;
  /** Its load was taken back, or the load before it, whose tables it had replaced. */
  undone?: boolean;
}

export type Signed = Pick<RunRecord, 'by' | 'why' | 'scheduled'>;

export type StartedRun = Signed &
  Pick<RunRecord, 'flowId' | 'session' | 'startedAt' | 'flow' | 'files' | 'environment' | 'withoutExamples' | 'writes'>;

export const WRITES_STAND = 'The writes that it had sent by then stand.';

/** A run whose publishing failed is an error, and has loaded its targets all the same. */
export const hasLoaded = ({ status, summary }: Pick<RunRecord, 'status' | 'summary'>): boolean =>
  status !== 'error' || summary?.loadStands === true;

/** The results that a run has yet to publish, by node. A tab that was closed midway has only its writes to say what was sent. */
export function unpublished({
  status,
  undone,
  results = {},
  summary,
  writes = [],
}: RunRecord): [string, GovernResult[]][] {
  return Object.entries(status === 'error' && !undone ? results : {}).flatMap(([node, due]) => {
    const { sent = [], skipped = [] } = summary?.published?.[node] ?? {};
    const made = writes.flatMap((write) => (write.node === node && !write.failure ? write.subject : []));
    const left = due.filter(({ rule }) => ![...sent, ...skipped, ...made].includes(rule));
    return left.length > 0 ? [[node, left]] : [];
  });
}

export const runChange = (record: RunRecord): Change => ({
  path: runPath(record.session),
  content: JSON.stringify(record),
});

export const readRun = async (workspace: Pick<Workspace, 'text'>, session: number): Promise<RunRecord | undefined> =>
  parsed<RunRecord>(await workspace.text(runPath(session)));

/** In rising order. */
export const sessionsIn = async (workspace: Pick<Workspace, 'list'>): Promise<number[]> =>
  (await workspace.list(RUNS))
    .filter((name) => /^\d+\.json$/.test(name))
    .map((name) => Number.parseInt(name))
    .toSorted((a, b) => a - b);

/** No number is given twice, whichever of these files a person has deleted. */
export async function nextSession(workspace: Workspace, { files }: State): Promise<number> {
  const written = Object.values(files).map(({ session }) => session);
  const used = [...written, ...(await sessionsIn(workspace)), ...(await workspace.list(HISTORY)).map(sessionIn)];
  return used.reduce((a, b) => Math.max(a, b), 0) + 1;
}

/** A summary is only a record, so a missing or damaged one costs a point of the trend and nothing else. */
export async function readSummary(workspace: Workspace, path: string): Promise<Summary | undefined> {
  const summary = parsed<Summary>(await workspace.text(path).catch(() => undefined));
  if (summary && summary.version > SUMMARY_VERSION) throw laterSluice(path);
  return summary?.targets && Number.isInteger(summary.session) ? summary : undefined;
}

/** The latest summaries in `history`, oldest first. */
export async function readSummaries(workspace: Workspace, most = Infinity): Promise<Summary[]> {
  const names = (await workspace.list(HISTORY)).filter((name) => /^summary\.\d+\.json$/.test(name));
  const summaries: (Summary | undefined)[] = [];
  for (const name of names.toSorted((a, b) => sessionIn(a) - sessionIn(b)).slice(-most))
    summaries.push(await readSummary(workspace, `${HISTORY}/${name}`));
  return summaries.filter((summary) => summary !== undefined);
}
