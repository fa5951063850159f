import { sql, type Sql } from '../database/sql';
import type { Column, ColumnKind } from './column';
import { intervalTerm, negationTerm, operationTerm } from './emit/arithmetic';
import { Bindings } from './emit/bindings';
import { castTerm } from './emit/casts';
import { caseTerm } from './emit/choices';
import { bestOf, conditionTerm, plainKind } from './emit/conditions';
import { columnNamed, columnTerm, dateLiteral, textTerm } from './emit/leaves';
import { listTerm } from './emit/lists';
import { numberLiteral } from './emit/numbers';
import { plainAnswer, type PlainTest } from './emit/shortcut';
import { fixedTerm, termOf, textOf } from './emit/terms';
import { anyFault, firstReason, nullOf, type EmitContext, type Scope, type Term, type Value } from './emit/value';
import { callTerm } from './functions';
import { refuseSlips } from './slips';
import { childrenOf, refusal, type Expr } from './tree';

export type { Scope };

function termFor(context: EmitContext, expr: Expr): Term {
  switch (expr.kind) {
    case 'column':
      return columnTerm(context, expr);
    case 'text':
      return textTerm(context, expr);
    case 'number':
      return fixedTerm(context, expr, 'number', () => numberLiteral(expr.value));
    case 'date':
      return fixedTerm(context, expr, 'date', () => dateLiteral(expr.value));
    case 'boolean':
      return fixedTerm(context, expr, 'boolean', () => ({ kind: 'boolean', sql: sql`${expr.value}`, faults: [] }));
    case 'null':
      return termOf(context, expr, [], nullOf);
    case 'interval':
      return intervalTerm(context, expr);
    case 'negate':
      return negationTerm(context, expr);
    case 'operation':
      return operationTerm(context, expr);
    case 'in':
      return listTerm(context, expr);
    case 'case':
      return caseTerm(context, expr);
    case 'cast':
      return castTerm(context, expr);
    case 'call':
      return callTerm(context, expr);
    default:
      return conditionTerm(context, expr);
  }
}

function contextOf(scope: Scope, table?: EmitContext['table']): EmitContext {
  const context: EmitContext = { scope, table, bindings: new Bindings(), term: (expr) => termFor(context, expr) };
  return context;
}

function columnsUsed(expr: Expr, scope: Scope): Column[] {
  if (expr.kind === 'column') return [columnNamed(scope.columns, expr)];
  return [...new Set(childrenOf(expr).flatMap((child) => columnsUsed(child, scope)))];
}

async function readCondition(context: EmitContext, expr: Expr): Promise<Value> {
  const term = context.term(expr);
  await refuseSlips(expr, context.scope.columns);
  if (term.hints.some((hint) => hint.is === 'literal' || (hint.is === 'fixed' && hint.kind === 'text'))) {
    throw refusal(
      expr,
      'This gives text, but a condition must be true or false.',
      "Compare it with something, as in country = 'DE'.",
    );
  }
  return term.read('boolean');
}

export interface CompiledCondition {
  /** The lowest (FALSE < NULL < TRUE) that it could be, whatever its comparisons without an answer answered. */
  worst: Sql;
  /** The highest. */
  best: Sql;
  /** For some conditions: both of them, cheaply, for most rows, and NULL for the rest. */
  plain?: PlainTest;
  /** Plain words where `worst` and `best` differ, and else NULL. */
  whyNoAnswer: Sql;
  columns: Column[];
}

/** The SQL has no join and no subquery, and throws on no row. */
export async function compileCondition(expr: Expr, scope: Scope): Promise<CompiledCondition> {
  const context = contextOf(scope);
  const value = await readCondition(context, expr);
  const close = (part: Sql): Sql => context.bindings.close(part);
  const whyNoAnswer = close(firstReason(value.faults));
  const plain = await plainAnswer(expr, scope.columns);
  const answer = (full: Sql): Sql =>
    plain ? sql`COALESCE(${plain.answer(plain.number)}, ${close(full)})` : close(full);
  return {
    worst: answer(value.sql),
    best: answer(bestOf(value)),
    plain,
    whyNoAnswer,
    columns: columnsUsed(expr, scope),
  };
}

export interface CompiledValue {
  /** NULL where the value is, or has no answer. */
  text: Sql;
  kind: ColumnKind;
  /** For text: the column whose way of writing numbers and dates it keeps. Pass it on to `computedColumn`. */
  origin?: Column;
  noAnswer: Sql;
  whyNoAnswer: Sql;
  columns: Column[];
}

export const compileValue = (expr: Expr, scope: Scope): Promise<CompiledValue> => valueIn(contextOf(scope), expr);

/** The same as aggregate expressions, to select over a group of rows. */
export async function compileTotal(expr: Expr, scope: Scope): Promise<CompiledValue> {
  const figures = new Map<string, Value>();
  const compiled = await valueIn(contextOf(scope, { row: contextOf(scope), figures }), expr);
  if (figures.size > 0) return compiled;
  throw refusal(expr, 'The total measures nothing about the rows.', 'Use an aggregate, as in SUM(amount) or COUNT(*).');
}

async function valueIn(context: EmitContext, expr: Expr): Promise<CompiledValue> {
  const { scope } = context;
  const term = context.term(expr);
  await refuseSlips(expr, scope.columns);
  const value = await term.read(await plainKind(term));
  const close = (part: Sql): Sql => context.bindings.close(part);
  const columns = columnsUsed(expr, scope);
  const noAnswer = anyFault(value.faults);
  const text = value.faults.length === 0 ? textOf(value) : sql`CASE WHEN NOT ${noAnswer} THEN ${textOf(value)} END`;
  return {
    text: expr.kind === 'column' && columns[0] ? columns[0].cell : close(text),
    kind: value.kind === 'boolean' ? 'text' : value.kind,
    origin: value.origin,
    noAnswer: close(noAnswer),
    whyNoAnswer: close(firstReason(value.faults)),
    columns,
  };
}

function figure([name, value]: [string, Value]): Sql {
  const answer = sql`COALESCE(' is ' || ${textOf(value)}, ' is empty')`;
  return sql`${name} || COALESCE(' has no answer (' || ${firstReason(value.faults)} || ')', ${answer})`;
}

/** Two aggregate expressions, to select over the rows. The check holds where `worst` is true. */
export async function compileTableCheck(expr: Expr, scope: Scope): Promise<{ worst: Sql; figures: Sql }> {
  const figures = new Map<string, Value>();
  const context = contextOf(scope, { row: contextOf(scope), figures });
  const value = await readCondition(context, expr);
  if (figures.size === 0) {
    throw refusal(
      expr,
      'The table check measures nothing about the rows.',
      'Use an aggregate, as in COUNT(*) >= 1000.',
    );
  }
  const all = sql`concat_ws(', ', ${sql.join([...figures].map(figure))})`;
  return { worst: context.bindings.close(value.sql), figures: context.bindings.close(all) };
}
