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

/** Problems, columns and counts, which follow the open flow as it is edited. */
export const useAnalysis = create<AnalysisState>()(() => ({ analysis: NOTHING, fresh: false }));

let latest = 0;

/** Also the way to go on after the user has cancelled one. */
export async function analyse(): Promise<void> {
  const turn = ++latest;
  const update = (state: Partial<AnalysisState>): void => {
    if (turn === latest) useAnalysis.setState(state);
  };
  let isOver = false;
  update({ fresh: false });
  try {
    const onProgress = proxy((progress: Progress) => update(isOver ? {} : { progress }));
    const analysis = await engine().analyse(flowRef(), onProgress);
    update({ analysis, fresh: true });
  } catch (error) {
    if (!isCancellation(error)) update({ analysis: { ...NOTHING, problems: [problemOf(error)] }, fresh: true });
  } finally {
    isOver = true;
    update({ progress: undefined });
  }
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
  useAnalysis.setState({ analysis: NOTHING });
  void analyse();
  const stop = useFlow.subscribe((now, before) => {
    if (now.id === before.id && now.files === before.files && meaningOf(now.flow) === meaningOf(before.flow)) return;
    if (now.id !== before.id) useAnalysis.setState({ analysis: NOTHING, fresh: false });
    void analyse();
  });
  const stopWatching = afterEachUndo(() => void analyse());
  return () => {
    stop();
    stopWatching();
    latest += 1;
  };
}
