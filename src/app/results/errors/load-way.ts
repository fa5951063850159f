import { isCorrection } from '../../../flow/corrections';
import type { TableRow } from '../../../run/results';
import { type WayStep, wayOf } from '../../../run/inspection/row-way';
import type { ErrorLine } from '../error-table';
import { type ErrorSheet, linesOfRow } from './sheet';

export interface ShownStep extends WayStep {
  /** Each as its column, what it held, and what it holds now. */
  changes: string[][];
}

/** Lines of CHANGES have a row's number, its file where the correction sees several, and then the change. */
const changesIn = (lines: readonly TableRow[], file?: string): string[][] =>
  lines
    .filter(({ cells }) => cells.length === 4 || cells[1] === file)
    .map(({ cells }) => cells.slice(-3).map((cell) => cell ?? ''));

/** The way of a record with these errors, read from the tables of the run that found them. */
export async function loadWay(errors: ErrorLine[], { run, ranAs, stored }: ErrorSheet): Promise<ShownStep[]> {
  const { row, file, type } = errors[0] ?? {};
  const found = errors.map((error) => ({ ...error, node: error.rule }));
  const way = run ? wayOf(run.flow, ranAs, run.counts, found) : [];
  if (type === 'S' || row === undefined)
    return way.flatMap((step) => (step.messages.length > 0 ? { ...step, changes: [] } : []));
  return Promise.all(
    way.map(async (step) => {
      const table = stored?.tables.find(({ role, node }) => role === 'changes' && node === step.node.name);
      const lines = table && isCorrection(step.node) ? await linesOfRow(table.id, 0, row) : [];
      return { ...step, changes: changesIn(lines, file) };
    }),
  );
}
