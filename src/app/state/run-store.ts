import { proxy } from 'comlink';
import { type Collection, Dexie } from 'dexie';
import { useLiveQuery } from 'dexie-react-hooks';
import { create } from 'zustand';
import { isCancellation, type Problem, problemOf } from '../../errors/sluice-error';
import { type Flow, meaningOf } from '../../flow/flow';
import { CHECK_TABLE, flowProblems } from '../../flow/problems';
import type { Progress } from '../../run/results';
import type { RunRecord, ShelfRecord } from '../../workspace/records';
import { hasNewScript } from '../../workspace/registry.browser';
import { storage } from '../../workspace/storage.browser';
import { engine } from '../engine/client';
import type { FlowRef } from '../engine/protocol';
import { settings, useSettings } from '../environment/values';
import { withConsent } from '../services/run/question';
import { environmentOf } from '../services/run/uses';
import { notify, notifyOf, withdraw } from '../ui/notices';
import { analyse, useAnalysis } from './analysis-store';
import { flowRef, useFlow } from './flow-store';
import { designerOf, navigate, useRoute } from './route';
import { reveal, show, type Shown, useView } from './view-store';

interface RunState {
  /** Set while a run is under way. */
  progress?: Progress;
  /** Why the flow was not run. The next edit clears it. */
  refusal?: Problem;
  /** The targets that already hold this file. The run waits for the user's word. */
  repeated?: string[];
  /** The user stopped the engine, so an analysis that is not fresh is not under way either. */
  wasCancelled?: boolean;
}

export const useRun = create<RunState>()(() => ({}));

useFlow.subscribe((now, before) => {
  const { refusal, wasCancelled } = useRun.getState();
  if (!refusal && !wasCancelled) return;
  if (now.id !== before.id || now.files !== before.files || meaningOf(now.flow) !== meaningOf(before.flow))
    useRun.setState({ refusal: undefined, wasCancelled: false });
});

// Leaving ends a run, perhaps halfway through its writes to Govern.
addEventListener('beforeunload', (event) => {
  if (useRun.getState().progress) event.preventDefault();
});

function refuse(refusal: Problem): void {
  useRun.setState({ refusal });
  if (refusal.node !== undefined) reveal(refusal.node, refusal.field);
}

/** The errors of the target in view, or of the first that has any; else the loaded rows. */
export function firstSight(run: RunRecord, shown?: Shown): Shown {
  if (shown?.table === 'sql' || shown?.table === 'summary') return shown;
  const targets = Object.entries(run.summary?.targets ?? {}).map(([name, { violations }]) => ({
    name,
    hasErrors: Object.values(violations).some(Boolean),
  }));
  const inView = shown && 'target' in shown ? shown.target : undefined;
  const target =
    targets.find(({ name }) => name === inView) ?? targets.find(({ hasErrors }) => hasErrors) ?? targets[0];
  return target ? { table: target.hasErrors ? 'errors' : 'target', target: target.name } : { table: 'sql' };
}

const CANCELLED = 'The run was cancelled. No target changed.';
const UNDONE = 'The load was undone. The tables are as they were before it.';

let stopping = new AbortController();

async function runAndShow(ref: FlowRef): Promise<void> {
  const onProgress = proxy((progress: Progress) => {
    // A report can arrive after the result, since it travels on a channel of its own.
    if (useRun.getState().progress) useRun.setState({ progress });
  });
  const run = await withConsent(ref, (supplied, python) => {
    stopping.signal.throwIfAborted();
    return engine().run({ ...ref, environment: environmentOf(ref.flow, settings()) }, onProgress, supplied, python);
  });
  if (useRun.getState().wasCancelled) resumeAnalysis();
  // A run that broke off has no tables to turn to.
  if (useFlow.getState().id !== ref.id || !run.summary) return;
  show(firstSight(run, useView.getState().shown));
  // What kept the counts from being made, such as a lack of memory, may have passed.
  if (useAnalysis.getState().analysis.problems.length > 0) {
    useAnalysis.setState({ fresh: false });
    void analyse();
  }
}

