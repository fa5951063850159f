import * as z from 'zod';
import { sql } from '../database/sql';
import { asTitle, conditionAt, oneLine } from './constraint';
import { field } from './field';
import { defineKind } from './kind';
import { unansweredRows } from './unanswered';

export const filter = defineKind({
  kind: 'filter',
  role: 'step',
  group: 'Shaping',
  label: 'Filter',
  help: 'Keeps the rows where a condition is true. The others are counted as filtered, and are no errors.',
  icon: 'filter',
  prefix: 'FILTER',
  fields: {
    where: field(z.string(), {
      label: 'Keep rows where',
      help: 'A row for which it has no answer goes to the error table.',
      editor: 'sql',
      lead: 'Rows are kept when',
      required: true,
      placeholder: 'deleted IS NULL',
    }),
  },
  summary: ({ where = '' }) => asTitle(where) || 'Filter',

  async apply({ name, where = '' }, rows, context) {
    const { worst, best, ...compiled } = await conditionAt('where', where, rows, context);
    const kept = await context.without(rows, sql`SELECT k FROM (${rows.query}) WHERE (${worst}) IS NOT TRUE`);
    const requirement = `The filter ${oneLine(where)} needs an answer`;
    const noAnswer = sql`(${best}) IS TRUE AND (${worst}) IS NOT TRUE`;
    const errors = await unansweredRows({ node: name, requirement, noAnswer, ...compiled }, rows, context);
    return {
      rows: kept,
      violations: [errors],
      rejected: errors.count,
      filtered: rows.count - kept.count - errors.count,
    };
  },
});
