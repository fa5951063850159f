import type { SqlDialect } from '../../database/pieces';
import type { Problem } from '../../errors/sluice-error';
import type { Preview, WriteOptions } from '../../files/table';
import type { FlowNode } from '../../nodes/kind';
import type { SourceNode } from '../../nodes/source';
import type { OnColumns } from '../../profile/columns';
import type { Comparison, FoundRelationship, Suggestion } from '../../profile/types';
import type { DifferenceKind } from '../../run/inspection/differences';
import type { ValueWindow } from '../../run/inspection/effect';
import type { JobOptions } from '../../run/jobs/job';
import type { KeyMatches } from '../../run/inspection/key-matches';
import type { Review } from '../../run/inspection/review';
import type { StatusChoice } from '../../run/ledger/status-view';
import type { Script } from '../../run/portable/script';
import type {
  AccountPart,
  Analysis,
  Progress,
  RuleCounts,
  RuleEffect,
  SourceDescription,
  TableRow,
  TableShape,
  TableView,
} from '../../run/results';
import type { RunRequest } from '../../run/run';
import type { ServiceTrial } from '../../services/client';
import type { Twins } from '../../run/inspection/twins';
import type { LastLoad } from '../../run/workspace/last-load';
import type { ServiceDefinition } from '../../services/definition';
import type { ServiceUse } from '../../services/settings';
import type { RunRecord } from '../../run/workspace/runs';
import type { FileRecord, HeldFile, ProfileRecord, ProfileSubject } from '../../workspace/records';
import type { DatabaseApi } from './databases';
import type { GovernApi } from './govern-api';
import type { FixingApi } from './fixing';
import type { TransferApi } from './transfer';
import type { FlowRef, PagePython, Supplied } from './requests';

/** The rows behind a term of a target's account, in the place of those that leave it. */
export interface PartRef {
  part: AccountPart;
  /** Count on the tables as they were before the last load, as its run did. */
  beforeLoad: boolean;
}

/** Some errors of a stored STATUS_NAME, with their cells. `errors` is the id of its run's E$. */
export interface StatusRef extends StatusChoice {
  statuses: string;
  errors: string;
}

export type TableRef =
  | StatusRef
  /** A stored table, by its record's id. */
  | { stored: string }
  /** The rows that leave a node as the flow stands, with the row number as the first column. With `finding`, those behind a count of a reconciliation. */
  | { of: FlowRef; node: string; behind?: PartRef; finding?: DifferenceKind };

export type Overruled = Pick<RunRequest, 'appendAgain' | 'takeOver'>;

export type RunRef = FlowRef & Pick<RunRecord, 'environment' | 'by'> & Pick<JobOptions, 'now'> & Overruled;

export type ServiceTest = Pick<ServiceTrial, 'rows'> & Partial<ServiceTrial>;

export interface ProfileOptions {
  /** A larger table fails the job. The default is `DEFAULT_MAX_CELLS`. */
  maxCells?: number;
  /** Profile anew, even where a stored record is of the very same input. */
  again?: boolean;
}

/** A stored profile. It `isLive` where it stands for a table of the flow as it is now. */
export interface ComparedSide {
  id: string;
  isLive: boolean;
}

/** Profiles and suggested rules. `tableOf` in profile-table.ts gives a subject's rows, for a grid. */
export interface ProfileApi {
  /** The rules that suit one column of the rows that a rule after `node` would see, the well-founded ones first. */
  rulesFor(of: FlowRef, node: string, column: string): Promise<Suggestion[]>;
  /**
   * Profiles a table and stores the record, completed or failed. Progress is labelled with
   * `PROFILE_STEPS`. A later call cancels an earlier one, and a cancelled job leaves no record.
   */
  profile(
    of: FlowRef,
    subject: ProfileSubject,
    options: ProfileOptions,
    onProgress: (progress: Progress) => void,
    onColumns: OnColumns,
  ): Promise<ProfileRecord>;
  /** Keeps a file that `sources` read until `replacedAt`, and profiles it once the engine has nothing else to do. */
  keepReplaced(of: FlowRef, sources: SourceNode[], file: Omit<FileRecord, 'flowId'>, replacedAt: number): Promise<void>;
  /** Makes a profile that is still waiting, now. */
  profileWaiting(id: string, options: ProfileOptions, onProgress: (progress: Progress) => void): Promise<ProfileRecord>;
  /** From the older of two profiles to the newer, unless `isSwapped`. `ids` has them in that order. */
  compareProfiles(
    of: FlowRef,
    sides: [ComparedSide, ComparedSide],
    isSwapped: boolean,
  ): Promise<Comparison & { ids: string[] }>;
  /** Cancels `profile`, `profileWaiting`, `suggest` and `relationships`. */
  cancelProfile(): Promise<void>;
  /** Whether the flow still has the rows that a stored profile is of. */
  isCurrent(of: FlowRef, profileId: string): Promise<boolean>;
  /**
   * The well-founded rules for a stored profile, in column order, counted on the flow as it stands: after the source,
   * or on the rows that reach the target. An error table has none.
   */
  suggest(of: FlowRef, profileId: string): Promise<Suggestion[]>;
  /** The relationships between the flow's sources. */
  relationships(of: FlowRef): Promise<FoundRelationship[]>;
  /** A stored profile as one HTML file, or as WhereScape's JSON, with the relationships of its table. */
  profileFile(of: FlowRef, profileId: string, format: 'html' | 'json'): Promise<Blob>;
}

