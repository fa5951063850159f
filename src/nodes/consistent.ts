import * as z from 'zod';
import { type Sql, sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { isNull } from '../expression/cells';
import { type Column, findColumn, sameName } from '../expression/column';
import { phrase, strong } from '../expression/words';
import { columnsAt, CONSTRAINT_FIELDS } from './constraint';
import { choiceField, columnField, field } from './field';
import { allEqual, cellsOf, hasNullPart, shownKey } from './keys';
import { defineKind, type Test } from './kind';
import { shown } from './message';

const fields = {
  column: columnField('A row fails where this differs from the commonest value of its group. In a tie, all fail.'),
  by: field(z.array(z.string()), {
    label: 'In rows with the same',
    help: 'Rows that are alike in all of these columns are a group. A row with an empty one is in no group.',
    editor: 'columns',
    required: true,
  }),
  ...CONSTRAINT_FIELDS,
  empty: choiceField(
    { pass: 'Pass', reject: 'Reject' },
    { label: 'When the cell is empty', help: 'It can only fail where its group has a value.', section: 'failure' },
  ),
};

/** Each row that has a group with a value, beside `usual`, its `votes`, the `runner_up`'s, and the group's `voters`. */
function besideUsual(rows: Sql, by: readonly Column[], column: Column): Sql {
  const names = by.map((_, i) => sql.raw(`group${i}`));
  const [group, parts] = [sql.join(names), cellsOf(by)];
  const votes = sql`
    SELECT ${sql.join(parts.map((cell, i) => sql`${cell} AS ${names[i] ?? null}`))}, ${column.cell} AS usual, count(*) AS votes
    FROM (${rows}) WHERE NOT ${hasNullPart([...by, column])} GROUP BY ${sql.join([...parts, column.cell])}`;
  const ranked = sql`
    SELECT *, row_number() OVER ranking AS place, lead(votes) OVER ranking AS runner_up, sum(votes) OVER (PARTITION BY ${group}) AS voters
    FROM (${votes}) WINDOW ranking AS (PARTITION BY ${group} ORDER BY votes DESC, usual)`;
  return sql`SELECT * FROM (${rows}) JOIN (SELECT * FROM (${ranked}) WHERE place = 1) ON ${allEqual(parts, names)}`;
}

export const consistent = defineKind({
  kind: 'consistent',
  role: 'constraint',
  group: 'Constraints',
  label: 'Rows agree',
  help: 'Rows that are alike in some columns must agree on another, as those with one zip code do on their city.',
  icon: 'equal',
  prefix: 'SAME',
  dimension: 'Consistency',
  fields,
  summary: ({ column, by = [] }) =>
    column && by.length > 0 ? `One ${column} per ${listed(by, 'and', 3)}` : 'Rows agree',

  problems({ column = '', by = [] }) {
    if (!by.some((name) => sameName(name, column))) return [];
    const cause = `Rows with the same ${column} always agree on it.`;
    return [{ field: 'by', cause, remedy: `Group the rows by the column that decides ${column}.` }];
  },

  passesWhen({ column, by = [] }) {
    if (!column || by.length === 0) return undefined;
    return phrase(strong(column), ' is the commonest among the rows with the same ', strong(listed(by)));
  },

  async check(node, rows) {
    const column = await locate({ field: 'column' }, () => findColumn(rows.columns, node.column ?? ''));
    const by = await columnsAt('by', rows, node.by);
    const requirement = `${column.name} must be the same in rows with the same ${listed(by.map(({ name }) => name))}`;
    const [isEmpty, isTie] = [sql`(${isNull(column)})`, sql`coalesce(votes = runner_up, false)`];
    const differs = sql`CASE WHEN ${isEmpty} THEN ${node.empty === 'reject'} ELSE ${isTie} OR ${column.cell} <> usual END`;
    const usual = shown({ cell: sql`usual`, nullMarkers: [] });
    const share = sql`CAST(votes AS VARCHAR) || ' of ' || CAST(voters AS VARCHAR)`;
    const finding = sql`CASE WHEN ${isTie} THEN 'the rows with ' || ${shownKey(by)} || ' have no commonest value'
      ELSE ${share} || ' with ' || ${shownKey(by)} || CASE WHEN votes = 1 THEN ' has ' ELSE ' have ' END || ${usual} END`;
    const beside = besideUsual(rows.query, by, column);
    const disagrees: Test = {
      over: sql`SELECT * FROM (${beside}) WHERE ${differs}`,
      verdict: sql`false`,
      message: sql`${`${column.name} is `} || ${shown(column)} || ', but ' || ${finding}`,
      reason: async () => sql`CASE WHEN ${isEmpty} THEN 'Empty' ELSE 'Disagrees' END`,
      columns: [column],
      likely: {
        value: sql`CASE WHEN NOT ${isTie} THEN usual END`,
        why: sql`'As in ' || ${share} || ' rows with ' || ${shownKey(by)}`,
        // A smaller majority than two thirds is often wrong.
        isSure: sql`votes > 1 AND 3 * votes >= 2 * voters`,
        restsOn: by,
      },
    };
    const isUnknown = hasNullPart(node.empty === 'reject' ? by : [...by, column]);
    const unknown: Test = {
      over: sql`SELECT * FROM (${rows.query}) WHERE ${isUnknown}`,
      verdict: sql`NULL::BOOLEAN`,
      message: sql`${requirement}`,
      reason: async () => sql`'Empty'`,
      columns: [column],
    };
    return { constraintType: 'CK', requirement, tests: [disagrees, unknown] };
  },
});