async function attempt(mayRepeat: boolean): Promise<void> {
  if (useRun.getState().progress) return;
  const ref = flowRef();
  // The profile has no place for a run's results, or for what keeps it from running.
  if (useRoute.getState().page === 'profile') navigate(designerOf(ref.id));
  const [problem] = flowProblems(ref.flow);
  if (problem) return refuse(problem);
  useRun.setState({ progress: { label: 'Starting', fraction: 0 }, refusal: undefined, repeated: undefined });
  withdraw(CANCELLED, UNDONE);
  stopping = new AbortController();
  try {
    const repeated = mayRepeat ? [] : await engine().repeatedAppends(ref);
    stopping.signal.throwIfAborted();
    if (repeated.length > 0) useRun.setState({ repeated });
    else await runAndShow(ref);
  } catch (error) {
    if (isCancellation(error)) notify({ text: CANCELLED });
    else if (useFlow.getState().id === ref.id) refuse(problemOf(error));
    else notifyOf(error);
  } finally {
    useRun.setState({ progress: undefined });
  }
}

/** Runs the open flow, or jumps to what keeps it from running. It never rejects. */
export const startRun = (): Promise<void> => attempt(false);

export const appendAgain = (): Promise<void> => attempt(true);

export function cancelWork(): void {
  stopping.abort();
  useRun.setState({ wasCancelled: true });
  engine().cancel().catch(notifyOf);
}

export function resumeAnalysis(): void {
  useRun.setState({ wasCancelled: false });
  if (!useAnalysis.getState().fresh) void analyse();
}

export function undoLoad(flowId: string): void {
  engine()
    .undoLoad(flowId)
    .then(() => notify({ text: UNDONE }), notifyOf);
}

function isStale(run: RunRecord, flow: Flow, files: Record<string, string>): boolean {
  const hasNewFile = flow.nodes.some(({ file }) => typeof file === 'string' && files[file] !== run.files[file]);
  return hasNewFile || meaningOf(run.flow) !== meaningOf(flow);
}

/** Oldest first. */
export const runsOf = (flowId: string): Collection<RunRecord> =>
  storage.runs.where('[flowId+session]').between([flowId, Dexie.minKey], [flowId, Dexie.maxKey]);

export interface LastRun {
  /** The latest whose load was not undone. */
  run?: RunRecord;
  stale: boolean;
  shelf?: ShelfRecord;
  /** The run that wrote the shelf's tables: an earlier one, where the last failed before it had counted. */
  writer?: RunRecord;
}

async function readLastRun(id: string): Promise<Omit<LastRun, 'stale'> & { id: string }> {
  const run = await runsOf(id)
    .filter(({ undone }) => !undone)
    .last();
  const shelf = await storage.shelves.get(id);
  const session = shelf?.tables[CHECK_TABLE]?.session;
  return { id, run, shelf, writer: session === undefined ? undefined : await storage.runs.get([id, session]) };
}

/** The open flow's last run and its tables, live from the storage. */
export function useLastRun(): LastRun {
  const id = useFlow((state) => state.id);
  const stored = useLiveQuery(
    () => storage.transaction('r', storage.runs, storage.shelves, () => readLastRun(id)),
    [id],
  );
  const { run, shelf, writer } = stored?.id === id ? stored : {};
  const isRewritten = useLiveQuery(() => run?.flow.services && hasNewScript(run.flow.services, run.startedAt), [run]);
  const now = useSettings();
  const hasNewSettings = run !== undefined && run.environment !== environmentOf(run.flow, now);
  const stale = useFlow(
    ({ flow, files }) => run !== undefined && (isRewritten || hasNewSettings || isStale(run, flow, files)),
  );
  return { run, stale, shelf, writer };
}
