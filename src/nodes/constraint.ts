import * as z from 'zod';
import { type Sql, sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import { type Column, findColumn } from '../expression/column';
import { compileCondition, type Scope } from '../expression/compile';
import { parseExpression } from '../expression/parse';
import { reasonsFor } from '../expression/reasons';
import { columnsIn, type Expr } from '../expression/tree';
import { exceptionsField } from './exceptions';
import { choiceField, field, toggleField } from './field';
import type { Check, NodeOf } from './kind';
import { namedValues, shown } from './message';
import type { Context, Rows } from './rows';
import { STEWARD_FIELDS } from './stewardship';

/** The keys of every rule, table checks included. */
export const RULE_FIELDS = {
  severity: choiceField(
    { reject: 'Reject', warn: 'Warn' },
    {
      label: 'When a row fails',
      help: 'The row is listed in the error table. With a warning, it is loaded all the same.',
      editor: 'severity',
      section: 'failure',
    },
  ),
  message: field(z.string(), {
    label: 'Message',
    help: "The reason in the error table. ${column} stands for the row's value.",
    placeholder: 'Without one, Sluice names the column, the value and the rule.',
    editor: 'message',
    section: 'failure',
  }),
  onlyWhen: field(z.string(), {
    label: 'Only when',
    help: 'A condition. Rows where it is false or unknown are spared.',
    editor: 'sql',
    lead: 'Rows are checked only when',
    section: 'more',
    placeholder: "type = 'firm'",
  }),
  ...STEWARD_FIELDS,
  governUid: field(z.string(), { label: 'Govern rule', help: "The rule's uid in Data360 Govern.", isIdentity: true }),
  enabled: toggleField({ label: 'On', help: 'A rule that is off checks nothing.', default: true, editor: undefined }),
};

export const CONSTRAINT_FIELDS = {
  ...RULE_FIELDS,
  accepted: exceptionsField,
  flow: toggleField({
    label: 'Flow control',
    help: 'Whether it checks rows before they are loaded.',
    default: true,
    editor: undefined,
  }),
  static: toggleField({
    label: 'Static control',
    help: 'Whether it checks the whole target after the load, where the target asks for that.',
    default: true,
    editor: undefined,
  }),
};

export type ConstraintNode = NodeOf<typeof CONSTRAINT_FIELDS>;

export const scopeOf = ({ columns }: Rows, { db, now, clock }: Context): Scope => ({ columns, db, now, clock });

export const oneLine = (text: string): string => text.trim().replaceAll(/\s+/g, ' ');

/** A condition as a node's title, which has room for its first words only. */
export const asTitle = (text: string): string =>
  oneLine(text).replaceAll(/'[^']*'|\bCAST\(("[^"]*"|[^\s()]+) AS DATE\)/g, (all, column?: string) =>
    column ? `day of ${column}` : all,
  );

/** The columns that a field names. */
export const columnsAt = (key: string, rows: Rows, names: readonly string[] = []): Promise<Column[]> =>
  locate({ field: key }, () => [...new Set(names.map((name) => findColumn(rows.columns, name)))]);

/** Compiles the condition that a field holds. */
export function conditionAt(
  key: string,
  text: string,
  rows: Rows,
  context: Context,
): ReturnType<typeof compileCondition> {
  return locate({ field: key }, async () => compileCondition(await parseExpression(text), scopeOf(rows, context)));
}

/** Whether a rule's `onlyWhen` does not spare a row. */
const coverageOf = async (onlyWhen: string | undefined, rows: Rows, context: Context): Promise<Sql | undefined> =>
  onlyWhen?.trim() ? (await conditionAt('onlyWhen', onlyWhen, rows, context)).best : undefined;

/** The rows that a rule's `onlyWhen` does not spare. `count` stays that of all the rows. */
export async function coveredRows(onlyWhen: string | undefined, rows: Rows, context: Context): Promise<Rows> {
  const covers = await coverageOf(onlyWhen, rows, context);
  return covers ? { ...rows, query: sql`SELECT * FROM (${rows.query}) WHERE ${covers}` } : rows;
}

export interface RowRule {
  expr: Expr;
  requirement: string;
  /** For a rule on one column: what follows the value in a message, which then leaves the requirement out. */
  fault?: string;
  /** The condition says which rows fail. */
  rejects?: boolean;
  rejectsUnknown?: boolean;
}

/** A long message starts with the value, so that a narrow cell does not cut it off. */
function defaultMessage({ requirement, fault }: RowRule, columns: readonly Column[], whyNoAnswer: Sql): Sql {
  const [only] = columns;
  const but = `${requirement}, but `;
  if (!only || columns.length > 1 || !requirement.toLowerCase().startsWith(`${only.name.toLowerCase()} must`))
    return sql`${but} || coalesce(${whyNoAnswer}, ${only ? namedValues(columns) : 'it is not'})`;
  if (fault) return sql`${`${only.name} `} || ${shown(only)} || ${` ${fault}`}`;
  const unanswered = sql`${whyNoAnswer} || ${`; ${requirement}`}`;
  return sql`coalesce(${unanswered}, ${`${but}is `} || ${shown(only)})`;
}

/** Past this many ways to fail, telling them apart would slow the typing down. */
const MOST_REASONS = 12;

async function reasonOf({ expr, rejects = false }: RowRule, scope: Scope): Promise<Sql> {
  const reasons = reasonsFor(expr, rejects, columnsIn(expr).length > 1);
  if (reasons.length > MOST_REASONS) return sql`'Breaks the condition'`;
  let reason = sql`${reasons.pop()?.words ?? ''}`;
  for (const { when, words } of reasons.toReversed())
    reason = sql`CASE WHEN ${(await compileCondition(when, scope)).worst} THEN ${words} ELSE ${reason} END`;
  return reason;
}

/** The check of a rule that is a condition on one row. */
export async function conditionCheck(rule: RowRule, rows: Rows, context: Context): Promise<Check> {
  const { requirement } = rule;
  const { worst, best, plain, whyNoAnswer, columns } = await compileCondition(rule.expr, scopeOf(rows, context));
  const passes = rule.rejects ? sql`NOT (${best})` : worst;
  const verdictOf = (result: Sql): Sql => (rule.rejectsUnknown ? sql`coalesce(${result}, false)` : result);
  const plainTest = plain && {
    ...plain,
    answer: (number: Sql) => verdictOf(sql`(${plain.answer(number)}) = ${!rule.rejects}`),
    message: defaultMessage(rule, columns, sql`NULL::VARCHAR`),
  };
  const [verdict, message] = [verdictOf(passes), defaultMessage(rule, columns, whyNoAnswer)];
  const unconverted = sql`regexp_replace(${whyNoAnswer}, ${String.raw`(?s)^.*" is not (a \w+)[^"]*$`}, ${String.raw`Not \1`})`;
  const unknown = rule.rejectsUnknown ? sql`CASE WHEN (${passes}) IS NULL THEN 'Empty' END` : sql`NULL`;
  const reason = async (): Promise<Sql> =>
    sql`coalesce(${unconverted}, ${unknown}, ${await reasonOf(rule, scopeOf(rows, context))})`;
  return {
    constraintType: 'CK',
    requirement,
    tests: [{ verdict, plain: context.shortcut(plainTest), message, reason, columns }],
  };
}
