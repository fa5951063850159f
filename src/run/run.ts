import type { Connect } from '../connectors/link';
import { isCancellation, type Problem, problemOf, SluiceError } from '../errors/sluice-error';
import type { FileFormat, OutputTable, WriteOptions } from '../files/table';
import { writeTable } from '../files/write';
import type { Flow } from '../flow/flow';
import type { Write } from '../http/network';
import { isInDatabase } from '../nodes/in-database';
import type { Gateway } from '../services/gateway';
import type { Transactions } from './databases/transactions';
import type { RunFiles } from './evaluation/run-files';
import type { Job } from './jobs/job';
import { withoutValues } from './ledger/quality';
import { runIntoCsv, writeOutputs } from './loading/writing';
import { assertRunnable, evaluateFlow, type Outcome } from './outcome';
import type { Output } from './output';
import type { Summary } from './results';
import type { SourceFiles } from './sources/source-files';
import { archivedSummary, stateChange, withUndo } from './workspace/changes';
import { prepare, type WrittenTable } from './workspace/commit';
import { assertNoRepeat } from './workspace/deliveries';
import { EarlierRuns } from './workspace/earlier';
import { recordFailure } from './workspace/failure';
import { readState } from './workspace/first-release';
import { SUMMARY } from './workspace/layout';
import { notesOn } from './workspace/notes';
import { assertOwned, plannedFiles } from './workspace/ownership';
import {
  hasLoaded,
  nextSession,
  runChange,
  type RunRecord,
  type Signed,
  type StartedRun,
  WRITES_STAND,
} from './workspace/runs';
import { asJson, type State } from './workspace/state';
import type { Change, Workspace } from './workspace/workspace';

export interface RunRequest
  extends Partial<Pick<RunRecord, 'files' | 'environment' | 'withoutExamples'>>, Signed, SourceFiles {
  flow: Flow;
  /** Whose the tables are: the flow's id in the browser, and its name in a folder. */
  flowId: string;
  flowFile?: string;
  /** A format to write each table in, beside its CSV. */
  format?: FileFormat;
  appendAgain?: boolean;
  takeOver?: boolean;
}

/** The reports that a host stores with each run, by path. */
export interface Reports {
  paths: string[];
  /** `errors` has each target's error table, unless that is empty. */
  of(
    run: Pick<Outcome, 'summary' | 'counts' | 'problems'> & Pick<RunRecord, 'quality'>,
    errors: Map<string, OutputTable>,
    previous: Summary | undefined,
    job: Job,
  ): Promise<Record<string, string>>;
  ofFailure(problem: Problem): Record<string, string>;
}

/** What differs from host to host. It holds the lock on `workspace`. */
export interface RunHost {
  workspace: Workspace;
  /** Lends the run a database, and what it may call. */
  lend<T>(run: StartedRun, work: (job: Job, gateway?: Gateway) => Promise<T>): Promise<T>;
  connect: Connect;
  /** Refuses paths that the host could not write, or must not. */
  assertWritable?(paths: string[]): Promise<void>;
  reports?: Reports;
  /** An error of the host's own as the user's problem that it is. Any other stays as it is. */
  explained(error: unknown): unknown;
  onNote?: (text: string) => void;
}

export interface Finished {
  record: RunRecord;
  outcome: Outcome;
}

const CANCELLED = { cause: 'The run was cancelled.', remedy: WRITES_STAND };

const databaseSteps = (): Promise<typeof import('./databases/database-run')> => import('./databases/database-run');

class Run {
  readonly #writes: Write[] = [];
  #job?: Job;

  constructor(
    private readonly request: RunRequest,
    private readonly host: RunHost,
    private readonly before: State,
    readonly started: StartedRun,
  ) {}

