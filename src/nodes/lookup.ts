import * as z from 'zod';
import { type Sql, sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { textOrNull } from '../expression/cells';
import { findColumn, sameName } from '../expression/column';
import { compileTotal } from '../expression/compile';
import { parseExpression } from '../expression/parse';
import { wireOf } from './answers';
import { oneLine, scopeOf } from './constraint';
import { choiceField, field } from './field';
import { cellsOf, hasNullPart, shownKey } from './keys';
import { defineKind, type NodeOf } from './kind';
import { matchingFields, matchingOf, matchingProblems, referenceName, referenceOf } from './matching';
import { shown } from './message';
import { cellAt, type Context, type MadeColumn, type Parent, type Rows, type Violations } from './rows';
import { STEWARD_FIELDS } from './stewardship';

const brought = z.strictObject({ name: z.string(), from: z.string().optional(), total: z.string().optional() });
export type Brought = z.infer<typeof brought>;

const fields = {
  ...matchingFields('Look in'),
  bring: field(z.array(brought), {
    label: 'Columns to bring',
    help: 'Each has a `name`, and either the column that it comes `from` or a `total` over all matches, such as `SUM(qty * price)`.',
    names: 'brought',
    editor: 'bring',
    required: true,
  }),
  missing: choiceField(
    { reject: 'Reject', empty: 'Leave empty' },
    { label: 'With no match', help: 'A key with an empty part is never rejected.', section: 'failure' },
  ),
  ...STEWARD_FIELDS,
};

export type LookupNode = NodeOf<typeof fields>;

/** Aggregates over a key's matches. `fault` is NULL unless they give no one value. */
interface Answer {
  value: Sql;
  fault: Sql;
  made: Omit<MadeColumn, 'name' | 'cell'>;
}

async function answerFor({ from, total = '' }: Brought, parent: Rows, context: Context): Promise<Answer> {
  if (from === undefined) {
    const { text, kind, origin, noAnswer, whyNoAnswer } = await compileTotal(
      await parseExpression(total),
      scopeOf(parent, context),
    );
    const fault = sql`CASE WHEN ${noAnswer} THEN concat_ws(': ', ${`${oneLine(total)} has no answer`}, ${whyNoAnswer}) END`;
    return { value: text, fault, made: { kind, origin } };
  }
  const origin = findColumn(parent.columns, from);
  const text = sql`coalesce(${textOrNull(origin)}, '')`;
  const [lowest, highest] = [sql`min(${text})`, sql`max(${text})`];
  const both = sql.join(
    [lowest, highest].map((cell) => shown({ cell, nullMarkers: [] })),
    " || ' and ' || ",
  );
  const fault = sql`CASE WHEN ${lowest} <> ${highest} THEN ${`its matches disagree on ${origin.name}: `} || ${both} END`;
  return { value: sql`nullif(${lowest}, '')`, fault, made: { origin, isCopy: true } };
}

export const lookup = defineKind({
  kind: 'lookup',
  role: 'step',
  group: 'Shaping',
  label: 'Lookup',
  help: 'Brings columns or totals from the matching rows of another table. It never adds a row.',
  icon: 'lookup',
  prefix: 'LOOKUP',
  dimension: 'Consistency',
  fields,
  summary: ({ bring = [], references }) =>
    bring.length > 0 && references?.node
      ? `${listed(
          bring.map(({ name }) => name),
          'and',
          3,
        )} from ${referenceName({ references })}`
      : 'Lookup',
  reference: referenceOf,
  writes: ({ bring = [] }) => bring.map(({ name }) => name.trim()),
  compounds: true,

  problems(node) {
    const { bring = [] } = node;
    const twice = bring.find(
      ({ name }, i) => !name.trim() || bring.findIndex((other) => sameName(other.name, name)) < i,
    );
    const unclear = bring.find(({ from, total }) => (from === undefined) === !total?.trim());
    const own = twice
      ? {
          cause: twice.name.trim()
            ? `It brings two columns named "${twice.name}".`
            : 'A column that it brings has no name.',
          remedy: 'Give each a name of its own.',
        }
      : unclear && {
          cause: `It does not say what to bring as "${unclear.name}".`,
          remedy: 'Give it either a column or a total.',
        };
    return [...matchingProblems(node), ...(own ? [{ field: 'bring', ...own }] : [])];
  },

  async apply(node, rows, context, setting) {
    const [{ bring = [] }, { rows: parent }] = [node, setting?.parent as Parent];
    const matching = await matchingOf(node, rows, parent);
    const answers = await locate({ field: 'bring' }, () =>
      Promise.all(bring.map((one) => answerFor(one, parent, context))),
    );
    const named = (prefix: string, i: number): Sql => sql.raw(`${prefix}${i}`);
    const found = matching.grouped([
      ...answers.map(({ value }, i) => sql`${value} AS ${named('found', i)}`),
      sql`coalesce(${sql.join([...answers.map(({ fault }) => fault), null])}) AS fault`,
    ]);
    // Over no rows a count is 0, and anything else is empty.
    const none = sql`SELECT ${sql.join(answers.map(({ value }, i) => sql`${value} AS ${named('none', i)}`))} FROM (SELECT * FROM (${parent.query}) WHERE false) GROUP BY ()`;

    const cells = cellsOf(rows.columns);
    const places = bring.map(({ name }, i) => {
      const own = rows.columns.findIndex((column) => sameName(column.name, name));
      const place = own < 0 ? cells.length : own;
      cells[place] =
        sql`CASE WHEN matches IS NULL THEN ${cells[place] ?? named('none', i)} ELSE ${named('found', i)} END`;
      return place;
    });
    const [key, { requirement }] = [shownKey(matching.key), matching];
    const isMissed = sql`${node.missing !== 'empty'} AND matches IS NULL AND NOT ${hasNullPart(matching.key)}`;
    const table = await context.table(sql`
      SELECT ${wireOf(cells)}, CASE WHEN ${isMissed} THEN ${`${requirement}, but `} || ${key} || ' is not there'
        WHEN fault IS NOT NULL THEN ${key} || ${` is in ${referenceName(node)}, but `} || fault END AS message
      FROM (${rows.query}) AS ours LEFT JOIN (${found}) AS theirs ON ${matching.on} CROSS JOIN (${none}) AS nothing ORDER BY k`);

    const failed = sql`SELECT k, n, message FROM ${table} WHERE message IS NOT NULL`;
    const marked = matching.key.map(({ name }) => name);
    const errors: Violations = {
      node: node.name,
      type: 'F',
      constraintType: 'LK',
      requirement,
      query: failed,
      count: await context.count(failed),
      rows,
      marked,
    };
    const query = sql`SELECT ${wireOf(cells.map((_, i) => cellAt(i)))} FROM ${table}`;
    const columns = [...rows.columns];
    for (const [i, place] of places.entries())
      columns[place] = context.column(query, {
        name: columns[place]?.name ?? bring[i]!.name.trim(),
        cell: cellAt(place),
        ...answers[i]!.made,
      });
    return {
      rows: await context.without({ ...rows, query, columns }, failed),
      violations: [errors],
      rejected: errors.count,
    };
  },
});
