import { sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { sameName } from '../../expression/column';
import { cellsOf } from '../../nodes/keys';
import type { FlowNode, StepResult } from '../../nodes/kind';
import { asCells, type Parent, type Rows } from '../../nodes/rows';
import type { Job } from '../jobs/job';
import { rejectedKeys } from './checkpoint';
import type { Stage } from './stage';

/** `rows` as a foreign key sees them, with the rejections of the path that led to them. */
export function asParent(rows: Rows, { violations }: Stage, flowName = (name: string): string => name): Parent {
  const checked = new Set(
    violations.map((found) => (found.areRowless ? undefined : found.rows)).filter((input) => input !== undefined),
  );
  return {
    rows,
    rejected: (key) =>
      [...checked].flatMap((input) => {
        const columns = key.flatMap(
          ({ name }) => input.columns.find((column) => sameName(column.name, flowName(name))) ?? [],
        );
        const keys = rejectedKeys(violations.filter((found) => found.rows === input));
        if (!keys || columns.length < key.length) return [];
        return sql`SELECT ${sql.join(cellsOf(columns))} FROM (${input.query}) WHERE k IN (${keys})`;
      }),
  };
}

/** MATCHES_NAME as a table to look in. */
export async function listAsParent(
  node: FlowNode,
  list: NonNullable<StepResult['outputs']>[number] | undefined,
  job: Job,
): Promise<Parent> {
  if (list?.role !== 'matches')
    throw new SluiceError({
      field: 'references',
      cause: `${node.name} lists no matches.`,
      remedy: 'Choose a node that finds duplicates, and that is set up and switched on.',
    });
  const { columns, query: listed } = list.table;
  const query = await job.renumbered(asCells(columns.map(({ cell }) => cell)), listed);
  const named = await job.columns(
    query,
    columns.map(({ name }) => name),
  );
  return { rows: { query, columns: named, count: list.rows, keyLimit: list.rows }, rejected: () => [] };
}
