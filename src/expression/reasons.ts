import type { ComparisonOperator, Expr, ExprOf } from './tree';
import { comparedAs, comparedByDay, inWords, isMoment, OPPOSITES, plainText } from './words';

/** One way in which a condition comes out false. */
interface Reason {
  /** It applies where this is true. */
  when: Expr;
  /** A few words to stand beside the value, such as "Over 200". */
  words: string;
}

const AMOUNTS = { '<': 'Under #', '<=': '# or less', '>': 'Over #', '>=': '# or more', '=': 'Is #', '<>': 'Not #' };
const DATES = { ...AMOUNTS, '<': 'Before #', '<=': '# or earlier', '>': 'After #', '>=': '# or later' };
const CALLS: Record<string, [isTrue: string, isFalse: string]> = {
  MATCHES: ['Matches the pattern', 'Does not match'],
  REGEXP_LIKE: ['Matches the pattern', 'Does not match'],
  IS_NUMBER: ['Is a number', 'Not a number'],
  IS_DATE: ['Is a date', 'Not a date'],
};

function comparison(expr: ExprOf<'compare'>, op: ComparisonOperator): string | undefined {
  const { left, right } = expr;
  if (left.kind === 'call' && left.name === 'LENGTH' && right.kind === 'number')
    return op.startsWith('<') && op !== '<>' ? 'Too short' : op.startsWith('>') ? 'Too long' : 'Wrong length';
  const other = comparedAs(right, op);
  if ((comparedByDay(left, right) ?? left).kind !== 'column' || other === undefined) return undefined;
  return (isMoment(right) ? DATES : AMOUNTS)[op].replace('#', () => other);
}

/** What is so where `expr` has that answer. */
function shortly(expr: Expr, isTrue: boolean): string | undefined {
  if (expr.kind === 'compare') return comparison(expr, isTrue ? expr.op : OPPOSITES[expr.op]);
  if (expr.kind === 'in') return isTrue ? 'In the list' : 'Not in the list';
  if (expr.kind === 'is' && expr.test === 'NULL') return isTrue ? 'Empty' : 'Filled in';
  if (expr.kind !== 'call') return undefined;
  const format = expr.name === 'IS_DATE' && expr.args[1]?.kind === 'text' && expr.args[1].value;
  return format && !isTrue ? `No date as ${format}` : CALLS[expr.name]?.[isTrue ? 0 : 1];
}

/** The ways in which `expr` gets the answer that fails a row. `namesColumns` where there are several to tell apart. */
export function reasonsFor(expr: Expr, failsOn: boolean, namesColumns: boolean): Reason[] {
  if (expr.kind === 'not') return reasonsFor(expr.arg, !failsOn, namesColumns);
  if (expr.kind === 'logic' && (expr.op === 'OR') === failsOn)
    return expr.args.flatMap((arg) => reasonsFor(arg, failsOn, namesColumns));
  if (expr.kind === 'between' && !failsOn) {
    const side = (op: ComparisonOperator, right: Expr): Expr => ({ kind: 'compare', op, left: expr.arg, right });
    return [side('<', expr.low), side('>', expr.high)].flatMap((each) => reasonsFor(each, true, namesColumns));
  }
  const when: Expr = failsOn ? expr : { kind: 'not', arg: expr };
  const words =
    (namesColumns ? undefined : shortly(expr, failsOn)) ?? plainText(inWords(when)) ?? 'Breaks the condition';
  return [{ when, words }];
}
