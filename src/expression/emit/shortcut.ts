import { type Sql, sql } from '../../database/sql';
import { isNull, withoutMarkers } from '../cells';
import type { Column } from '../column';
import { shortDouble, SURE_DIGITS } from '../formats/number-reader';
import { inStyle } from '../formats/number-signs';
import { percentage } from '../literals';
import type { Expr } from '../tree';
import { columnNamed } from './leaves';

/** `number` is a column's cell as a DOUBLE, or NULL, and `answer` works on that alone. */
export interface PlainTest {
  number: Sql;
  /** An empty cell has no `number`, and yet its answer is right: NULL. */
  isEmpty: Sql;
  answer: (number: Sql) => Sql;
}

function constant(expr: Expr): Sql | undefined {
  const value = expr.kind === 'number' ? expr.value : expr.kind === 'text' && percentage(expr.value);
  return value && value.length <= SURE_DIGITS ? sql`CAST(${value} AS DOUBLE)` : undefined;
}

/**
 * For the commonest rule, a column against fixed numbers: its answer where the cell is a short, plain number, and else NULL.
 * That is nearly every row, and it costs a third as much as the full expression.
 */
export async function plainAnswer(expr: Expr, columns: readonly Column[]): Promise<PlainTest | undefined> {
  const against = async (subject: Expr, test: Sql | undefined): Promise<PlainTest | undefined> => {
    if (subject.kind !== 'column' || !test) return undefined;
    const column = columnNamed(columns, subject);
    const number = inStyle(withoutMarkers(column), await column.numberStyle(), shortDouble);
    return { number, isEmpty: isNull(column), answer: (value) => sql`(${value}) ${test}` };
  };
  if (expr.kind === 'compare') {
    // Beside = and <>, a quoted percentage is text.
    const bound = expr.right.kind === 'text' && /^(=|<>)$/.test(expr.op) ? undefined : constant(expr.right);
    return against(expr.left, bound && sql`${sql.raw(expr.op)} ${bound}`);
  }
  if (expr.kind !== 'between') return undefined;
  const [low, high] = [constant(expr.low), constant(expr.high)];
  return against(expr.arg, low && high && sql`BETWEEN ${low} AND ${high}`);
}
