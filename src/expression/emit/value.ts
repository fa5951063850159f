import type { Database } from '../../database/database';
import { sql, type Sql } from '../../database/sql';
import type { Column, ColumnKind } from '../column';
import { printExpression } from '../print';
import type { Expr } from '../tree';
import type { Bindings } from './bindings';

export type Kind = ColumnKind | 'boolean';

/** A reason why a value may have no answer. `when` is never NULL; `why` is plain words wherever `when` holds. */
export interface Fault {
  when: Sql;
  why: Sql;
}

/** An expression read as one kind. Its SQL is cheap to repeat. */
export interface Value {
  kind: Kind;
  /** A VARCHAR that is never empty, a DECIMAL(38,18), a TIMESTAMP, or the lowest that a condition could answer. */
  sql: Sql;
  faults: readonly Fault[];
  /** For a condition with faults: the highest that it could answer. */
  best?: Sql;
  /** For a number that may reach 10^20: where it does, `sql` is NULL and this is its text, with 18 decimals. */
  large?: Sql;
  /** For a sum: its parts, so that a long sum is one step. */
  addends?: readonly Value[];
  /** For text: the column whose way of writing numbers and dates it has. */
  origin?: Column;
  /** For a choice whose conditions may have no answer: what it could come to. */
  branches?: readonly { possible: Sql; value: Value }[];
}

/** What a part of an expression says about how to read it and what stands beside it. */
export type KindHint =
  | { is: 'fixed'; kind: Kind }
  | { is: 'literal'; text: string; expr: Expr }
  | { is: 'column'; column: Column }
  // A number or a date, by the columns inside it. `text` means that they leave it open.
  | { is: 'computed'; kind: () => Promise<Kind> };

/** An expression before it is known how it will be read. */
export interface Term {
  expr: Expr;
  hints: readonly KindHint[];
  /** `beside` is the column that it is compared with. */
  read(kind: Kind, beside?: Column): Promise<Value>;
}

export interface Scope {
  columns: readonly Column[];
  /** SYSDATE, as "YYYY-MM-DD HH:MM:SS". */
  now: string;
  /** A TIMESTAMP to use in place of `now`. */
  clock?: Sql;
  /** Patterns are checked by the engine that will run them. */
  db: Database;
}

export interface EmitContext {
  scope: Scope;
  bindings: Bindings;
  term(expr: Expr): Term;
  /** Set in a table check, outside its aggregates. */
  table?: { row: EmitContext; figures: Map<string, Value> };
}

const TYPES: Record<Kind, string> = {
  text: 'VARCHAR',
  number: 'DECIMAL(38,18)',
  date: 'TIMESTAMP',
  boolean: 'BOOLEAN',
};

export const nullOf = (kind: Kind): Value => ({ kind, sql: sql`CAST(NULL AS ${sql.raw(TYPES[kind])})`, faults: [] });

export const isMissing = (value: Value): Sql =>
  value.large ? sql`(${value.sql} IS NULL AND ${value.large} IS NULL)` : sql`(${value.sql} IS NULL)`;

export const faultsOf = (values: readonly Value[]): Fault[] => [
  ...new Map(values.flatMap((value) => value.faults).map((fault) => [fault.when.text, fault])).values(),
];

export const anyFault = (faults: readonly Fault[]): Sql =>
  faults.length === 0
    ? sql`FALSE`
    : sql`(${sql.join(
        faults.map((fault) => fault.when),
        ' OR ',
      )})`;

export const firstReason = (faults: readonly Fault[]): Sql =>
  faults.length === 0
    ? nullOf('text').sql
    : sql`CASE ${sql.join(
        faults.map(({ when, why }) => sql`WHEN ${when} THEN ${why}`),
        ' ',
      )} END`;

export const fault = ({ bindings }: EmitContext, when: Sql, why: Sql | string): Fault => ({
  when: bindings.share(sql`COALESCE(${when}, FALSE)`),
  why: sql`${why}`,
});

/** `faults` as one, which counts only where `when` holds. */
export const faultWhere = (context: EmitContext, when: Sql, faults: readonly Fault[]): Fault[] =>
  faults.length === 0 ? [] : [fault(context, when, context.bindings.share(firstReason(faults)))];

/** The expression as a message names it. */
export function nameOf(expr: Expr): string {
  const text = expr.kind === 'column' ? expr.name : printExpression(expr);
  return text.length > 80 ? `${text.slice(0, 77).replace(/\p{Surrogate}$/u, '')}...` : text;
}