  /** Guard, evaluate, write, commit, publish, record. */
  async toEnd(): Promise<Finished> {
    const { request, host, before, started } = this;
    const { flow, flowId, format = 'csv' } = request;
    assertRunnable(flow);
    const earlier = new EarlierRuns(host.workspace, before, flowId, flow);
    const planned = plannedFiles(flow, [...new Set(['csv' as const, format])], host.reports?.paths ?? []);
    await host.assertWritable?.(planned.map(({ path }) => path));
    if (!request.takeOver) await assertOwned(planned, earlier);
    return host.lend(started, async (job, gateway) => {
      this.#job = job;
      if (!flow.nodes.some(isInDatabase)) return this.#load(earlier, request, job, gateway);
      return (await databaseSteps()).withDatabases(request, host.connect, job, async (sources, tables) => {
        if (!request.takeOver) await tables?.assertOwn((target) => earlier.kept(target));
        const known = new EarlierRuns(host.workspace, before, flowId, flow, (target) => tables?.factsOf(target));
        return this.#load(known, { ...sources, tables }, job, gateway);
      });
    });
  }

  async #load(
    earlier: EarlierRuns,
    given: SourceFiles & { tables?: Transactions },
    job: Job,
    gateway?: Gateway,
  ): Promise<Finished> {
    const [{ request, host, before, started }, { tables }] = [this, given];
    const { outcome, written } = await this.#written(earlier, earlier.files(given, request.appendAgain), job, gateway);
    const { changes, archives, ...contents } = await job.trace.step({ label: 'Write the ledger' }, 0, () =>
      prepare(outcome, written, earlier, host.workspace),
    );
    const [notes, reports] = [await notesOn(outcome, earlier, contents), await this.#reports(outcome, job)];
    for (const { path } of reports) contents.files[path] = { flowId: request.flowId, session: started.session };
    const loadedIn = outcome.summary.status === 'error' ? undefined : started.session;
    const undoable = withUndo([...changes, ...reports], before, { ...contents, flowFile: request.flowFile }, loadedIn);
    const pending = await tables?.prepare(outcome, (target) => earlier.kept(target));
    job.signal.throwIfAborted();
    const all = [...archives, ...archivedSummary(before.summary, host.workspace), ...undoable.changes];
    let state: State = { ...undoable.state, summary: outcome.summary, pending };
    const committed = await this.#commit(all, outcome, state);
    if (tables && pending)
      state = await (await databaseSteps()).commitPending(tables, state, host.workspace, host.connect);
    for (const note of notes) host.onNote?.(note);
    return outcome.publish ? this.#published(committed, outcome.publish, state, job) : committed;
  }

  async #written(
    earlier: EarlierRuns,
    files: RunFiles,
    job: Job,
    lent?: Gateway,
  ): Promise<{ outcome: Outcome; written: WrittenTable[] }> {
    const { flow, format = 'csv', appendAgain } = this.request;
    const onWrite = (write: Write): void => {
      this.#writes.push(write);
      lent?.onWrite?.(write);
    };
    const write = async (output: Output, as: WriteOptions): Promise<WrittenTable> => {
      const file = await writeTable(output.table, `${output.name}.${as.format}`, as, job.host);
      return { output, format: as.format, file };
    };
    const { outcome, written } = await runIntoCsv(
      (onTarget) =>
        evaluateFlow(flow, files, this.started.session, job, {
          gateway: lent && { ...lent, onWrite },
          guard: appendAgain ? undefined : (evaluation) => assertNoRepeat(earlier, evaluation),
          onTarget,
        }),
      job,
      write,
    );
    // The CSV files are what later runs read, so another format comes beside them.
    if (format !== 'csv') written.push(...(await writeOutputs(outcome.outputs, format, job, write)));
    return { outcome, written };
  }

  async #reports(outcome: Outcome, job: Job): Promise<Change[]> {
    const errors = outcome.outputs.flatMap(({ role, node = '', table, rows }) =>
      role === 'errors' && rows > 0 ? [[node, table] as const] : [],
    );
    const texts = (await this.host.reports?.of(outcome, new Map(errors), this.before.summary, job)) ?? {};
    return Object.entries({ ...texts, [SUMMARY]: asJson(outcome.summary) }).map(([path, content]) => ({
      path,
      content,
    }));
  }

  #record(ending: Pick<RunRecord, 'status' | 'summary' | 'counts' | 'problems' | 'results' | 'quality'>): RunRecord {
    const milliseconds = Date.now() - this.started.startedAt;
    return { ...this.started, ...ending, milliseconds, steps: this.#job?.trace.steps ?? [], writes: this.#writes };
  }

  #finished(outcome: Outcome): Finished {
    const { summary, counts, problems, results } = outcome;
    const quality = this.started.withoutExamples ? withoutValues(outcome.quality) : outcome.quality;
    return { outcome, record: this.#record({ status: summary.status, summary, counts, problems, results, quality }) };
  }

  async #commit(changes: Change[], outcome: Outcome, state: State): Promise<Finished> {
    const [{ summary }, finished] = [outcome, this.#finished(outcome)];
    const records = [runChange(finished.record), stateChange({ ...state, summary })];
    await this.host.workspace.commit([...changes, ...records], `Run ${summary.session}`);
    return finished;
  }

  /** The load is over, so nothing that goes wrong from here on may say that it is not. */
  async #published(
    { outcome, record }: Finished,
    publish: NonNullable<Outcome['publish']>,
    state: State,
    job: Job,
  ): Promise<Finished> {
    const failed = (sofar: Outcome, error: unknown): Outcome => ({
      ...sofar,
      summary: { ...sofar.summary, status: 'error', loadStands: hasLoaded(record) || undefined },
      problems: [...sofar.problems, this.#problemOf(error)],
    });
    const final = await publish().then(
      (ending) => ({ ...outcome, ...ending }),
      (error: unknown) => failed(outcome, error),
    );
    return this.#reports(final, job)
      .then((reports) => this.#commit(reports, final, state))
      .catch((error: unknown) => this.#finished(failed(final, error)));
  }

  #problemOf(error: unknown): Problem {
    return isCancellation(error) ? CANCELLED : problemOf(this.host.explained(error));
  }

  /** However a run ends, its writes must be on record. Otherwise a cancel leaves no trace, and a refusal takes no number. */
  async fail(error: unknown): Promise<void> {
    const hasWrites = this.#writes.length > 0;
    if (isCancellation(error) && !hasWrites) return;
    const problem = this.#problemOf(error);
    const isRefusal = error instanceof SluiceError && error.outcome === 'refused' && !hasWrites;
    const record = isRefusal ? undefined : this.#record({ status: 'error', counts: {}, problems: [problem] });
    const reports = this.host.reports?.ofFailure(problem);
    await recordFailure(this.host.workspace, { flowId: this.request.flowId, problem, record, reports });
  }
}

/** The state, once a load that was cut off between its two commits is kept or taken back. */
async function settledState({ workspace, connect, onNote }: RunHost, { takeOver }: RunRequest): Promise<State> {
  const state = await readState(workspace);
  if (!state.pending) return state;
  const stands = await (await databaseSteps()).settle(workspace, connect, { takeOver });
  onNote?.(
    `Run ${state.pending.session} was cut off while it committed. ${stands ? 'Its load stands.' : 'It loaded nothing.'}`,
  );
  return readState(workspace);
}

/** Runs a flow under any host. It rejects where the run was refused, failed or was cancelled, and then no table has changed. */
export async function runFlow(request: RunRequest, host: RunHost): Promise<Finished> {
  const { flow, flowId, files = {}, environment, withoutExamples, by, why, scheduled } = request;
  const [startedAt, state] = [Date.now(), await settledState(host, request)];
  const session = await nextSession(host.workspace, state);
  const started = { flowId, session, startedAt, flow, files, environment, withoutExamples, by, why, scheduled };
  const run = new Run(request, host, state, started);
  try {
    return await run.toEnd();
  } catch (thrown) {
    const error = host.explained(thrown);
    // What ended the run, such as a full disk, may keep it from being recorded too.
    await run.fail(error).catch(() => undefined);
    throw error;
  }
}
