import type { A_Expr, FuncCall, Node, TypeCast } from '@supabase/pg-parser/17/types';
import { plainNumber } from '../literals';
import {
  childrenOf,
  refusal,
  type CastType,
  type ComparisonOperator,
  type Expr,
  type ArithmeticOperator,
  type Span,
} from '../tree';
import type { Fragment } from './pieces';

const TYPES: [RegExp, CastType][] = [
  [/^(N?VARCHAR2?|N?CHAR|CHARACTER|TEXT|STRING)$/, 'VARCHAR'],
  [/^(NUMERIC|NUMBER|DECIMAL|DEC|FLOAT|REAL|DOUBLE)$/, 'NUMERIC'],
  [/^(INTEGER|INT|BIGINT|SMALLINT)$/, 'INTEGER'],
  [/^DATE$/, 'DATE'],
  [/^(TIMESTAMP|DATETIME)$/, 'TIMESTAMP'],
  [/^(BOOLEAN|BOOL)$/, 'BOOLEAN'],
];

const lastName = (names: Node[] | undefined): string => {
  const last = names?.at(-1);
  return last && 'String' in last ? (last.String.sval ?? '') : '';
};

const negatedIf = (isNegated: boolean, arg: Expr): Expr => (isNegated ? { kind: 'not', arg, span: arg.span } : arg);

/** Turns PostgreSQL's tree into ours. Whatever is not named here is refused. */
export class Converter {
  constructor(
    private readonly pieceAt: (location: number | undefined) => Fragment | undefined,
    private readonly whole: Span,
  ) {}

