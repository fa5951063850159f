import { proxy } from 'comlink';
import { create } from 'zustand';
import { isCancellation, type Problem, problemOf } from '../../errors/sluice-error';
import { type Flow, meaningOf } from '../../flow/flow';
import { filesRead } from '../../flow/source-files';
import { Graph } from '../../flow/graph';
import { flowProblems } from '../../flow/problems';
import { hasRole } from '../../nodes/registry';
import type { Progress } from '../../run/results';
import type { LastLoad } from '../../run/workspace/last-load';
import { hasLoaded, type RunRecord, unpublished } from '../../run/workspace/runs';
import { hasNewScript } from '../../workspace/registry.browser';
import { type LastResults, readLastResults } from '../../workspace/runs.browser';
import { renewAfterRun } from '../databases/copying';
import { tooLarge } from '../databases/refusals';
import { engine } from '../engine/client';
import type { Overruled, RunRef } from '../engine/protocol';
import type { FlowRef } from '../engine/requests';
import { settings, useSettings } from '../environment/values';
import { remindOfSchedule } from '../schedule/schedules';
import { withConsent } from '../services/run/question';
import { environmentOf } from '../services/run/uses';
import { notify, notifyOf, withdraw } from '../ui/notices';
import { useStored } from './stored';
import { analyse, useAnalysis } from './analysis-store';
import { whenArrived } from './arriving';
import { samplesIn } from './copies';
import { flowRef, useFlow } from './flow-store';
import { noticeCopies } from './open-flow';
import { designerOf, navigate, useRoute } from './route';
import { saveTyped } from './typed-edits';
import { runnerName } from './user-name';
import { reveal, show, type Shown, useView } from './view-store';

/** A refusal that waits for the user's word, with those that they have overruled on the way to it. */
export interface Question extends Required<Pick<Problem, 'cause' | 'overrule'>>, Pick<Problem, 'node'> {
  overruled: Overruled;
  /** The load that can be undone and made anew, in place of appending again. */
  redo?: LastLoad;
}

