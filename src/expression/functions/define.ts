import { sql, type Sql } from '../../database/sql';
import { checkLiteral } from '../emit/leaves';
import { asDouble, smallNumber } from '../emit/numbers';
import { fixedTerm, verdict } from '../emit/terms';
import { fault, faultsOf, nameOf, type EmitContext, type Fault, type Kind, type Term, type Value } from '../emit/value';
import { refusal, type ExprOf } from '../tree';

export interface Definition {
  /** Gives the name and how many arguments it takes: those in [brackets] are optional, and `...` repeats. */
  signature: string;
  help: string;
  term: (context: EmitContext, call: ExprOf<'call'>) => Term;
}

/** A call's arguments. The call has no answer where one that was read has none. */
export class Arguments {
  readonly values: Value[] = [];
  readonly #faults: Fault[] = [];
  readonly terms: Term[];

  constructor(
    readonly context: EmitContext,
    readonly call: ExprOf<'call'>,
    terms?: Term[],
  ) {
    this.terms = terms ?? call.args.map((arg) => context.term(arg));
  }

  has(index: number): boolean {
    return index < this.terms.length;
  }

  term(index: number): Term {
    return this.terms[index] ?? this.context.term({ kind: 'null' });
  }

  async value(index: number, kind: Kind): Promise<Value> {
    await checkLiteral(this.term(index).expr, kind);
    const value = await this.term(index).read(kind);
    this.values.push(value);
    return value;
  }

  async text(index: number, otherwise?: string): Promise<Sql> {
    return otherwise !== undefined && !this.has(index) ? sql`${otherwise}` : (await this.value(index, 'text')).sql;
  }

  async date(index: number): Promise<Sql> {
    return (await this.value(index, 'date')).sql;
  }

  /** An INTEGER: the number without its fraction, and no further from zero than any text is long. */
  async whole(index: number, otherwise?: number): Promise<Sql> {
    const { expr } = this.term(index);
    if (otherwise !== undefined && !this.has(index)) return sql`${otherwise}`;
    if (expr.kind === 'number' && /^-?\d{1,8}$/.test(expr.value)) return sql`${Number(expr.value)}`;
    const n = this.share(asDouble(await this.value(index, 'number')));
    return this.share(sql`CAST(CASE WHEN abs(${n}) > 1e8 THEN sign(${n}) * 1e8 ELSE trunc(${n}) END AS INTEGER)`);
  }

  /** An argument that must be the same for every row, such as a format. */
  quoted(index: number, what: string): string {
    const expr = this.call.args[index];
    const spelled = (part: typeof expr): string => {
      if (part === undefined || part.kind === 'null') return '';
      if (part.kind === 'text') return part.value;
      if (part.kind === 'operation' && part.op === '||') return spelled(part.left) + spelled(part.right);
      throw refusal(
        expr,
        `The ${what} of ${this.call.name} must be the same for every row.`,
        'Write it in single quotes.',
      );
    };
    return spelled(expr);
  }

  share(part: Sql): Sql {
    return this.context.bindings.share(part);
  }

  /** The call has no answer where `when` holds. */
  failWhere(when: Sql, reason: string): void {
    this.#faults.push(fault(this.context, when, `${reason}, so ${nameOf(this.call)} has no answer`));
  }

  /** What the call comes to. Empty text is NULL, and a number given as SQL is below 10^20. */
  result(kind: Kind, emitted: Sql | Value): Value {
    const given = 'kind' in emitted ? [emitted] : [];
    const faults = [...faultsOf([...this.values, ...given]), ...this.#faults];
    if ('kind' in emitted) return { ...emitted, faults, addends: undefined, branches: undefined };
    if (kind === 'boolean') return verdict(this.context, emitted, faults);
    if (kind === 'number') return { ...smallNumber(this.context, emitted), faults };
    const value = this.share(emitted);
    if (kind === 'date') return { kind, sql: value, faults };
    return {
      kind,
      sql: this.share(sql`CASE WHEN ${value} <> '' THEN ${value} END`),
      faults,
      origin: this.values[0]?.origin,
    };
  }
}

/** A function that always gives one kind of value. */
export function define(
  signature: string,
  help: string,
  kind: Kind,
  emit: (args: Arguments) => Promise<Sql | Value>,
): Definition {
  const term: Definition['term'] = (context, call) => {
    const { terms } = new Arguments(context, call);
    return fixedTerm(context, call, kind, async () => {
      const args = new Arguments(context, call, terms);
      return args.result(kind, await emit(args));
    });
  };
  return { signature, help, term };
}

export const nameIn = (signature: string): string => signature.replace(/\(.*/, '');

/** The same function under another name. */
export const alias = (name: string, { signature, term }: Definition): Definition => ({
  signature: signature.replace(/^\w+/, name),
  help: `The same as ${nameIn(signature)}.`,
  term,
});
