import { isCorrection } from '../../flow/corrections';
import type { TableRow, TableView } from '../../run/results';
import { type WayStep, wayOf } from '../../run/row-way';
import type { RunRecord } from '../../run/workspace/runs';
import { type StoredTables, tablesOfTarget } from '../../workspace/tables.browser';
import { engine } from '../engine/client';
import { ODI, ODI_FROM_END } from '../results/error-table';
import { flowRef } from '../state/flow-store';

export interface Step extends WayStep {
  /** Each as its column, what it held, and what it holds now. */
  changes: string[][];
}

const MOST_LINES = 1000;

export const isStatic = ({ cells }: TableRow): boolean => cells[ODI.type] === 'S';

/** An E$ row's way, read from the tables of the run that found it. A static error's number is the target's own. */
export async function loadWay(row: TableRow, name: string, run: RunRecord, stored: StoredTables): Promise<Step[]> {
  const target = tablesOfTarget(stored, flowRef().flow, name).errors?.node ?? name;
  const number = row.cells[ODI.row];
  const view: TableView = { filters: [{ column: ODI.row, test: 'equals', value: number ?? '' }] };
  const linesIn = async (role: string, node: string): Promise<TableRow[]> => {
    const table = stored.tables.find((record) => record.role === role && record.node === node);
    return table ? engine().page({ stored: table.id }, view, 0, MOST_LINES) : [];
  };
  const errors = (await linesIn('errors', target))
    .filter((other) => isStatic(other) === isStatic(row))
    .map(({ cells }) => ({
      node: cells.at(ODI_FROM_END.rule) ?? '',
      type: cells[ODI.type] ?? '',
      message: cells[ODI.message] ?? '',
    }));
  const way = wayOf(run.flow, target, run.counts, errors);
  if (isStatic(row) || !number)
    return way.flatMap((step) => (step.messages.length > 0 ? { ...step, changes: [] } : []));
  return Promise.all(
    way.map(async (step) => {
      const lines = isCorrection(step.node) ? await linesIn('changes', step.node.name) : [];
      return { ...step, changes: lines.map(({ cells }) => cells.slice(1).map((cell) => cell ?? '')) };
    }),
  );
}