  #unsupported(location?: number): Error {
    const { span } = this.pieceAt(location) ?? { span: this.whole };
    return refusal(
      { span },
      `A condition cannot use this form of SQL (character ${span.start + 1}).`,
      'Write one expression, with the operators and functions that the manual lists.',
    );
  }

  /** With a span from its first part to its last. */
  #placed(expr: Expr, location: number | undefined): Expr {
    const spans = [this.pieceAt(location), ...childrenOf(expr)].flatMap((part) => part?.span ?? []);
    const start = spans.reduce((least, span) => Math.min(least, span.start), this.whole.end);
    return { ...expr, span: { start, end: spans.reduce((most, span) => Math.max(most, span.end), start) } };
  }

  #all(nodes: Node[] | undefined): Expr[] {
    return (nodes ?? []).map((node) => this.convert(node));
  }

  convert(node: Node | undefined): Expr {
    if (!node) throw this.#unsupported();
    const { location } = Object.values(node)[0] as { location?: number };
    const piece = this.pieceAt(location);
    if ('ColumnRef' in node && piece?.expr) return piece.expr;
    if ('A_Const' in node && piece?.name) return { kind: 'text', value: piece.name, span: piece.span };
    if ('A_Expr' in node) return this.#operation(node.A_Expr);
    if ('FuncCall' in node) return this.#placed(this.#call(node.FuncCall), location);
    if ('TypeCast' in node) return this.#placed(this.#cast(node.TypeCast), location);
    if ('BoolExpr' in node) {
      const op = node.BoolExpr.boolop === 'AND_EXPR' ? 'AND' : 'OR';
      if (node.BoolExpr.boolop === 'NOT_EXPR')
        return this.#placed({ kind: 'not', arg: this.convert(node.BoolExpr.args?.[0]) }, location);
      const args = this.#all(node.BoolExpr.args).flatMap((arg) =>
        arg.kind === 'logic' && arg.op === op ? arg.args : [arg],
      );
      return this.#placed({ kind: 'logic', op, args }, location);
    }
    if ('NullTest' in node || 'BooleanTest' in node) {
      const [arg, type = ''] =
        'NullTest' in node
          ? [node.NullTest.arg, node.NullTest.nulltesttype]
          : [node.BooleanTest.arg, node.BooleanTest.booltesttype];
      const test = (['TRUE', 'FALSE'] as const).find((value) => type.endsWith(value)) ?? 'NULL';
      return negatedIf(type.includes('NOT'), this.#placed({ kind: 'is', arg: this.convert(arg), test }, location));
    }
    if ('RowExpr' in node) {
      throw refusal(
        piece ?? { span: this.whole },
        "A comma belongs only between a function's arguments, or in the list after IN.",
        'Write a number with a point, as in 1234.5, and join comparisons with AND or OR.',
      );
    }
    if (!('CaseExpr' in node)) throw this.#unsupported(location);
    const { arg, args = [], defresult } = node.CaseExpr;
    const whens = args
      .flatMap((each) => ('CaseWhen' in each ? [each.CaseWhen] : []))
      .map(({ expr, result }) => ({ when: this.convert(expr), result: this.convert(result) }));
    const optional = {
      ...(arg && { subject: this.convert(arg) }),
      ...(defresult && { otherwise: this.convert(defresult) }),
    };
    return this.#placed({ kind: 'case', whens, ...optional }, location);
  }

  #operation({ kind = 'AEXPR_OP', name, lexpr, rexpr, location }: A_Expr): Expr {
    const op = lastName(name);
    const placed = (expr: Expr, isNegated = false): Expr => negatedIf(isNegated, this.#placed(expr, location));
    if (!lexpr) {
      const arg = this.convert(rexpr);
      if (op !== '+' && op !== '-') throw this.#unsupported(location);
      if (op === '+') return arg;
      if (arg.kind !== 'number') return placed({ kind: 'negate', arg });
      const value = plainNumber(`-${arg.value}`.replace('--', '')) ?? arg.value;
      return { kind: 'number', value, span: placed({ kind: 'negate', arg }).span };
    }
    const left = this.convert(lexpr);
    const list = rexpr && 'List' in rexpr ? this.#all(rexpr.List.items) : [];
    const [low, high] = list;
    if (kind === 'AEXPR_IN') return placed({ kind: 'in', arg: left, list }, op === '<>');
    if (kind.endsWith('BETWEEN') && low && high)
      return placed({ kind: 'between', arg: left, low, high }, kind.includes('NOT'));
    if (kind === 'AEXPR_LIKE' || kind === 'AEXPR_ILIKE') {
      const escaped =
        rexpr && 'FuncCall' in rexpr && lastName(rexpr.FuncCall.funcname) === 'like_escape'
          ? rexpr.FuncCall.args
          : [rexpr];
      const [pattern, escape] = [this.convert(escaped?.[0]), escaped?.[1] && this.convert(escaped[1])];
      return placed(
        { kind: 'like', op: kind === 'AEXPR_LIKE' ? 'LIKE' : 'ILIKE', arg: left, pattern, ...(escape && { escape }) },
        op.startsWith('!'),
      );
    }
    const right = this.convert(rexpr);
    if (kind.endsWith('DISTINCT')) return placed({ kind: 'distinct', left, right }, kind.includes('NOT'));
    if (kind === 'AEXPR_OP' && /^(=|<>|[<>]=?)$/.test(op))
      return placed({ kind: 'compare', op: op as ComparisonOperator, left, right });
    if (kind === 'AEXPR_OP' && /^([-+*/%]|\|\|)$/.test(op))
      return placed({ kind: 'operation', op: op as ArithmeticOperator, left, right });
    throw this.#unsupported(location);
  }

  #call(call: FuncCall): Expr {
    const typed = this.pieceAt(call.location)?.name;
    // The generated types spell these two keys differently from the parser's output.
    const { agg_star: star, agg_distinct: distinct } = call as { agg_star?: boolean; agg_distinct?: boolean };
    if (typed === undefined || (star && typed !== 'COUNT')) throw this.#unsupported(call.location);
    const name = typed === 'TRIM' ? lastName(call.funcname).toUpperCase().replace('BTRIM', 'TRIM') : typed;
    // SUBSTRING(x FOR n) comes with a start that nobody typed.
    const args = (call.args ?? []).map((arg): Expr =>
      'A_Const' in arg && arg.A_Const.ival ? { kind: 'number', value: '1' } : this.convert(arg),
    );
    return { kind: 'call', name, args: name === 'POSITION' ? args.toReversed() : args, ...(distinct && { distinct }) };
  }

  #cast({ arg, typeName, location }: TypeCast): Expr {
    const piece = this.pieceAt(typeName?.location);
    if (!piece?.name) return this.convert(arg);
    const type = TYPES.find(([names]) => names.test(piece.name ?? ''))?.[1];
    if (!type)
      throw refusal(
        piece,
        `There is no type ${piece.name}.`,
        'Use VARCHAR, NUMERIC, INTEGER, DATE, TIMESTAMP or BOOLEAN.',
      );
    const size = (typeName?.typmods ?? []).map((mod) =>
      'A_Const' in mod && mod.A_Const.ival ? (mod.A_Const.ival.ival ?? 0) : -1,
    );
    const [length = 1, decimals = 0] = size;
    if (length < 1 || decimals < 0 || decimals > Math.min(length, 38) || size.length > 2)
      throw this.#unsupported(location);
    const isSized = size.length > 0 && piece.name !== 'FLOAT' && (type === 'VARCHAR' || type === 'NUMERIC');
    return { kind: 'cast', arg: this.convert(arg), type, ...(isSized && { size }) };
  }
}
