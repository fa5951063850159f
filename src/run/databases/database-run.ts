// The steps that a run has only if it reads or loads a database.
import type { Connect } from '../../connectors/link';
import { problemOf, SluiceError } from '../../errors/sluice-error';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import type { RunFiles } from '../evaluation/run-files';
import type { Job } from '../jobs/job';
import type { SourceFiles } from '../sources/source-files';
import type { State } from '../workspace/state';
import type { Workspace } from '../workspace/workspace';
import { withCopies, withLinks } from './copies';
import { confirm, settle } from './pending';
import { isTableTarget } from './tables';
import { Transactions } from './transactions';

export { settle };

/** Lends `work` the sources' rows, and an open transaction for each connection that a target loads. */
export async function withDatabases<T>(
  { flow, ...files }: SourceFiles & { flow: Flow },
  connect: Connect,
  job: Job,
  work: (sources: SourceFiles, transactions?: Transactions) => Promise<T>,
  access: 'read' | 'write' = 'write',
): Promise<T> {
  const [graph, sources] = [new Graph(flow), await withCopies(flow, files, connect, job)];
  if (!graph.targets.some(isTableTarget)) return work(sources);
  return withLinks(connect, job.signal, async (open) =>
    work(sources, await new Transactions(graph, open, job).open(access)),
  );
}

/** The same for work that must write nothing. */
export const withReadDatabases = <T>(
  input: SourceFiles & { flow: Flow },
  connect: Connect,
  job: Job,
  work: (files: RunFiles) => Promise<T>,
): Promise<T> =>
  withDatabases(
    input,
    connect,
    job,
    (sources, found) => work({ ...sources, tables: found && { layout: found.layout, rows: found.rows } }),
    'read',
  );

/** Commits the databases once the workspace has the load as pending. It rejects unless the load stands. */
export async function commitPending(
  transactions: Transactions,
  state: State,
  workspace: Workspace,
  connect: Connect,
): Promise<State> {
  const known = new Map<string, boolean>();
  try {
    await transactions.commit((connection) => known.set(connection, true));
  } catch (error) {
    await transactions.close();
    // Those after the one that failed were never asked to commit.
    for (const { connection } of state.pending?.transactions.slice(known.size + 1) ?? []) known.set(connection, false);
    const stands = await settle(workspace, connect, { known }).catch((unsettled: unknown) => {
      const cause = `${problemOf(error).cause} It is not known whether all the tables were loaded.`;
      const told = problemOf(unsettled);
      throw new SluiceError(
        told.overrule ? told : { cause, remedy: 'Run the flow again, which finds that out first.' },
        'failed',
      );
    });
    if (!stands) throw error;
    return { ...state, undo: undefined, pending: undefined };
  }
  // The load stands, and the next run confirms it if this cannot.
  return confirm(workspace, state).catch(() => state);
}
