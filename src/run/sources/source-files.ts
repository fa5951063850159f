import type { StoredFile } from '../../files/disk';
import type { SourceNode } from '../../nodes/source';

/** How a host finds the files of a flow's sources. */
export interface SourceFiles {
  /** Refuses where the file is not there. */
  source: (node: SourceNode) => Promise<StoredFile>;
  /** The files that the names and patterns in a source's `files` stand for. Without it, each is a name. */
  names?: (node: SourceNode) => Promise<string[]>;
}
