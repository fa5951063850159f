import { proxy } from 'comlink';
import { create } from 'zustand';
import { isCancellation, problemOf } from '../../errors/sluice-error';
import { meaningOf } from '../../flow/flow';
import type { Analysis, Progress } from '../../run/results';
import { engine } from '../engine/client';
import { flowRef, useFlow } from './flow-store';

interface AnalysisState {
  /** The latest that finished. While `fresh` is false, it is that of an earlier state of the flow. */
  analysis: Analysis;
  fresh: boolean;
  /** Set while an analysis is under way. */
  progress?: Progress;
}

const NOTHING: Analysis = { problems: [], columns: {}, counts: {}, accounts: {} };
const TYPING_PAUSE = 120;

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
  try {
    const onProgress = proxy((progress: Progress) => update(isOver ? {} : { progress }));
    update({ analysis: await engine().analyse(flowRef(), onProgress), fresh: true });
  } catch (error) {
    if (!isCancellation(error)) update({ analysis: { ...NOTHING, problems: [problemOf(error)] }, fresh: true });
  } finally {
    isOver = true;
    update({ progress: undefined });
  }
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
    timer = setTimeout(() => void analyse(), TYPING_PAUSE);
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}
