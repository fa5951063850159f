import { type Column, sameName } from './column';
import { columnNamed, numberIn } from './emit/leaves';
import { asPercentage } from './literals';
import { printExpression } from './print';
import { childrenOf, refusal, type Expr } from './tree';

// Comparisons that SQL allows, but that would pass or fail every row without anyone noticing.

/** What an expression compares, in pairs. */
function pairsIn(expr: Expr): [Expr, Expr][] {
  if (expr.kind === 'compare') return [[expr.left, expr.right]];
  if (expr.kind === 'like') return [[expr.arg, expr.pattern]];
  if (expr.kind === 'between') return [expr.low, expr.high].map((bound) => [expr.arg, bound]);
  if (expr.kind === 'in') return expr.list.map((item) => [expr.arg, item]);
  if (expr.kind !== 'case') return [];
  const { subject, whens } = expr;
  return subject ? whens.map(({ when }) => [subject, when]) : [];
}

function nullCompared(expr: Expr, subject: Expr, value: Expr): Error {
  const name = subject.kind === 'column' || subject.kind === 'call' ? printExpression(subject) : 'the value';
  const remedy =
    expr.kind === 'in'
      ? `Take NULL out of the list, and test for an empty value with ${name} IS NULL or IS NOT NULL.`
      : `Write ${name} IS NULL for an empty value, or ${name} IS NOT NULL for a filled one.`;
  return refusal(value, 'A comparison with NULL is never true or false, not even for an empty value.', remedy);
}

/** A table's name before a column is ignored, so `cust = customers.cust` has one column on both sides. */
function refuseSelfComparison(subject: Expr, value: Expr, columns: readonly Column[]): void {
  if (subject.kind !== 'column' || value.kind !== 'column' || value.table === undefined) return;
  if (sameName(value.table, subject.table ?? '') || columnNamed(columns, subject) !== columnNamed(columns, value))
    return;
  throw refusal(
    value,
    `This compares ${value.name} with itself: only the columns of the rows that reach this node can be used here.`,
    `To look values up in ${value.table}, use a foreign key.`,
  );
}

/** What these give is a percentage where their first argument is. A total is left out, since it may well pass 100%. */
const KEEP_SCALE = /^(MIN|MAX|AVG|MEDIAN|STDDEV|STDDEV_SAMP|ABS|ROUND|NVL|IFNULL|COALESCE|TO_NUMBER)$/;

function measuredColumn(expr: Expr, columns: readonly Column[]): Column | undefined {
  if (expr.kind === 'column') return columnNamed(columns, expr);
  const [first] = expr.kind === 'call' && KEEP_SCALE.test(expr.name) ? expr.args : [];
  return first && measuredColumn(first, columns);
}

async function refuseBareBound(expr: Expr, subject: Expr, bound: Expr, columns: readonly Column[]): Promise<void> {
  const isOrdered = expr.kind === 'between' || (expr.kind === 'compare' && expr.op !== '=' && expr.op !== '<>');
  const isBare = bound.kind === 'number' || (bound.kind === 'text' && isOrdered && /^[-+.,\d\s]+$/.test(bound.value));
  const column = isBare && expr.kind !== 'like' && measuredColumn(subject, columns);
  if (!column || (await column.numberStyle('.')).unit !== '%') return;
  const number = await numberIn(bound.value, column);
  if (number === undefined || Math.abs(Number(number)) <= 1) return;
  const [meant, literal] = [`${number}%`, asPercentage(number)];
  // Only a bound that was parsed from SQL has a place in a text.
  const inSql = bound.span ? ` In SQL, that is ${isOrdered ? `'${meant}'` : `TO_NUMBER('${meant}')`}.` : '';
  throw refusal(
    bound,
    `The column "${column.name}" holds percentages, so ${number} would mean ${literal}.`,
    `Write "${meant}", or "${literal}" if that is meant.${inSql}`,
  );
}

/** Refuses a comparison with NULL or of a column with itself, and a bare number above 1 beside a column of percentages. */
export async function refuseSlips(expr: Expr, columns: readonly Column[]): Promise<void> {
  const pairs = pairsIn(expr).flatMap((pair) => [pair, pair.toReversed() as typeof pair]);
  for (const [subject, value] of pairs) {
    if (value.kind === 'null') throw nullCompared(expr, subject, value);
    refuseSelfComparison(subject, value, columns);
    await refuseBareBound(expr, subject, value, columns);
  }
  for (const child of childrenOf(expr)) await refuseSlips(child, columns);
}
