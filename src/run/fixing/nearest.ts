import { type Sql, sql } from '../../database/sql';
import { caseless } from '../../expression/cells';
import { isNull } from '../../expression/cells';
import { findColumn } from '../../expression/column';
import type { EditorKey } from '../../nodes/field';
import type { FlowNode } from '../../nodes/kind';
import { kindOf } from '../../nodes/registry';
import type { Evaluation } from '../evaluation/evaluation';
import { nodeNamed } from '../inspection/analyse';
import { textList } from './failures';

/** Past this many pairs of values, only case, accents and spaces may differ. */
const MOST_COMPARISONS = 500_000;

/** A query for `valid`: the values that a list allows, or that a foreign key looks in. */
async function validValues(rule: FlowNode, evaluation: Evaluation): Promise<Sql | undefined> {
  const { fields } = kindOf(rule);
  const setting = (editor: EditorKey): unknown =>
    rule[Object.keys(fields).find((key) => fields[key]?.editor === editor) ?? ''];
  const list = setting('values') as unknown[] | undefined;
  if (list) return sql`SELECT unnest(${textList(list.map(String))}) AS valid`;
  const { node, columns: [name] = [] } = (setting('reference') ?? {}) as { node?: string; columns?: string[] };
  if (node === undefined || name === undefined) return undefined;
  const { rows } = await evaluation.parentOf(rule);
  const column = findColumn(rows.columns, name);
  return sql`SELECT ${column.cell} AS valid FROM (${rows.query}) WHERE NOT ${isNull(column)}`;
}

const folded = (text: Sql): Sql => sql`strip_accents(${caseless(sql`regexp_replace(${text}, '[\s\pZ]', '', 'g')`)})`;
const digits = (text: Sql): Sql => sql`regexp_replace(${text}, '\D', '', 'g')`;

/**
 * For each value that has one, the valid value that it is a slip for: one letter off from four letters up, two from
 * eight. Another digit makes another thing, and where two are as near, neither is offered.
 */
export async function nearestValid(
  rule: string,
  values: readonly string[],
  evaluation: Evaluation,
): Promise<Map<string, string>> {
  const { job, graph } = evaluation;
  const valid = values.length > 0 && (await validValues(nodeNamed(graph.flow, rule), evaluation));
  if (!valid) return new Map();
  const known = await job.table(
    sql`SELECT valid, ${folded(sql`valid`)} AS form FROM (SELECT DISTINCT valid FROM (${valid}))`,
  );
  const isFew = (await job.count(sql`FROM ${known}`)) * values.length <= MOST_COMPARISONS;
  const mayBeMeant = isFew ? sql`${digits(sql`form`)} = ${digits(sql`typed`)}` : sql`form = typed`;
  const pairs = await job.db.rows<{ value: string; valid: string }>(sql`
    SELECT value, any_value(valid) AS valid FROM (
      SELECT value, valid FROM (
        SELECT *, damerau_levenshtein(form, typed) AS distance
        FROM (SELECT value, ${folded(sql`value`)} AS typed FROM (SELECT unnest(${textList(values)}) AS value))
        JOIN ${known} ON ${mayBeMeant} AND abs(length(form) - length(typed)) <= 2)
      WHERE distance <= least(2, least(length(form), length(typed)) // 4)
      QUALIFY distance = min(distance) OVER (PARTITION BY value))
    GROUP BY value HAVING count(*) = 1`);
  return new Map(pairs.map((pair) => [pair.value, pair.valid]));
}