interface RunState {
  /** Set while a run is under way. */
  progress?: Progress;
  /** Why the flow was not run. The next edit clears it. */
  refusal?: Problem;
  question?: Question;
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

/** The errors of the target in view, or of the first that has any, on the selected node's branch; else the loaded rows. */
export function firstSight(run: RunRecord, shown?: Shown, selected?: string): Shown {
  if (shown?.table === 'sql' || shown?.table === 'summary') return shown;
  const targets = Object.entries(run.summary?.targets ?? {}).map(([name, { violations }]) => ({
    name,
    hasErrors: Object.values(violations).some(Boolean),
  }));
  const inView = shown && 'target' in shown ? shown.target : undefined;
  const graph = new Graph(run.flow);
  const node = graph.find(selected);
  const reached = targets.filter(({ name }) => node && graph.targetsOf(node).some((end) => end.name === name));
  const near = reached.length > 0 ? reached : targets;
  const target = targets.find(({ name }) => name === inView) ?? near.find(({ hasErrors }) => hasErrors) ?? near[0];
  return target ? { table: target.hasErrors ? 'errors' : 'target', target: target.name } : { table: 'sql' };
}

const CANCELLED = 'The run was cancelled. No target changed.';
const UNDONE = 'The load was undone. The tables are as they were before it.';

let stopping = new AbortController();

async function runAndShow(ref: RunRef, overruled: Overruled): Promise<void> {
  const onProgress = proxy((progress: Progress) => {
    // A report can arrive after the result, since it travels on a channel of its own.
    if (useRun.getState().progress) useRun.setState({ progress });
  });
  const run = await withConsent(ref, async (supplied, python) => {
    stopping.signal.throwIfAborted();
    const record = await engine()
      .run(
        { ...ref, ...overruled, by: runnerName(), environment: environmentOf(ref.flow, settings()) },
        onProgress,
        supplied,
        python,
      )
      .finally(noticeCopies);
    if (hasLoaded(record)) await renewAfterRun(ref, supplied);
    return record;
  });
  if (useRun.getState().wasCancelled) resumeAnalysis();
  // A run that broke off has no tables to turn to.
  if (useFlow.getState().id !== ref.id || !run.summary) return;
  remindOfSchedule(ref).catch(console.warn);
  const { shown, selected } = useView.getState();
  show(firstSight(run, shown, selected.at(-1)));
  // What kept the counts from being made, such as a lack of memory, may have passed.
  if (useAnalysis.getState().analysis.problems.length > 0) void analyse();
}

async function ask(ref: FlowRef, question: Question): Promise<void> {
  const redo = question.overrule === 'appendAgain' ? await engine().loadToRedo(ref) : undefined;
  useRun.setState({ question: { ...question, redo } });
}

/** Waits for the files that were just given, as a run that can be cancelled, and says whether it is still wanted. */
async function waitForFiles(arrival: Promise<unknown>): Promise<boolean> {
  const [{ id }, { signal }] = [useFlow.getState(), (stopping = new AbortController())];
  useRun.setState({ progress: { label: 'Waiting', fraction: 0 } });
  await Promise.race([arrival, new Promise((resolve) => signal.addEventListener('abort', resolve))]);
  useRun.setState({ progress: undefined });
  if (signal.aborted) notify({ text: CANCELLED });
  return !signal.aborted && useFlow.getState().id === id;
}

/** `undone` is the run whose load is taken back first. */
async function attempt(overruled: Overruled, undone?: number, past?: Pick<RunRef, 'flow' | 'now'>): Promise<void> {
  if (!(await saveTyped()) || useRun.getState().progress) return;
  const arrival = whenArrived();
  if (arrival && !(await waitForFiles(arrival))) return;
  const ref = { ...flowRef(), ...past };
  // These pages have no place for a run's results, or for what keeps it from running.
  if (['profile', 'scorecard', 'history'].includes(useRoute.getState().page)) navigate(designerOf(ref.id));
  const [problem] = [...flowProblems(ref.flow), ...samplesIn(ref.flow).map(tooLarge)];
  if (problem) return refuse(problem);
  useRun.setState({ progress: { label: 'Starting', fraction: 0 }, refusal: undefined, question: undefined });
  withdraw(CANCELLED, UNDONE);
  stopping = new AbortController();
  try {
    if (undone !== undefined) {
      await engine().undoLoad(ref.id, undone);
      notify({ text: `The load of run ${undone} was undone.` });
    }
    await runAndShow(ref, overruled);
  } catch (error) {
    const refusal = problemOf(error);
    if (isCancellation(error)) notify({ text: CANCELLED });
    else if (useFlow.getState().id !== ref.id) notifyOf(error);
    else if (refusal.overrule)
      await ask(ref, { cause: refusal.cause, node: refusal.node, overrule: refusal.overrule, overruled }).catch(
        notifyOf,
      );
    else refuse(refusal);
  } finally {
    useRun.setState({ progress: undefined });
  }
}

/** Runs the open flow, or jumps to what keeps it from running. It never rejects. */
export const startRun = (): Promise<void> => attempt({});

/** Runs an earlier state of the open flow as if at that time, and says whether nothing kept it from running. */
export async function runAsOf(now: Date, flow: Flow): Promise<boolean> {
  await attempt({}, undefined, { flow, now });
  return !stopping.signal.aborted && !useRun.getState().refusal;
}

export const undoAndRun = (session: number): Promise<void> => attempt({}, session);

export const overrule = (question: Question): Promise<void> =>
  attempt({ ...question.overruled, [question.overrule]: true });

/** Publishes what the last run could not. Only the calls that follow targets need their values. */
export async function sendTheRest(): Promise<void> {
  if (useRun.getState().progress) return;
  const ref = flowRef();
  useRun.setState({ progress: { label: 'Publishing', fraction: 0 }, refusal: undefined });
  await withConsent(ref, (supplied, python) => engine().publishRest(ref, supplied, python), 'rest')
    .then((run) => unpublished(run).length === 0 && notify({ text: 'All results are published.' }))
    .catch((error: unknown) => isCancellation(error) || notifyOf(error))
    .finally(() => useRun.setState({ progress: undefined }));
}

export function cancelWork(): void {
  stopping.abort();
  useRun.setState({ wasCancelled: true });
  engine().cancel().catch(notifyOf);
}

export function resumeAnalysis(): void {
  useRun.setState({ wasCancelled: false });
  if (!useAnalysis.getState().fresh) void analyse();
}

export function undoLoad(flowId: string, session: number): void {
  engine()
    .undoLoad(flowId, session)
    .then(() => notify({ text: UNDONE }), notifyOf);
}

function isStale(run: RunRecord, flow: Flow, files: Record<string, string>): boolean {
  const held = Object.keys({ ...files, ...run.files });
  const read = flow.nodes.flatMap((node) => (hasRole(node, 'source') ? filesRead(node, held) : []));
  const hasNewFile = read.some((file) => files[file] !== run.files[file]);
  return hasNewFile || meaningOf(run.flow) !== meaningOf(flow);
}

export interface LastRun extends LastResults {
  stale: boolean;
}

/** The open flow's last run and its tables, live from the storage. */
export function useLastRun(): LastRun {
  const id = useFlow((state) => state.id);
  const found = useStored(() => (id ? readLastResults(id) : undefined), [id]);
  const { run, stored, writer, undone } = found?.stored?.flowId === id ? found : {};
  const isRewritten = useStored(() => run?.flow.services && hasNewScript(run.flow.services, run.startedAt), [run]);
  const now = useSettings();
  const hasNewSettings = run !== undefined && run.environment !== environmentOf(run.flow, now);
  const stale = useFlow(
    ({ flow, files }) => run !== undefined && (isRewritten || hasNewSettings || isStale(run, flow, files)),
  );
  return { run, stale, stored, writer, undone };
}
