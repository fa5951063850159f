import * as z from 'zod';
import { sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import { sameName } from '../expression/column';
import { compileValue } from '../expression/compile';
import { parseExpression } from '../expression/parse';
import { oneLine, scopeOf } from './constraint';
import { field } from './field';
import { cellsOf } from './keys';
import { defineKind } from './kind';
import { asCells, cellAt } from './rows';
import { unansweredRows } from './unanswered';

export const derive = defineKind({
  kind: 'derive',
  role: 'step',
  group: 'Shaping',
  label: 'Derived column',
  help: 'Adds a column, or overwrites one, with the value of an expression.',
  icon: 'function',
  prefix: 'DERIVE',
  fields: {
    column: field(z.string(), {
      label: 'Column',
      help: 'A new name adds a column.',
      editor: 'new-column',
      required: true,
    }),
    value: field(z.string(), {
      label: 'Value',
      help: 'It is written as text, a date as 2020-12-31. A row for which it has no answer goes to the error table.',
      editor: 'sql',
      required: true,
      placeholder: 'net + tax',
    }),
  },
  summary: ({ column, value = '' }) => (column ? `${column} = ${oneLine(value) || '…'}` : 'Derived column'),
  writes: ({ column }) => (column ? [column] : []),
  compounds: true,

  async apply({ name: node, column = '', value = '' }, rows, context) {
    const expr = await locate({ field: 'value' }, () => parseExpression(value));
    const { text, kind, origin, ...compiled } = await locate({ field: 'value' }, () =>
      compileValue(expr, scopeOf(rows, context)),
    );
    const requirement = `${column} needs a value for ${oneLine(value)}`;
    const errors = await unansweredRows({ node, requirement, ...compiled }, rows, context);
    const answered = await context.without(rows, errors.query);

    const found = rows.columns.findIndex((other) => sameName(other.name, column));
    const index = found < 0 ? rows.columns.length : found;
    // Stored, because each later use would repeat the expression, and a chain of them would multiply.
    const cells = asCells(cellsOf(rows.columns).toSpliced(index, 1, text));
    const query = sql`SELECT * FROM ${await context.table(sql`SELECT k, n, ${cells} FROM (${answered.query})`)}`;
    const name = rows.columns[index]?.name ?? column.trim();
    const made = context.column(query, { name, cell: cellAt(index), kind, origin, isCopy: expr.kind === 'column' });
    return {
      rows: { ...answered, query, columns: rows.columns.toSpliced(index, 1, made) },
      violations: [errors],
      rejected: errors.count,
    };
  },
});
