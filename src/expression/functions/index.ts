import { likelyMeant } from '../../errors/wording';
import type { EmitContext, Term } from '../emit/value';
import { childrenOf, refusal, type Expr, type ExprOf } from '../tree';
import { AGGREGATES } from './aggregates';
import { CHOICE_FUNCTIONS } from './choices';
import { CONVERSION_FUNCTIONS } from './conversions';
import { DATE_FUNCTIONS } from './dates';
import { nameIn, type Definition } from './define';
import { NUMBER_FUNCTIONS } from './numbers';
import { PATTERN_FUNCTIONS } from './patterns';
import { TEXT_FUNCTIONS } from './text';

const FAMILIES = [
  TEXT_FUNCTIONS,
  PATTERN_FUNCTIONS,
  NUMBER_FUNCTIONS,
  DATE_FUNCTIONS,
  CONVERSION_FUNCTIONS,
  CHOICE_FUNCTIONS,
  AGGREGATES,
];
const FUNCTIONS = new Map(FAMILIES.flat().map((definition) => [nameIn(definition.signature), definition]));

export const FUNCTION_DOCS: { name: string; signature: string; help: string }[] = [...FUNCTIONS].map(
  ([name, { signature, help }]) => ({ name, signature, help }),
);

function takes(signature: string, count: number): boolean {
  const countIn = (text: string): number => text.split(/,| IN | FROM /).filter((part) => /\w/.test(part)).length;
  const parameters = signature.replace(/^\w+/, '');
  return (
    count >= countIn(parameters.replace(/\[.*/, '')) && (parameters.includes('...') || count <= countIn(parameters))
  );
}

/** Refuses a function that is not in the list, or that has the wrong number of arguments. */
function definitionOf(call: ExprOf<'call'>): Definition {
  const definition = FUNCTIONS.get(call.name);
  if (!definition) {
    const meant = likelyMeant(call.name, [...FUNCTIONS.keys()]);
    const remedy = meant ? `Did you mean ${meant}?` : "Use one from the manual's list, under Conditions.";
    const place = call.span ? ` (character ${call.span.start + 1})` : '';
    throw refusal(call, `There is no function ${call.name}${place}.`, remedy);
  }
  if (!takes(definition.signature, call.args.length)) {
    throw refusal(call, `${call.name} has the wrong number of arguments.`, `Write it as ${definition.signature}.`);
  }
  if (call.distinct && call.name !== 'COUNT') throw refusal(call, 'DISTINCT works only in COUNT.', 'Take it out.');
  return definition;
}

export const callTerm = (context: EmitContext, call: ExprOf<'call'>): Term => definitionOf(call).term(context, call);

export function checkCalls(expr: Expr): void {
  if (expr.kind === 'call') definitionOf(expr);
  childrenOf(expr).forEach(checkCalls);
}
