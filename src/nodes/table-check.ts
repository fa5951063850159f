import * as z from 'zod';
import { sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import { compileTableCheck } from '../expression/compile';
import { parseExpression } from '../expression/parse';
import { coveredRows, oneLine, RULE_FIELDS, scopeOf } from './constraint';
import { field } from './field';
import { defineKind } from './kind';
import { proviso } from './only-when';
import type { Violations } from './rows';

export const tableCheck = defineKind({
  kind: 'table-check',
  role: 'step',
  group: 'Constraints',
  label: 'Table check',
  help: 'A condition on all the rows together, such as their number. It rejects no row, but can stop the load.',
  icon: 'sigma',
  prefix: 'TABLE_CHECK',
  dimension: 'Completeness',
  fields: {
    where: field(z.string(), {
      label: 'Condition',
      help: 'It must be true. Use COUNT, SUM, AVG, MIN, MAX, MEDIAN and STDDEV.',
      editor: 'sql',
      required: true,
      placeholder: 'COUNT(*) >= 1000',
    }),
    ...RULE_FIELDS,
    severity: {
      ...RULE_FIELDS.severity,
      label: 'When the table fails',
      help: 'Reject stops the load, so that no target changes. A warning is listed, and stops nothing.',
    },
    message: {
      ...RULE_FIELDS.message,
      placeholder: undefined,
      editor: 'text',
      help: 'The reason in the error table. The figures follow it.',
    },
  },
  summary: ({ where = '' }) => oneLine(where) || 'Table check',

  async apply(node, rows, context) {
    const { name, where = '' } = node;
    const { worst, figures } = await locate({ field: 'where' }, async () =>
      compileTableCheck(await parseExpression(where), scopeOf(rows, context)),
    );
    const covered = await coveredRows(node.onlyWhen, rows, context);
    const requirement =
      node.message?.trim() || `The table must satisfy ${oneLine(where)}${await proviso(node.onlyWhen)}`;
    const answer = sql`SELECT (${worst}) IS TRUE AS holds, ${figures} AS figures FROM (${covered.query}) GROUP BY ()`;
    const table = await context.table(sql`
      SELECT NULL::BIGINT AS k, NULL::BIGINT AS n, concat(${requirement}, ' (' || nullif(figures, '') || ')') AS message
      FROM (${answer}) WHERE NOT holds`);
    const { count, message } = await context.row<{ count: number; message: string | null }>(
      sql`SELECT count(*)::DOUBLE AS count, min(message) AS message FROM ${table}`,
    );
    if (count === 0) return { rows };

    const warns = node.severity === 'warn';
    const query = sql`SELECT * FROM ${table}`;
    const violation: Violations = {
      node: name,
      type: warns ? 'W' : 'F',
      constraintType: 'TC',
      requirement,
      query,
      count: 1,
      marked: [],
    };
    const stop = {
      node: name,
      cause: `${message}, so no target was changed.`,
      remedy: 'Check that the delivery is whole, or change the check.',
    };
    return { rows, violations: [violation], stop: warns ? undefined : stop };
  },
});
