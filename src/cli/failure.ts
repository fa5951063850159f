import { explained } from '../api/system-errors';
import { describeProblem, isCancellation, type Problem, problemOf, SluiceError } from '../errors/sluice-error';
import { printable } from '../errors/wording';

const INTERRUPTED = 130;

export const printProblem = (problem: Problem): void => console.error(printable(describeProblem(problem)));

/** Prints an error, and gives the exit status for it. */
export function reportFailure(thrown: unknown): number {
  if (isCancellation(thrown)) {
    console.error('Cancelled. No target was changed.');
    return INTERRUPTED;
  }
  const error = explained(thrown);
  printProblem(problemOf(error));
  return error instanceof SluiceError && error.outcome === 'refused' ? 2 : 1;
}
