import { type Sql, sql } from '../database/sql';
import { unpivoted } from '../database/unpivot';
import { unlessRefused } from '../errors/sluice-error';
import { sameName } from '../expression/column';
import { cellsOf } from '../nodes/keys';
import type { FlowNode } from '../nodes/kind';
import { constraintKind } from '../run/evaluation/checkpoint';
import type { Evaluation } from '../run/evaluation/evaluation';
import type { Stage } from '../run/evaluation/stage';

/** Up to this many rows, planning a rule's query takes longer than running it. */
const FEW_ROWS = 10_000;

/** A rule on one column. */
interface Candidate {
  node: FlowNode;
  column: string;
}

/**
 * Finds the rules that reject no row of a short table, which most do. The columns are stacked into one, so that all the
 * rules that ask the same of a value share a query. A rule that compares rows is never among those found.
 */
export async function harmlessAmong<Rule extends Candidate>(
  rules: readonly Rule[],
  stage: Stage,
  evaluation: Evaluation,
): Promise<Set<Rule>> {
  const [{ rows }, { job }] = [stage, evaluation];
  if (rows.count > FEW_ROWS) return new Set();
  const columns = rows.columns.filter(({ name }) => rules.some(({ column }) => sameName(column, name)));
  const alike = new Map<string, { verdict: Sql; members: { rule: Rule; place: number }[] }>();
  for (const rule of rules) {
    const place = columns.findIndex(({ name }) => sameName(name, rule.column));
    const [column, context] = [columns[place], evaluation.contextFor(rule.node, undefined, stage)];
    if (!column) continue;
    const alone = { ...rows, columns: [{ ...column, cell: sql`v` }] };
    const [test, other] =
      (await constraintKind(rule.node).check(rule.node, alone, context).catch(unlessRefused))?.tests ?? [];
    if (!test || other || test.over) continue;
    const group = alike.get(test.verdict.text) ?? { verdict: test.verdict, members: [] };
    group.members.push({ rule, place });
    alike.set(test.verdict.text, group);
  }
  const harmless = new Set<Rule>();
  if (alike.size === 0) return harmless;
  const stacked = await job.table(
    sql`SELECT DISTINCT * FROM ${unpivoted(rows.query, [...cellsOf(columns).entries()])}`,
  );
  for (const { verdict, members } of alike.values()) {
    const failing = await job.db.rows<{ place: number }>(sql`
      SELECT DISTINCT i::DOUBLE AS place FROM ${stacked}
      WHERE i IN (${sql.join(members.map(({ place }) => place))}) AND NOT (${verdict})`);
    for (const { rule, place } of members) if (!failing.some((found) => found.place === place)) harmless.add(rule);
  }
  return harmless;
}
