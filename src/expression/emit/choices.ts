import { sql, type Sql } from '../../database/sql';
import { isoDate, plainNumber } from '../literals';
import type { Expr, ExprOf } from '../tree';
import { anyBranch, bestOf, compared } from './conditions';
import { commonKind, convert, hintsOf, inTurn, termOf } from './terms';
import {
  anyFault,
  fault,
  firstReason,
  nullOf,
  type EmitContext,
  type KindHint,
  type Kind,
  type Term,
  type Value,
} from './value';

interface Branch {
  when: Value;
  value: Value;
}

/** The first branch whose condition is true. Only the conditions up to it, and its own value, need an answer. */
export function chosen(context: EmitContext, branches: readonly Branch[], otherwise: Value): Value {
  const { bindings } = context;
  const values = [...branches.map((branch) => branch.value), otherwise];
  const pick = (part: (value: Value) => Sql, ifOpen?: (when: Value) => Sql): Sql => {
    const arms = branches.map(({ when, value }) => {
      const open = ifOpen && when.best ? sql`WHEN ${when.best} THEN ${ifOpen(when)}` : sql``;
      return sql`WHEN ${when.sql} THEN ${part(value)} ${open}`;
    });
    return bindings.share(
      arms.length === 0 ? part(otherwise) : sql`CASE ${sql.join(arms, ' ')} ELSE ${part(otherwise)} END`,
    );
  };
  const mayBeOpen = branches.some(({ when }) => when.best);
  const stuck = pick(
    ({ faults }) => anyFault(faults),
    () => sql`TRUE`,
  );
  const why = pick(
    ({ faults }) => firstReason(faults),
    ({ faults }) => firstReason(faults),
  );
  const result: Value = {
    kind: otherwise.kind,
    sql: pick((value) => value.sql),
    faults: mayBeOpen || values.some((value) => value.faults.length > 0) ? [fault(context, stuck, why)] : [],
    large: values.some((value) => value.large) ? pick((value) => value.large ?? nullOf('text').sql) : undefined,
    origin: values.find((value) => value.origin)?.origin,
  };
  if (!mayBeOpen && result.kind !== 'boolean') return result;

  // No branch after the first that is surely taken can be reached.
  const sure = branches.map(({ when }, index) => sql`WHEN ${when.sql} THEN ${index}`);
  const last = bindings.share(sql`CASE WHEN FALSE THEN 0 ${sql.join(sure, ' ')} ELSE ${branches.length} END`);
  const reachable = values.map((value, index) => {
    const when = branches[index]?.when;
    return { value, possible: bindings.share(sql`${last} >= ${index} AND ${when ? bestOf(when) : true} IS TRUE`) };
  });
  return result.kind === 'boolean' ? anyBranch(context, reachable, [result]) : { ...result, branches: reachable };
}

const isWord = (hint: KindHint): boolean =>
  hint.is === 'literal'
    ? (plainNumber(hint.text) ?? isoDate(hint.text)) === undefined
    : hint.is === 'fixed' && hint.kind === 'text';

/** A term that is one of `results`. `emit` gets a way to read each of them. */
export function choiceTerm(
  context: EmitContext,
  expr: Expr,
  results: readonly Term[],
  emit: (read: (term: Term) => Promise<Value>, kind: Kind) => Promise<Value>,
): Term {
  const hints = hintsOf(results);
  // Beside a word, a number is only text: CASE WHEN ... THEN 'none' ELSE 0 END.
  const hasWord = hints.some(isWord);
  const isPlain = hints.every((hint) => hint.is === 'column' || hint.is === 'literal');
  const ownHints: KindHint[] = hasWord && !isPlain ? [{ is: 'fixed', kind: 'text' }] : hints;
  return termOf(context, expr, ownHints, async (wanted) => {
    const kind = wanted !== 'text' || hasWord || isPlain ? wanted : await commonKind(results, false);
    return convert(context, expr, await emit((term) => term.read(kind), kind), wanted);
  });
}

export interface Arm {
  when: () => Promise<Value>;
  result: Term;
}

export function armsTerm(context: EmitContext, expr: Expr, arms: readonly Arm[], otherwise: Term | undefined): Term {
  const results = [...arms.map((arm) => arm.result), ...(otherwise ? [otherwise] : [])];
  return choiceTerm(context, expr, results, async (read, kind) => {
    const branches = await inTurn(arms, async (arm) => ({ when: await arm.when(), value: await read(arm.result) }));
    return chosen(context, branches, otherwise ? await read(otherwise) : nullOf(kind));
  });
}

export function caseTerm(context: EmitContext, expr: ExprOf<'case'>): Term {
  const subject = expr.subject && context.term(expr.subject);
  const arms = expr.whens.map(({ when, result }): Arm => {
    const term = context.term(when);
    return {
      when: () => (subject ? compared(context, '=', subject, term) : term.read('boolean')),
      result: context.term(result),
    };
  });
  return armsTerm(context, expr, arms, expr.otherwise && context.term(expr.otherwise));
}
