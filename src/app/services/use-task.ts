import { useState } from 'react';
import { isCancellation, type Problem, problemOf } from '../../errors/sluice-error';

export interface Task<Result> {
  isBusy: boolean;
  result?: Result;
  problem?: Problem;
  start: (work: () => Promise<Result>) => void;
}

/** The state of work that a button starts. */
export function useTask<Result = void>(): Task<Result> {
  const [state, setState] = useState<Omit<Task<Result>, 'start'>>({ isBusy: false });
  async function run(work: () => Promise<Result>): Promise<void> {
    setState({ isBusy: true });
    try {
      setState({ isBusy: false, result: await work() });
    } catch (error) {
      setState({ isBusy: false, problem: isCancellation(error) ? undefined : problemOf(error) });
    }
  }
  return { ...state, start: (work) => void (state.isBusy || run(work)) };
}
