import type { Flow } from '../flow/flow';
import { hasRole } from '../nodes/registry';
import { errorTableName, statusTableName } from '../nodes/target';
import type { LedgerPart } from '../run/ledger/format';
import { ledgerPath } from '../run/workspace/layout';
import { keptTarget, NO_STATE, type State, storedState } from '../run/workspace/state';
import { store } from './active.browser';
import type { TableRecord } from './records';
import { flowIdOf } from './store';

/** The tables that a flow's runs have left. */
export interface StoredTables {
  flowId: string;
  state: State;
  tables: TableRecord[];
}

export const readTables = (flowId: string): Promise<StoredTables> =>
  store.readTogether(async () => {
    const state = (await storedState(store.texts(flowId))) ?? NO_STATE;
    const tables: TableRecord[] = [];
    for (const [path, { table, session }] of Object.entries(state.files)) {
      const id = table && (await store.fileId(flowId, path));
      if (table && id) tables.push({ ...table, id, session });
    }
    return { flowId, state, tables };
  });

export const tableNamed = (stored: StoredTables | undefined, name: string): TableRecord | undefined =>
  stored?.tables.find((table) => table.name === name);

/** A target's rows and its errors, under the name that it has now. Their `node` is the name that it had in their run. */
export function tablesOfTarget(
  stored: StoredTables | undefined,
  flow: Flow,
  name: string,
): { target?: TableRecord; errors?: TableRecord; status?: TableRecord } {
  const targets = flow.nodes.filter((node) => hasRole(node, 'target'));
  const node = targets.find((target) => target.name === name);
  const { loadedAs, listedAs } = (stored && node && keptTarget(stored.state, stored.flowId, node, targets)) ?? {};
  const target = loadedAs === undefined ? undefined : tableNamed(stored, loadedAs);
  const errors = listedAs === undefined ? undefined : tableNamed(stored, errorTableName(listedAs));
  const status = listedAs === undefined ? undefined : tableNamed(stored, statusTableName(listedAs));
  return {
    target: target && { ...target, name },
    errors: errors && { ...errors, name: errorTableName(name) },
    status: status && { ...status, name: statusTableName(name) },
  };
}

export const tableRecord = async (id: string): Promise<TableRecord | undefined> =>
  (await readTables(flowIdOf(id))).tables.find((table) => table.id === id);

/** A file of the ledger that goes with an error table. */
export async function ledgerFileOf(errorsId: string, part: LedgerPart): Promise<string | undefined> {
  const { flowId, state, tables } = await readTables(flowIdOf(errorsId));
  const { node } = tables.find(({ id }) => id === errorsId) ?? {};
  const kept = state.targets.findLast(({ listedAs }) => listedAs === node);
  return kept && store.fileId(flowId, ledgerPath(kept.ledger, part));
}
