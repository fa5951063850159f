import type { Transaction } from 'dexie';
import { CHECK_TABLE } from '../flow/problems';
import type { OutputInfo } from '../run/results';
import { ledgerPath, runPath, STATE, tablePath, undoPath } from '../run/workspace/layout';
import { hasLoaded, type RunRecord } from '../run/workspace/runs';
import { asJson, type Contents, type KeptTarget, type State, STATE_VERSION } from '../run/workspace/state';
import type { EntryRecord } from './records';

/** `appended` has a digest of each source file in a target. */
type Tables = Record<string, OutputInfo & { id: string; session: number; appended?: string[] }>;

interface Shelf {
  flowId: string;
  tables: Tables;
  beforeLoad?: { session: number; tables: Tables };
}

/** `names` are those of all the shelf's targets, whose places number their ledgers. */
function contentsOf(
  shelf: Tables,
  flowId: string,
  names: string[],
  runs: RunRecord[],
): { contents: Contents; ids: Map<string, string> } {
  const tables = Object.values(shelf);
  const ids = new Map(tables.map(({ name, id }) => [tablePath(name), id]));
  const files = tables.map(
    ({ name, role, node, rows, session }) =>
      [tablePath(name), { flowId, session, table: { name, role, node, rows } }] as const,
  );
  const targets = tables
    .filter(({ role }) => role === 'errors')
    .map(({ node = '', id }): KeptTarget => {
      const [ledger, loaded] = [names.indexOf(node) + 1, tables.find(({ name }) => name === node)];
      ids.set(ledgerPath(ledger, 'lines'), `${id}-marks`);
      const deliveries = (loaded?.appended ?? []).map((digest) => ({
        file: '',
        session: 0,
        signature: `bytes:${digest}`,
      }));
      return {
        flowId,
        id: node,
        ledger,
        listedAs: node,
        loadedAs: loaded?.name,
        loadedIn: 0,
        undatedRun: 0,
        deliveries,
      };
    });
  const { summary } = runs.find((run) => run.flowId === flowId && run.session === shelf[CHECK_TABLE]?.session) ?? {};
  return { contents: { summary, files: Object.fromEntries(files), targets }, ids };
}

function entriesOf({ flowId, tables, beforeLoad }: Shelf, runs: RunRecord[]): EntryRecord[] {
  const names = Object.values(tables).flatMap(({ role, node = '' }) => (role === 'errors' ? node : []));
  const [now, before] = [
    contentsOf(tables, flowId, names, runs),
    contentsOf(beforeLoad?.tables ?? {}, flowId, names, runs),
  ];
  const undo = beforeLoad && { session: beforeLoad.session, before: before.contents, paths: [...now.ids.keys()] };
  const state: State = { version: STATE_VERSION, ...now.contents, undo };
  const files = [...now.ids, ...[...before.ids].map(([path, file]) => [undoPath(path), file] as const)];
  return [
    ...files.map(([path, file]) => ({ flowId, path, createdAt: 0, file })),
    { flowId, path: STATE, createdAt: 0, text: asJson(state) },
  ];
}

/** Turns the stores `shelves` and `runs` into entries. The tables' files stay where they are. */
export async function upgradeVersion1(transaction: Transaction): Promise<void> {
  const runs = await transaction.table<RunRecord>('runs').toArray();
  const shelves = await transaction.table<Shelf>('shelves').toArray();
  const records = runs.map((run): EntryRecord => {
    const summary = run.summary && run.undone && hasLoaded(run) ? { ...run.summary, undone: true } : run.summary;
    return {
      flowId: run.flowId,
      path: runPath(run.session),
      createdAt: run.startedAt,
      text: JSON.stringify({ ...run, summary }),
    };
  });
  await transaction
    .table<EntryRecord>('entries')
    .bulkAdd([...records, ...shelves.flatMap((shelf) => entriesOf(shelf, runs))]);
}
