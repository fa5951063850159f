import { sql } from '../../database/sql';
import { armsTerm, choiceTerm, chosen, type Arm } from '../emit/choices';
import { alike, compared, compareValues, missing, opposite } from '../emit/conditions';
import { commonKind, hintsOf, inTurn, termOf, verdict } from '../emit/terms';
import {
  faultsOf,
  isMissing,
  nullOf,
  type EmitContext,
  type KindHint,
  type Kind,
  type Term,
  type Value,
} from '../emit/value';
import type { ExprOf } from '../tree';
import { alias, Arguments, type Definition } from './define';

const firstFilled: Definition['term'] = (context, call) => {
  const { terms } = new Arguments(context, call);
  return choiceTerm(context, call, terms, async (read, kind) => {
    const values = await inTurn(terms, read);
    // A value with no answer is not NULL, so it is taken, and passes its fault on.
    const isTaken = (value: Value): Value =>
      verdict(context, sql.join([sql`NOT ${isMissing(value)}`, ...value.faults.map(({ when }) => when)], ' OR '), []);
    const branches = values.slice(0, -1).map((value) => ({ when: isTaken(value), value }));
    return chosen(context, branches, values.at(-1) ?? nullOf(kind));
  });
};

const decode: Definition['term'] = (context, call) => {
  const args = new Arguments(context, call);
  const arms: Arm[] = [];
  for (let at = 1; args.has(at + 1); at += 2) {
    arms.push({ when: () => alike(context, args.term(0), args.term(at)), result: args.term(at + 1) });
  }
  return armsTerm(context, call, arms, args.terms.length % 2 === 0 ? args.terms.at(-1) : undefined);
};

/** A term that picks from ordered values. Their order is their own, even where the result is wanted as text. */
export function orderedTerm(
  context: EmitContext,
  call: ExprOf<'call'>,
  terms: Term[],
  emit: (kind: Kind) => Promise<Value>,
): Term {
  const hints: KindHint[] = hintsOf(terms);
  return termOf(context, call, hints, async (wanted) =>
    emit(wanted === 'text' ? await commonKind(terms, true) : wanted),
  );
}

function extreme(name: string, help: string, op: '>=' | '<='): Definition {
  const term: Definition['term'] = (context, call) => {
    const { terms } = new Arguments(context, call);
    return orderedTerm(context, call, terms, async (kind) => {
      const values = await inTurn(terms, (each) => each.read(kind));
      const better = (left: Value, right: Value): Value => {
        const wins = (test: typeof op, a: Value, b: Value): Value => verdict(context, compareValues(test, a, b), []);
        const branches = [
          { when: wins(op, left, right), value: left },
          { when: wins(op, right, left), value: right },
        ];
        return chosen(context, branches, nullOf(kind));
      };
      // In halves, so that a long list does not nest deeply.
      const bestOf = (list: Value[]): Value =>
        list.length < 2
          ? (list[0] ?? nullOf(kind))
          : better(bestOf(list.slice(0, list.length >> 1)), bestOf(list.slice(list.length >> 1)));
      const best = bestOf(values.map((value) => ({ ...value, faults: [], best: undefined, branches: undefined })));
      return kind === 'boolean' ? verdict(context, best.sql, faultsOf(values)) : { ...best, faults: faultsOf(values) };
    });
  };
  return { signature: `${name}(value, ...)`, help, term };
}

const NVL: Definition = {
  signature: 'NVL(value, otherwise)',
  help: 'The value, or the other one where it is NULL.',
  term: firstFilled,
};

export const CHOICE_FUNCTIONS: Definition[] = [
  { signature: 'COALESCE(value, ...)', help: 'The first value that is not NULL.', term: firstFilled },
  NVL,
  alias('IFNULL', NVL),
  {
    signature: 'NVL2(value, if filled, if NULL)',
    help: 'One of two values, by whether the first is filled in.',
    term(context, call) {
      const args = new Arguments(context, call);
      const when = async (): Promise<Value> => opposite(context, await missing(context, args.term(0)));
      return armsTerm(context, call, [{ when, result: args.term(1) }], args.term(2));
    },
  },
  {
    signature: 'NULLIF(value, other)',
    help: 'NULL where the two are equal, and else the first.',
    term(context, call) {
      const args = new Arguments(context, call);
      const when = (): Promise<Value> => compared(context, '=', args.term(0), args.term(1));
      return armsTerm(context, call, [{ when, result: context.term({ kind: 'null' }) }], args.term(0));
    },
  },
  {
    signature: 'DECODE(value, search, result, ...)',
    help: 'The result of the first search that equals the value; an odd last argument is the default. NULL equals NULL.',
    term: decode,
  },
  extreme('GREATEST', 'The highest value, or NULL if any is NULL.', '>='),
  extreme('LEAST', 'The lowest value, or NULL if any is NULL.', '<='),
];
