import { type Sql, sql } from '../../database/sql';
import { sameName } from '../../expression/column';
import { allEqual, comparedCells, hasPart, type Key } from '../../nodes/keys';
import { numberInWords } from '../../nodes/origins';
import { hasRole } from '../../nodes/registry';
import { asCells, unionAll } from '../../nodes/rows';
import { checkRule, constraintKind, type Rule } from '../evaluation/checkpoint';
import { nodeNamed } from '../inspection/analyse';
import { type Failures, mendedColumn, numberedAsAt } from './failures';

/** What a new value would do to some rows, at the checkpoint of the rule that they broke. */
export interface FixEffect {
  rows: number;
  /** All the rows there that hold the old value, whether or not they fail. */
  holders: number;
  /** Those that would still break the rule. Missing where the node is no rule. */
  failing?: number;
  /** The other rules that would reject some of them. */
  others: { rule: string; rows: number; first: string }[];
}

export interface NewValue {
  rule: string;
  column: string;
  was: string;
  to: string;
}

/**
 * `numbers` is a query for the rows' numbers. Only those rows are checked, with their `pending` corrections, and for a
 * key those that they could clash with.
 */
export async function tryValue(
  failures: Failures,
  pending: Sql,
  numbers: Sql,
  { rule: name, column: shownName, was, to }: NewValue,
): Promise<FixEffect> {
  const { evaluation, target, table, names } = failures;
  const { job, graph, tally } = evaluation;
  const node = nodeNamed(graph.flow, name);
  const stage = await evaluation.input(graph.checkpoint(node)[0] ?? node);
  const end = nodeNamed(graph.flow, target);
  const [column, nameAtTarget] = [graph.nameBefore(end, node)(shownName), graph.nameAt(node, end)];
  const numbered = await numberedAsAt(target, stage.rows, evaluation);
  const { query, columns, origins } = numbered;
  const edited = mendedColumn(numbered, column, name);
  const { cell } = edited;
  const chosen = await job.table(sql`SELECT * FROM (${query}) WHERE n IN (${numbers})`);
  const rows = await job.count(sql`FROM ${chosen}`);
  const holders = await job.count(sql`SELECT 1 FROM (${query}) WHERE coalesce(${cell}, '') = ${was}`);
  if (!hasRole(node, 'constraint')) return { rows, holders, others: [] };

  const changed = await job.db.rows<{ place: number }>(
    sql`SELECT DISTINCT place::INTEGER AS place FROM ${pending} WHERE n IN (SELECT n FROM ${chosen})`,
  );
  const placeOf = (wanted: string): number => names.findIndex((other) => sameName(other, nameAtTarget(wanted))) + 1;
  const cells = columns.map((other) => {
    const place = placeOf(other.name);
    if (other.cell === cell) return sql`nullif(${to}::VARCHAR, '')`;
    if (!changed.some((found) => found.place === place)) return other.cell;
    const now = sql`SELECT coalesce(now, '') FROM ${pending} AS p WHERE p.n = c.n AND place = ${place}`;
    return sql`nullif(coalesce((${now}), ${other.cell}), '')`;
  });
  const mended = sql`SELECT k, n, ${asCells(cells)} FROM ${chosen} AS c`;
  async function rivalsUnder(key: Key): Promise<Sql> {
    const part = key.filter((other) => sameName(other.name, column));
    const [ours, typed] = [
      await comparedCells(part, [edited]),
      await comparedCells(part, [{ ...edited, cell: sql`${to}` }]),
    ];
    return sql`
      SELECT k, n, ${asCells(columns.map((other) => other.cell))} FROM (${query})
      WHERE ${allEqual(ours, typed)} AND k NOT IN (SELECT k FROM ${chosen})`;
  }

  async function breaking(rule: Rule): Promise<Sql> {
    const key = constraintKind(rule).key?.(rule).key;
    if (key && !hasPart(key, column)) {
      const rekeyed = sql`SELECT n FROM ${pending} WHERE place IN (${sql.join(key.map((part) => placeOf(part.name)))})`;
      return sql`SELECT n FROM ${table} WHERE node = ${rule.name} AND n NOT IN (${rekeyed})`;
    }
    const tried = { ...numbered, query: key ? unionAll([mended, await rivalsUnder(key)]) : mended };
    // A clash is reported whichever copy would be kept.
    const strict = key ? { ...rule, keep: undefined } : rule;
    const { violations } = await checkRule(strict, tried, evaluation.contextFor(rule, undefined, stage));
    return unionAll(violations.map((found) => sql`SELECT n FROM (${found.query})`));
  }

  const [first] = graph.checkpoint(node);
  const { counts } = tally;
  const rules: Rule[] = graph.path(end).filter((other) => graph.checkpoint(other)[0] === first);
  const results: FixEffect['others'] = [];
  for (const rule of rules) {
    if (rule !== node && (!counts[rule.name]?.isApplied || rule.severity === 'warn')) continue;
    const found = await job.row<{ rows: number; first: number }>(
      sql`SELECT count(*)::DOUBLE AS rows, min(n)::DOUBLE AS first FROM ${chosen} WHERE n IN (${await breaking(rule)})`,
    );
    results.push({ rule: rule.name, rows: found.rows, first: numberInWords(origins, found.first) });
  }
  const failing = results.find((result) => result.rule === name)?.rows;
  return { rows, holders, failing, others: results.filter((result) => result.rule !== name && result.rows > 0) };
}
