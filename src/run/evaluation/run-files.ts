import type { StoredFile } from '../../files/disk';
import type { LoadedFile } from '../../files/table';
import type { Rows } from '../../nodes/rows';
import type { SourceNode } from '../../nodes/source';
import type { TargetNode } from '../../nodes/target';
import type { Tables } from '../databases/tables';
import type { Job } from '../jobs/job';
import type { StoredLedger } from '../ledger/format';
import type { SourceFiles } from '../sources/source-files';

/** The files that a host gives to a run. */
export interface RunFiles extends SourceFiles {
  /** Which of a source's files a target that appends has already. */
  appended?(target: TargetNode, loads: Loads, source: SourceNode, files: ReadFile[], job: Job): Promise<string[]>;
  /** The CSV of a target as earlier runs left it. A host that keeps nothing between runs has none of these. */
  loaded?(target: TargetNode): Promise<StoredFile | undefined>;
  holdsRows?(target: TargetNode, job: Job): Promise<boolean>;
  ledger?(target: TargetNode): Promise<StoredLedger>;
  tables?: Tables;
}

/** The earlier ones are all but the last. */
export type Loads = 'all loads' | 'earlier loads';

/** One file of a source, as it was read. */
export interface ReadFile {
  name: string;
  loaded: LoadedFile;
  rows: Rows;
}
