import type { StoredFile } from '../../files/disk';

/** What a commit does to one path. `copyOf` and `movedFrom` mean a path as it was before the commit. */
export type Change = { path: string } & (
  | {
      /** A file must be on the job's disk, which it leaves. */
      content: StoredFile | string;
      /** The path whose permissions it takes. Otherwise it keeps its own. */
      like?: string;
    }
  | { copyOf: string }
  /** The same commit must replace or remove that path. */
  | { movedFrom: string }
  | { remove: true }
);

/**
 * Where a flow's tables, ledgers and runs are kept: an output folder, or the browser's storage. Paths have `/` between
 * their parts, and `layout.ts` names them. Whoever commits must hold the host's lock on it.
 */
export interface Workspace {
  /** Whether the error tables and summaries that a run replaces stay, in `history`. */
  readonly keepsHistory: boolean;
  /** The names of a folder's files. The top is ''. */
  list(folder: string): Promise<string[]>;
  /** A file that was committed as text. */
  text(path: string): Promise<string | undefined>;
  /** It refuses a link that leads nowhere. */
  open(path: string): Promise<StoredFile | undefined>;
  /** Makes all the changes, or none. `subject`, such as "Run 3", names them if they are cut short. */
  commit(changes: readonly Change[], subject: string): Promise<void>;
}
