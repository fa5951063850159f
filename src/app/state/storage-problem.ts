import { type Problem, SluiceError } from '../../errors/sluice-error';

/** Why the browser's storage turned something down, in a steward's words. */
export function storageProblem(error: unknown): Problem {
  if (error instanceof SluiceError) return error.problem;
  // Dexie reports a full disk as an aborted transaction, with the real error named in its message.
  if (/quota/i.test(String(error))) {
    return {
      cause: 'The disk is full, or this browser allows Sluice no more room.',
      remedy: 'Free some space, or delete flows that you no longer need, and try again.',
    };
  }
  return {
    cause: `This browser's storage does not work (${String(error)}).`,
    remedy: 'Allow this site to keep data, and try again.',
  };
}

export function refuseForStorage(error: unknown): never {
  throw new SluiceError(storageProblem(error), 'failed');
}
