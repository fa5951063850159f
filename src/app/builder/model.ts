import type { ColumnKind } from '../../expression/column';
import { isoDate } from '../../expression/literals';
import { printExpression } from '../../expression/print';
import { amountOf, childrenOf, columnOf, type Expr, textOf } from '../../expression/tree';
import { type BuilderCheck, checkOf, CHECKS, checksIn, familiesFor, type Operand } from './checks';

export interface Clause {
  /** Until it has one, the clause is no part of the condition. */
  column: string;
  check: string;
  /** As they were typed. */
  values: string[];
}

export interface Group {
  join: 'AND' | 'OR';
  items: (Clause | Group)[];
}

const MOST_CLAUSES = 40;

export const isGroup = (item: Clause | Group): item is Group => 'items' in item;

const firstCheck = (kind: ColumnKind | undefined): string => checksIn(familiesFor(kind)[0])[0]?.key ?? '';

export const blankClause = (): Clause => ({ column: '', check: firstCheck('text'), values: [] });

export const blankGroup = (join: Group['join'] = 'AND'): Group => ({ join, items: [blankClause()] });

export const takesList = ({ operand }: BuilderCheck): boolean => operand === 'texts' || operand === 'numbers';

/** The literal that a typed value stands for, if it is one that the operand takes. */
export function literalOf(operand: Operand, typed: string): Expr | undefined {
  if (typed === '' || /[\r\n\t]/.test(typed)) return undefined;
  if (operand === 'column') return columnOf(typed);
  if (operand === 'date')
    return isoDate(typed)?.length === 10 ? { kind: 'date', value: isoDate(typed) ?? '' } : undefined;
  return operand === 'number' || operand === 'numbers' ? amountOf(typed) : textOf(typed);
}

/** A value for each of the clause's inputs. */
export function typedValues({ check: key, values }: Clause): string[] {
  const check = checkOf(key);
  if (!check.operand) return [];
  if (takesList(check) && values.length > 0) return values;
  return (check.isRange ? [0, 1] : [0]).map((place) => values[place] ?? '');
}

/**
 * A value that is missing or unfit is written as a question mark, which does not parse. Leaving its clause out instead
 * would let a slip of the hand weaken the rule unnoticed.
 */
function clauseTree(clause: Clause): Expr {
  const { operand = 'text', build } = checkOf(clause.check);
  const gap = (typed: string): Expr => ({ kind: 'number', value: `?${typed && printExpression(textOf(typed))}` });
  return build(
    clause.column,
    typedValues(clause).map((typed) => literalOf(operand, typed) ?? gap(typed)),
  );
}

function treeOf(item: Clause | Group): Expr | undefined {
  if (!isGroup(item)) return item.column === '' ? undefined : clauseTree(item);
  const args = item.items.flatMap((inner) => treeOf(inner) ?? []);
  return args.length > 1 ? { kind: 'logic', op: item.join, args } : args[0];
}

export function sqlOf(group: Group): string {
  const tree = treeOf(group);
  return tree ? printExpression(tree) : '';
}

export function isFinished(item: Clause | Group): boolean {
  if (isGroup(item)) return item.items.every(isFinished);
  const { operand = 'text' } = checkOf(item.check);
  return item.column === '' || typedValues(item).every((typed) => literalOf(operand, typed));
}

function leavesOf(expr: Expr): string[] {
  if (expr.kind === 'column') return [expr.name];
  return 'value' in expr ? [String(expr.value)] : childrenOf(expr).flatMap(leavesOf);
}

function textInPattern(shape: string, pattern = ''): string {
  const [before = '', after = ''] = shape.split('*');
  return pattern.slice(before.length, pattern.length - after.length).replaceAll(/\\(.)/g, '$1');
}

/** A clause counts only if it gives back the very same SQL, so the builder cannot change a meaning. */
function clauseOf(expr: Expr): Clause | undefined {
  const [column = '', ...leaves] = leavesOf(expr);
  const printed = printExpression(expr);
  return CHECKS.map(({ key, shape }) => ({
    column,
    check: key,
    values: shape ? [textInPattern(shape, leaves[0])] : leaves,
  })).find((clause) => printExpression(clauseTree(clause)) === printed);
}

function itemOf(expr: Expr): Clause | Group | undefined {
  if (expr.kind !== 'logic') return clauseOf(expr);
  const items = expr.args.map(itemOf);
  return items.every((item) => item !== undefined) ? { join: expr.op, items } : undefined;
}

const sizeOf = (expr: Expr): number =>
  expr.kind === 'logic' ? expr.args.reduce((size, arg) => size + sizeOf(arg), 0) : 1;

/** `text`, which parses to `expr`, as the builder shows it. Nothing where it cannot, or where a comment would be lost. */
export function groupOf(text: string, expr: Expr): Group | undefined {
  const hasComment = /--|\/\*/.test(text.replaceAll(/'[^']*'|"[^"]*"/g, ' '));
  const item = hasComment || sizeOf(expr) > MOST_CLAUSES ? undefined : itemOf(expr);
  return item && (isGroup(item) ? item : { join: 'AND', items: [item] });
}

/** Values stay where the new test can use them. */
export function withCheck(clause: Clause, key: string): Clause {
  const [before, after] = [checkOf(clause.check), checkOf(key)];
  const sortOf = ({ operand }: BuilderCheck): string =>
    operand === 'column' || operand === 'date' ? operand : 'typed';
  return { ...clause, check: key, values: sortOf(before) === sortOf(after) ? clause.values.filter(Boolean) : [] };
}

/** The test stays if it has been filled in and suits the new column. */
export function withColumn(clause: Clause, column: string, kind: ColumnKind | undefined): Clause {
  const { family, operand } = checkOf(clause.check);
  const stays = familiesFor(kind).includes(family) && (!operand || clause.values.some(Boolean));
  return { ...(stays ? clause : withCheck(clause, firstCheck(kind))), column };
}
