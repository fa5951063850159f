import { BARE_FUNCTIONS, RESERVED } from './syntax/keywords';
import type { Expr, ExprOf } from './tree';

/** A column's name as a condition spells it: in double quotes only where it needs them. */
export const quoteColumn = (name: string): string =>
  /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u.test(name) && !RESERVED.has(name.toUpperCase())
    ? name
    : `"${name.replaceAll('"', '""')}"`;

const quoteText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** How tightly each form binds, from loose to tight. */
const [OR, AND, NOT, TEST, JOIN, SUM, PRODUCT, SIGN, ATOM] = [1, 2, 3, 4, 5, 6, 7, 8, 9] as const;
const OPERATORS = { '||': JOIN, '+': SUM, '-': SUM, '*': PRODUCT, '/': PRODUCT, '%': PRODUCT };

type Test = ExprOf<'distinct' | 'between' | 'in' | 'like' | 'is'>;
const isTest = (expr: Expr): expr is Test => ['distinct', 'between', 'in', 'like', 'is'].includes(expr.kind);

function binding(expr: Expr): number {
  if (expr.kind === 'logic') return expr.op === 'OR' ? OR : AND;
  if (expr.kind === 'not') return isTest(expr.arg) ? TEST : NOT;
  if (expr.kind === 'operation') return OPERATORS[expr.op];
  if (expr.kind === 'negate' || (expr.kind === 'number' && expr.value.startsWith('-'))) return SIGN;
  return expr.kind === 'compare' || isTest(expr) ? TEST : ATOM;
}

const atLeast = (least: number, expr: Expr): string =>
  binding(expr) >= least ? printExpression(expr) : `(${printExpression(expr)})`;
const side = (expr: Expr): string => atLeast(JOIN, expr);
const list = (exprs: readonly Expr[]): string => exprs.map(printExpression).join(', ');

function test(expr: Test, not: '' | 'NOT '): string {
  if (expr.kind === 'distinct') return `${side(expr.left)} IS ${not}DISTINCT FROM ${side(expr.right)}`;
  const arg = side(expr.arg);
  if (expr.kind === 'is') return `${arg} IS ${not}${expr.test}`;
  if (expr.kind === 'in') return `${arg} ${not}IN (${list(expr.list)})`;
  if (expr.kind === 'between') return `${arg} ${not}BETWEEN ${side(expr.low)} AND ${side(expr.high)}`;
  return `${arg} ${not}${expr.op} ${side(expr.pattern)}${expr.escape ? ` ESCAPE ${side(expr.escape)}` : ''}`;
}

function call({ name, args, distinct }: ExprOf<'call'>): string {
  const [first, second] = args;
  if (!first) return BARE_FUNCTIONS.has(name) ? name : `${name}(${name === 'COUNT' ? '*' : ''})`;
  if (name === 'POSITION' && second) return `POSITION(${side(first)} IN ${side(second)})`;
  if (name === 'EXTRACT' && first.kind === 'text' && second)
    return `EXTRACT(${first.value} FROM ${printExpression(second)})`;
  return `${name}(${distinct ? 'DISTINCT ' : ''}${list(args)})`;
}

function choice({ subject, whens, otherwise }: ExprOf<'case'>): string {
  const arms = whens.map(({ when, result }) => `WHEN ${printExpression(when)} THEN ${printExpression(result)}`);
  const parts = [
    'CASE',
    subject && atLeast(ATOM, subject),
    ...arms,
    otherwise && `ELSE ${printExpression(otherwise)}`,
    'END',
  ];
  return parts.filter(Boolean).join(' ');
}

/** SQL that parses to the same tree. */
export function printExpression(expr: Expr): string {
  switch (expr.kind) {
    case 'column':
      return (expr.table === undefined ? '' : `${quoteColumn(expr.table)}.`) + quoteColumn(expr.name);
    case 'number':
      return expr.value;
    case 'text':
      return quoteText(expr.value);
    case 'date':
      return `${expr.value.includes(' ') ? 'TIMESTAMP' : 'DATE'} '${expr.value}'`;
    case 'boolean':
      return expr.value ? 'TRUE' : 'FALSE';
    case 'null':
      return 'NULL';
    case 'interval':
      return `INTERVAL '${expr.amount}' ${expr.unit}`;
    case 'negate':
      return `-${atLeast(ATOM, expr.arg)}`;
    case 'operation':
      return `${atLeast(binding(expr), expr.left)} ${expr.op} ${atLeast(binding(expr) + 1, expr.right)}`;
    case 'compare':
      return `${side(expr.left)} ${expr.op} ${side(expr.right)}`;
    case 'not':
      return isTest(expr.arg) ? test(expr.arg, 'NOT ') : `NOT ${atLeast(JOIN, expr.arg)}`;
    case 'logic':
      return expr.args.map((arg) => atLeast(NOT, arg)).join(` ${expr.op} `);
    case 'case':
      return choice(expr);
    case 'cast':
      return `CAST(${printExpression(expr.arg)} AS ${expr.type}${expr.size ? `(${expr.size.join(', ')})` : ''})`;
    case 'call':
      return call(expr);
    default:
      return test(expr, '');
  }
}
