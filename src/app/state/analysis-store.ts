import { proxy } from 'comlink';
import { create } from 'zustand';
import { isCancellation, problemOf } from '../../errors/sluice-error';
import { meaningOf } from '../../flow/flow';
import type { Analysis, Progress } from '../../run/results';
import { readTables } from '../../workspace/tables.browser';
import { engine } from '../engine/client';
import { flowRef, useFlow } from './flow-store';
import { followStored } from './stored';

interface AnalysisState {
  /** The latest that finished. While `fresh` is false, it is that of an earlier state of the flow. */
  analysis: Analysis;
  fresh: boolean;
  /** Set while an analysis is under way. */
  progress?: Progress;
}

const NOTHING: Analysis = { problems: [], columns: {}, counts: {}, accounts: {} };
const TYPING_PAUSE = 120;
/** Ending an analysis takes as long as recounting a rule, so none starts between two keystrokes in one. */
const PAUSE_AFTER_URGENT = 600;

/** Problems, columns and counts, which follow the open flow as it is edited. */
export const useAnalysis = create<AnalysisState>()(() => ({ analysis: NOTHING, fresh: false }));

let latest = 0;
/** The turn of the analysis that the engine is working on, if any. */
let underWay = 0;
let urgent: { turn: number; over: Promise<unknown> } | undefined;

/** Also the way to go on after the user has cancelled one. */
export async function analyse(): Promise<void> {
  const turn = ++latest;
  const update = (state: Partial<AnalysisState>): void => {
    if (turn === latest) useAnalysis.setState(state);
  };
  let isOver = false;
  try {
    const onProgress = proxy((progress: Progress) => update(isOver ? {} : { progress }));
    underWay = turn;
    const analysis = await engine().analyse(flowRef(), onProgress);
    update({ analysis, fresh: true });
  } catch (error) {
    if (!isCancellation(error)) update({ analysis: { ...NOTHING, problems: [problemOf(error)] }, fresh: true });
  } finally {
    isOver = true;
    if (underWay === turn) underWay = 0;
    update({ progress: undefined });
  }
}

/** Gives `work` the database to itself: the next analysis waits for it, and an outdated one is ended. */
export function beforeAnalysis<T>(work: () => Promise<T>): Promise<T> {
  if (underWay !== 0 && underWay !== latest) void engine().cancelAnalysis().catch(console.warn);
  const result = work();
  const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PAUSE_AFTER_URGENT));
  urgent = { turn: latest, over: result.then(pause, pause) };
  return result;
}

/** The counts of a target that keeps its rows rest on what it holds, which an undo in any tab changes. */
function afterEachUndo(react: () => void): () => void {
  let last = { id: '', session: 0 };
  const watch = (id: string): (() => void) =>
    followStored(
      async () => (id && (await readTables(id)).state.summary?.session) || 0,
      (session) => {
        if (id === last.id && session < last.session) react();
        last = { id, session };
      },
      console.warn,
    );
  let unwatch = watch(useFlow.getState().id);
  const stop = useFlow.subscribe(({ id }, before) => {
    if (id === before.id) return;
    unwatch();
    unwatch = watch(id);
  });
  return () => {
    stop();
    unwatch();
  };
}

/** Keeps `useAnalysis` up with the open flow, until the returned function is called. */
export function followFlow(): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  useAnalysis.setState({ analysis: NOTHING, fresh: false });
  void analyse();
  const stop = useFlow.subscribe((now, before) => {
    if (now.id === before.id && now.files === before.files && meaningOf(now.flow) === meaningOf(before.flow)) return;
    latest += 1;
    useAnalysis.setState({ fresh: false, ...(now.id !== before.id && { analysis: NOTHING }) });
    clearTimeout(timer);
    const turn = latest;
    const start = async (): Promise<void> => {
      if (urgent?.turn === turn) await urgent.over;
      if (turn === latest) await analyse();
    };
    timer = setTimeout(() => void start(), TYPING_PAUSE);
  });
  const stopWatching = afterEachUndo(() => {
    useAnalysis.setState({ fresh: false });
    void analyse();
  });
  return () => {
    stop();
    stopWatching();
    latest += 1;
    clearTimeout(timer);
  };
}
