import { type Sql, sql } from '../database/sql';
import type { Column } from '../expression/column';
import type { Context, Rows, Violations } from './rows';

interface Question {
  node: string;
  requirement: string;
  /** Where the node's expression has no answer. */
  noAnswer: Sql;
  whyNoAnswer: Sql;
  columns: Column[];
}

/** The errors of a filter or a derived column: the rows for which its expression has no answer. */
export async function unansweredRows(question: Question, rows: Rows, context: Context): Promise<Violations> {
  const { node, requirement, noAnswer, whyNoAnswer, columns } = question;
  const message = sql`concat_ws(', but ', ${requirement}, ${whyNoAnswer})`;
  const table = await context.table(sql`SELECT k, n, ${message} AS message FROM (${rows.query}) WHERE ${noAnswer}`);
  const query = sql`SELECT * FROM ${table}`;
  const marked = columns.map(({ name }) => name);
  return { node, type: 'F', constraintType: 'CK', requirement, query, count: await context.count(query), rows, marked };
}
