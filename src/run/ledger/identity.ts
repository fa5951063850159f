// What an error is known by from run to run: its target, its rule, the columns that it blames, and its record.
import { type Sql, sql } from '../../database/sql';
import { nameKey, sameName } from '../../expression/column';
import { recordKeyOf } from '../../flow/keys';
import { comparedCells, hasNullPart, hasPart, presentColumns } from '../../nodes/keys';
import { cellAt, unionAll } from '../../nodes/rows';
import type { SourceNode } from '../../nodes/source';
import { idOf } from '../../nodes/stewardship';
import { marksOf, SOURCE_COLUMN } from '../error-table/error-table';
import type { Job } from '../jobs/job';
import { NAME_SEPARATOR } from './format';
import { type LedgerPath, type Listed, shownIn, withDelivered } from './found';

const [NAMING_COLUMNS, LONGEST_PART] = [3, 80];

/** `choices` give the result for each value of `subject`. */
export function chosenBy(subject: Sql, choices: Iterable<readonly [string, string | number]>): Sql {
  const all = [...choices];
  const [values, results] = [sql.join(all.map(([value]) => value)), sql.join(all.map(([, result]) => result))];
  return all.length > 0 ? sql`[${results}][list_position([${values}], ${subject})]` : sql`NULL`;
}

const inWords = (parts: readonly { name: string; cell: Sql }[]): Sql =>
  sql`concat_ws(', ', ${sql.join([...parts.map(({ name, cell }) => sql`${`${name} `} || left(${cell}, ${LONGEST_PART})`), null])})`;

/** The delivered cells that tell one record from another: all but the name of its file. */
export function namingCells(
  target: Listed['target'],
  { names, graph }: Pick<LedgerPath, 'names' | 'graph'>,
): { name: string; cell: Sql }[] {
  const fileColumns = graph.starts(target).flatMap(({ fileColumn }: SourceNode) => fileColumn?.trim() ?? []);
  return names.flatMap((name, i) =>
    fileColumns.some((other) => sameName(other, name)) ? [] : { name, cell: cellAt(i) },
  );
}

/**
 * A line's record, as a text to know it by and in words: its key, where that is filled and its own, or else its delivered cells.
 * `sharedKey` is the text that it would have if no other row had its key.
 */
async function recordOf(
  { target, findings }: Listed,
  { names, stage, graph }: LedgerPath,
): Promise<{ text: Sql; words: Sql; sharedKey: Sql }> {
  const cells = namingCells(target, { names, graph });
  // An empty cell leaves no trace, so that a column which is new since does not make it another record.
  const named = cells
    .toSorted((a, b) => (nameKey(a.name) < nameKey(b.name) ? -1 : 1))
    .map(({ name, cell }) => sql`${`${nameKey(name)}=`} || ${cell}`);
  const byCells = sql`CASE WHEN constraint_type = 'RD' THEN message ELSE concat_ws(${NAME_SEPARATOR}, ${sql.join([...named, null])}) END`;
  const firstCells = inWords(cells.filter(({ name }) => name !== SOURCE_COLUMN).slice(0, NAMING_COLUMNS));

  const [key, shown] = [recordKeyOf(graph, target), shownIn(findings)];
  const parts = presentColumns(key, stage.rows.columns)?.map((column) => ({ ...column, cell: shown(column.name) }));
  if (!parts) return { text: byCells, words: firstCells, sharedKey: sql`NULL::VARCHAR` };
  const clashes = [
    ...findings.violations.filter(({ type }) => type === 'S'),
    ...stage.violations,
    ...stage.accepted,
  ].filter(
    ({ constraintType, marked }) =>
      ['PK', 'AK'].includes(constraintType) &&
      marked.length === key.length &&
      marked.every((name) => hasPart(key, name)),
  );
  // A static error's number is that of the target's row.
  const numbers = clashes.map(({ type, query }) => sql`SELECT ${type === 'S' ? sql`-n` : sql`n`} FROM (${query})`);
  const isShared = numbers.length > 0 && sql`CASE WHEN type = 'S' THEN -n ELSE n END IN (${unionAll(numbers)})`;
  const byKey = sql`concat_ws(${NAME_SEPARATOR}, ${sql.join(await comparedCells(key, parts))})`;
  return {
    text: sql`CASE WHEN ${hasNullPart(parts)} OR ${isShared} THEN ${byCells} ELSE ${byKey} END`,
    words: sql`CASE WHEN ${hasNullPart(parts)} THEN ${firstCells} ELSE ${inWords(parts)} END`,
    sharedKey: sql`CASE WHEN NOT ${hasNullPart(parts)} AND ${isShared} THEN ${byKey} END`,
  };
}

/** A table with the ledger's fields for each of the lines, in their order, but for those that depend on earlier runs. */
export async function identified(listed: Listed, delivered: LedgerPath, job: Job): Promise<Sql> {
  const { target, findings } = listed;
  const { violations, session } = findings;
  const blamed = chosenBy(
    sql`marks`,
    new Map(violations.map((found) => [marksOf(found, findings), found.marked.join(NAME_SEPARATOR)])),
  );
  const ruleId = chosenBy(
    sql`node`,
    new Map(violations.map(({ node: name }) => [name, idOf(delivered.graph.find(name) ?? { name })])),
  );
  const { text, words, sharedKey } = await recordOf(listed, delivered);
  const described = sql`
    SELECT k, n, type, node, constraint_type, message, row_id, delivered_run, ${session} AS listed_run,
      (${blamed})::VARCHAR AS blamed, (${ruleId})::VARCHAR AS rule_id, md5(${text}) AS record_id, ${words} AS record,
      md5(${sharedKey}) AS key_id
    FROM (${withDelivered(listed, delivered)})`;
  const id = sql`upper(md5(concat_ws(${NAME_SEPARATOR}, ${idOf(target)}, type = 'S', rule_id, lower(blamed), record_id)))`;
  const lines = sql`SELECT *, ${id} AS first_id FROM (${described})`;
  // Rows that are the same in every cell have an error each.
  return job.table(sql`
    SELECT * EXCLUDE (first_id, copy), CASE WHEN copy = 1 THEN first_id ELSE upper(md5(first_id || copy)) END AS error_id
    FROM (SELECT *, row_number() OVER (PARTITION BY first_id ORDER BY k) AS copy FROM (${lines})) ORDER BY k`);
}
