import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { sameName } from '../../expression/column';
import { flowNameOf } from '../../nodes/target';
import type { Target } from '../evaluation/evaluator';
import { staticErrors } from '../evaluation/static-control';
import { nodeNamed } from '../inspection/analyse';
import { type Failures, listErrors, textList } from './failures';

/**
 * Adds the errors that static control finds in the target. A row of this delivery gets its number and all its cells in
 * the source, so that it can be corrected. A row of an earlier load has its number in the target, below zero.
 */
export async function withStaticErrors(failures: Failures): Promise<Failures> {
  const { evaluation, stage, names, table } = failures;
  const { graph, job } = evaluation;
  const target: Target = nodeNamed(graph.flow, failures.target);
  if (!target.staticControl) return failures;
  const [problem] = graph.path(target).flatMap((node) => evaluation.problemAt(node) ?? []);
  if (problem) throw new SluiceError(problem);
  const found = await listErrors(await staticErrors(target, evaluation), failures);
  const loaded = (await evaluation.load(target)).rows.columns.map(({ name }) => flowNameOf(target, name));
  const places = names.flatMap((name, i) => (loaded.some((other) => sameName(other, name)) ? i + 1 : []));
  // Rows that are alike pair off from the end, since a delivery comes after the earlier loads.
  const ranked = (rows: Sql): Sql => sql`
    SELECT *, dense_rank() OVER (PARTITION BY loaded ORDER BY n DESC) AS copy
    FROM (SELECT *, list_select(cells, [${sql.join(places)}]::INTEGER[]) AS loaded FROM (${rows})) WHERE loaded IN (
      SELECT list_select(cells, [${sql.join(places)}]::INTEGER[]) FROM ${found})`;
  const cells = textList(stage.rows.columns.map(({ cell }) => sql`coalesce(${cell}, '')`));
  const delivered = ranked(sql`SELECT n, ${cells} AS cells FROM (${stage.rows.query})`);
  // A rule that warns has reported the delivery's rows already.
  const all = await job.table(sql`
    FROM ${table} UNION ALL BY NAME
    SELECT s.k + (SELECT coalesce(max(k), 0) + 1 FROM ${table}) AS k, coalesce(d.n, -s.n) AS n, type, message,
      ${target.name} AS node, coalesce(d.cells, s.cells) AS cells, marks, offending, rule, listed_n
    FROM (${ranked(sql`FROM ${found}`)}) AS s LEFT JOIN (${delivered}) AS d USING (loaded, copy)
    WHERE NOT EXISTS (FROM ${table} AS f WHERE f.n = d.n AND f.node = s.node)`);
  return { ...failures, table: all };
}
