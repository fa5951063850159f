import { sql } from '../database/sql';
import { listed } from '../errors/wording';
import { isNull } from '../expression/cells';
import { phrase, strong } from '../expression/words';
import { columnsAt, CONSTRAINT_FIELDS } from './constraint';
import { columnsField } from './field';
import { defineKind } from './kind';

export const notNull = defineKind({
  kind: 'not-null',
  role: 'constraint',
  group: 'Constraints',
  label: 'Not null',
  help: 'A column must be filled in. A cell that holds only white space is empty.',
  icon: 'asterisk',
  prefix: 'NN',
  dimension: 'Completeness',
  fields: {
    columns: columnsField('Each must be filled in. A row gets one error for each empty one.'),
    ...CONSTRAINT_FIELDS,
  },
  summary: ({ columns = [] }) => (columns.length > 0 ? `${listed(columns, 'and', 3)} filled in` : 'Not null'),
  passesWhen: ({ columns = [] }) =>
    columns.length > 0
      ? phrase(strong(listed(columns)), columns.length > 1 ? ' are all' : ' is', ' filled in')
      : undefined,

  async check(node, rows) {
    const columns = await columnsAt('columns', rows, node.columns);
    return {
      constraintType: 'NN',
      requirement: `${listed(columns.map(({ name }) => name))} must be filled in`,
      tests: columns.map((column) => ({
        verdict: sql`NOT (${isNull(column)})`,
        message: sql`${`${column.name} must be filled in, but is empty`}`,
        reason: async () => sql`${columns.length > 1 ? `No ${column.name}` : 'Empty'}`,
        columns: [column],
      })),
    };
  },
});
