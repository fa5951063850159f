import { SluiceError } from './sluice-error';

/** A rule that was not carried over, and why, as a full sentence. */
export interface Omission {
  name: string;
  reason: string;
}

/** Thrown where one rule cannot keep its meaning on the other side. */
class Unfit extends Error {}

export function unfit(reason: string): never {
  throw new Unfit(reason);
}

/** Why a rule was not carried over. Any other error is a bug, and is thrown again. */
export function reasonOf(error: unknown): string {
  if (error instanceof Unfit) return error.message;
  if (error instanceof SluiceError) return error.problem.cause;
  throw error;
}
