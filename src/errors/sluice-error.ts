/** Something that a user can put right. It is plain data, so that it crosses from a worker to the page. */
export interface Problem {
  /** What is wrong, as a full sentence. */
  cause: string;
  /** What to do about it, as a full sentence. */
  remedy: string;
  node?: string;
  /** The node's key in the flow file. */
  field?: string;
  /** Where in that field's text, as string offsets; `end` is exclusive. */
  span?: { start: number; end: number };
  /** Set where the cause is a column that is not there, with its likely new name, and whether the flow can do without. */
  missingColumn?: { name: string; meant?: string; mayBeGone?: true };
  /** Set where a file can be read in several ways: each with its first rows, and the keys of `read` that choose it. */
  readings?: { label: string; read: Record<string, string | number[]>; rows: string[][] }[];
  /** Set where a server did not accept the credentials. */
  isDenied?: true;
  /** Set where the cause is sure to quote no cell, so that a notice may have it. */
  quotesNoData?: true;
  /** Set where the user may insist: the run's option that does so. */
  overrule?: 'appendAgain' | 'takeOver';
}

export function describeProblem({ node, cause, remedy }: Problem): string {
  return `${node === undefined ? '' : `${node}: `}${cause} ${remedy}`;
}

/** The one error that users see. Any other error is a bug. */
export class SluiceError extends Error {
  constructor(
    readonly problem: Problem,
    /** `refused`: a bad flow, file or argument. `failed`: the input was fine, but the run could not finish. */
    readonly outcome: 'refused' | 'failed' = 'refused',
  ) {
    super(describeProblem(problem));
  }
}

/** Runs `work`, and says in which node or field its refusal arose, unless the refusal says so itself. */
export async function locate<T>(place: Pick<Problem, 'node' | 'field'>, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof SluiceError) || error.problem.node !== undefined) throw error;
    throw new SluiceError({ ...place, ...error.problem }, error.outcome);
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof SluiceError) return error.problem;
  const detail = error instanceof Error ? error.message : String(error);
  return { cause: `Sluice hit a bug: ${detail}`, remedy: 'Please report it, with the flow file.' };
}

export const isCancellation = (error: unknown): boolean => error instanceof Error && error.name === 'AbortError';

/** For a `catch`: a refusal means that there is no answer. */
export function unlessRefused(error: unknown): undefined {
  if (error instanceof SluiceError && error.outcome === 'refused') return undefined;
  throw error;
}
