import { sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { columnNames } from '../../files/header';
import type { OutputTable } from '../../files/table';
import { addsRowsOn } from '../../flow/loading';
import type { FlowNode } from '../../nodes/kind';
import { originColumns } from '../../nodes/origins';
import { gathers } from '../../nodes/registry';
import { asCells, cellAt } from '../../nodes/rows';
import { RECORD_ID } from '../../services/definition';
import type { Evaluation } from '../evaluation/evaluation';
import type { Job } from '../jobs/job';

/**
 * Merge & Export: the source's rows, each beside the outputs of the services on the way to `node`, itself included.
 * A row that left before a service has nothing there.
 */
export async function mergedTable(node: FlowNode, evaluation: Evaluation, job: Job): Promise<OutputTable> {
  const refuse = (cause: string, remedy: string): never => {
    throw new SluiceError({ node: node.name, cause, remedy });
  };
  const multiplier = addsRowsOn(evaluation.graph, node);
  if (multiplier)
    refuse(
      `${multiplier.name} may give several rows for one ${RECORD_ID}, so they cannot be merged.`,
      "Take the target's rows instead.",
    );
  const { source, answers, waiting } = await evaluation.stage(node);
  if (waiting !== undefined) refuse('Its rows wait for a call.', 'Run the flow first.');
  const combine = evaluation.graph.path(node).find(gathers);
  if (combine)
    refuse(`Its rows come through ${combine.name}, and so from no one source.`, "Take the target's rows instead.");
  if (!source || answers.length === 0)
    return refuse("There are no source's rows that a service has seen.", 'Select a service.');

  const parts = [source.rows, ...answers.map(({ table }) => table)];
  const partAt = (index: number): ReturnType<typeof cellAt> => sql.raw(`part${index}`);
  const [own, ...others] = parts.map(
    ({ query, columns }, i) =>
      sql`(SELECT k, ${i === 0 ? sql`n,` : sql``} ${asCells(columns.map(({ cell }) => cell))} FROM (${query})) AS ${partAt(i)}`,
  );
  const cells = parts.flatMap(({ columns }, i) => columns.map((_, place) => sql`${partAt(i)}.${cellAt(place)}`));
  const whence = originColumns(source.rows.origins, RECORD_ID);
  const table = await job.table(sql`
    SELECT part0.k, ${asCells([...whence.map(({ cell }) => cell), ...cells])}
    FROM ${own ?? null} ${sql.join(
      others.map((other) => sql`LEFT JOIN ${other} USING (k)`),
      ' ',
    )} ORDER BY part0.k`);
  const outputs = answers.flatMap(({ node: name, table: { columns } }) =>
    columns.map((column) => `${name}.${column.name}`),
  );
  const names = [...[...whence, ...source.rows.columns].map(({ name }) => name), ...outputs];
  return {
    query: sql`SELECT * FROM ${table}`,
    columns: columnNames(names, names.length).map((name, i) => ({ name, cell: cellAt(i) })),
  };
}