/** What the page can ask of the engine's worker. A call rejects with a SluiceError, or an AbortError once cancelled. */
export interface EngineApi extends DatabaseApi, GovernApi, FixingApi, ProfileApi, TransferApi {
  /** Settles once the database has loaded. */
  ready(): Promise<void>;
  /** The files can be used at once; the promise settles when they are stored for good, which waits for `mayStore`. */
  addFiles(flowId: string, files: readonly HeldFile[], mayStore?: () => Promise<void>): Promise<void>;
  removeFiles(flowId: string, names: readonly string[]): Promise<void>;
  /** The first rows of a file that no flow has. */
  previewFile(file: File, read?: SourceNode['read']): Promise<Preview>;
  /** The first rows of a source's first file. It does not wait for the database. */
  preview(of: FlowRef, source: string): Promise<Preview>;
  /** A large file is described from a sample. */
  describeSource(of: FlowRef, source: string): Promise<SourceDescription>;
  /** From all its rows, once the engine has nothing else to do. */
  describeSourceExactly(of: FlowRef, source: string): Promise<SourceDescription>;
  /** It starts after a pause in the edits. A later call cancels an earlier one. */
  analyse(of: FlowRef, onProgress: (progress: Progress) => void): Promise<Analysis>;
  /** One rule's counts and failing values, far sooner than an analysis has them. A later call cancels an earlier one. */
  effect(of: FlowRef, rule: string, window: ValueWindow, onCounts: (counts: RuleCounts) => void): Promise<RuleEffect>;
  /** How a lookup's key fares, with the `limit` commonest that find nothing. A later call cancels an earlier one. */
  keyMatches(of: FlowRef, lookup: string, limit: number): Promise<KeyMatches>;
  /** The first `limit` groups of a node that finds duplicates. A later call cancels an earlier one. */
  review(of: FlowRef, node: string, limit: number): Promise<Review>;
  /** What rules that are not in the flow would make of the rows that `after` hands on, or in a checkpoint sees. */
  tryRules(of: FlowRef, after: string, rules: FlowNode[], window: ValueWindow): Promise<(RuleEffect | Problem)[]>;
  /** Runs the flow, and stores its tables and its record. A refused flow rejects, and leaves no record. */
  run(of: RunRef, onProgress: (progress: Progress) => void, supplied: Supplied, python: PagePython): Promise<RunRecord>;
  explainRun(flowId: string, session: number, signed: Pick<RunRecord, 'by' | 'why'>): Promise<void>;
  /** Sends the results that the last run could not, and gives its amended record. */
  publishRest(of: FlowRef, supplied: Supplied, python: PagePython): Promise<RunRecord>;
  /** Sends one row to a custom service, or to the built-in of that name. */
  testService(
    service: ServiceDefinition | string,
    use: ServiceUse,
    supplied: Supplied,
    python: PagePython,
  ): Promise<ServiceTest>;
  cancelTest(): Promise<void>;
  /** Merge & Export, as a CSV for a spreadsheet. `session` is a run of the flow as it stands, if there is one. */
  merged(of: FlowRef, node: string, session?: number): Promise<Blob>;
  /** The flow as an SQL script. A later call cancels an earlier one. */
  script(of: FlowRef, dialect: SqlDialect): Promise<Script>;
  /** Puts the tables back as they were before the last load, which must be that of the run `session`. */
  undoLoad(flowId: string, session: number): Promise<LastLoad>;
  /** A run's report, as one HTML file. */
  report(flowId: string, session: number, withExamples: boolean): Promise<Blob>;
  /** Cancels everything that is running or waiting. */
  cancel(): Promise<void>;
  shape(table: TableRef, view: TableView): Promise<TableShape>;
  page(table: TableRef, view: TableView, offset: number, limit: number): Promise<TableRow[]>;
  /** For a unique key's line in a stored error table: the other records with that key. */
  twins(errorsId: string, line: TableRow): Promise<Twins>;
  /** How many rows hold a cell that a spreadsheet would take for a formula. */
  formulaRows(table: TableRef): Promise<number>;
  /** Every row of the view, as a file. */
  download(table: TableRef, view: TableView, name: string, options: WriteOptions): Promise<Blob>;
}
