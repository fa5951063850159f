import { sql, type Sql } from '../../database/sql';
import { isBlank } from '../cells';
import { type Column, PLAIN_NUMBERS } from '../column';
import { dateOfColumn, ISO_FORMAT } from '../formats/date-reader';
import { ANY_UNIT } from '../formats/number-signs';
import { isoDate, plainNumber } from '../literals';
import { refusal, type Expr } from '../tree';
import { numberFromText, numberText } from './numbers';
import { fault, isMissing, nameOf, type EmitContext, type KindHint, type Kind, type Term, type Value } from './value';

const NOUNS: Record<Kind, string> = { text: 'text', number: 'a number', date: 'a date', boolean: 'true or false' };

const dateText = (date: Sql): Sql =>
  sql`regexp_replace(strftime(${date}, '%Y-%m-%d %H:%M:%S.%f'), '( 00:00:00)?\.0+$|(\.\d*[1-9])0+$', '\2')`;

export function textOf(value: Value): Sql {
  if (value.kind === 'number') return numberText(value);
  if (value.kind === 'date') return dateText(value.sql);
  return value.kind === 'text' ? value.sql : sql`CAST(${value.sql} AS VARCHAR)`;
}

/** `result`, which was read from `text`, with no answer where the text is filled and the result is not. */
export function readFrom(context: EmitContext, expr: Expr, text: Value, result: Value, complaint: string): Value {
  const when = sql`CASE WHEN ${isMissing(result)} THEN NOT ${isBlank(text.sql)} END`;
  const named = expr.kind === 'text' ? '"' : `${nameOf(expr)} "`;
  const own = fault(context, when, sql`${named} || ${text.sql} || ${`" ${complaint}`}`);
  return { ...result, faults: [...text.faults, own] };
}

/** Text as another kind, which is NULL where it does not convert. */
export async function parsed(context: EmitContext, { sql: text, origin }: Value, kind: Kind): Promise<Value> {
  if (kind === 'number') return numberFromText(context, text, (await origin?.numberStyle()) ?? PLAIN_NUMBERS);
  const result =
    kind === 'date'
      ? dateOfColumn(text, (await origin?.dateReading()) ?? { format: ISO_FORMAT, declared: false })
      : sql`CASE WHEN regexp_full_match(${text}, '(?i)\s*(true|t|yes|y|1)\s*') THEN TRUE
          WHEN regexp_full_match(${text}, '(?i)\s*(false|f|no|n|0)\s*') THEN FALSE END`;
  return { kind, sql: context.bindings.share(result), faults: [] };
}

/** A condition that answers `test`, unless one of `faults` holds. */
export function verdict({ bindings }: EmitContext, test: Sql, faults: Value['faults']): Value {
  const answer = bindings.share(test);
  if (faults.length === 0) return { kind: 'boolean', sql: answer, faults };
  const stuck = bindings.share(
    sql.join(
      faults.map(({ when }) => when),
      ' OR ',
    ),
  );
  const [worst, best] = [sql`NOT ${stuck} AND ${answer}`, sql`${stuck} OR ${answer}`];
  return { kind: 'boolean', sql: bindings.share(worst), best: bindings.share(best), faults };
}

export async function convert(context: EmitContext, expr: Expr, value: Value, kind: Kind): Promise<Value> {
  if (value.kind === kind) return value;
  if (kind === 'text') return { kind, sql: context.bindings.share(textOf(value)), faults: value.faults };
  if (value.kind !== 'text') {
    const remedy = {
      boolean: 'Compare it with something, as in height <= 200.',
      number:
        value.kind === 'date' ? "Compare a date with a date, such as DATE '2024-12-31'." : 'Use AND or CASE here.',
      date: "Write a date as DATE '2024-12-31', or use TO_DATE with a format.",
    }[kind];
    const wanted = kind === 'boolean' ? 'a condition' : NOUNS[kind];
    throw refusal(expr, `${nameOf(expr)} is ${NOUNS[value.kind]}, but ${wanted} is needed here.`, remedy);
  }
  const read = readFrom(context, expr, value, await parsed(context, value, kind), `is not ${NOUNS[kind]}`);
  return kind === 'boolean' ? verdict(context, read.sql, read.faults) : read;
}

/** A term that is emitted once for each kind that it is read as. `emit` may answer with another kind. */
export function termOf(
  context: EmitContext,
  expr: Expr,
  hints: readonly KindHint[],
  emit: (kind: Kind, beside?: Column) => Value | Promise<Value>,
): Term {
  const readings = new Map<Kind, Promise<Value>>();
  const read = (kind: Kind, beside?: Column): Promise<Value> => {
    const reading = readings.get(kind) ?? (async () => convert(context, expr, await emit(kind, beside), kind))();
    readings.set(kind, reading);
    return reading;
  };
  return { expr, hints, read };
}

export const fixedTerm = (context: EmitContext, expr: Expr, kind: Kind, emit: () => Value | Promise<Value>): Term =>
  termOf(context, expr, [{ is: 'fixed', kind }], emit);

/** One after the other, so that the SQL is the same every time. */
export async function inTurn<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}

export const hintsOf = (terms: readonly Term[]): KindHint[] => terms.flatMap((term) => term.hints);

/** What any column may put among a number's digits, or beside them. */
const DRESSING = new RegExp(String.raw`(?<=\d)[,. '’](?=\d)|\s*${ANY_UNIT}\s*|(?<=\d)-$`, 'gu');
const spellsNumber = (text: string): boolean => plainNumber(text.replaceAll(DRESSING, '')) !== undefined;
const spellsPercentage = (text: string): boolean => text.trimEnd().endsWith('%') && spellsNumber(text);
const LOCAL_DATE = /^\s*(\d\d?[-/. ]+(\d\d?|[a-z]{3,9})[-/. ]+\d{2,4}|\d{4}[-/.]\d\d?[-/.]\d\d?)\b/i;

/**
 * The kind in which terms meet. Where they are ordered, a text literal that spells a number or a date is one beside a
 * column of that type, and a percentage is a number beside any; where they are only told apart, it is text.
 */
export async function commonKind(terms: readonly Term[], ordered: boolean): Promise<Kind> {
  const hints = hintsOf(terms);
  const isFixed = (kind: Kind): boolean => hints.some((hint) => hint.is === 'fixed' && hint.kind === kind);
  const fixed = (['boolean', 'date', 'number'] as const).find(isFixed);
  if (fixed) return fixed;

  const computed = await Promise.all(hints.flatMap((hint) => (hint.is === 'computed' ? [hint.kind()] : [])));
  const decided = (['date', 'number'] as const).find((kind) => computed.includes(kind));
  if (decided) return decided;

  const literals = hints.filter((hint) => hint.is === 'literal');
  const mayBeDates = literals.every(({ text }) => isoDate(text) !== undefined || LOCAL_DATE.test(text));
  const mayBeNumbers = literals.every(({ text }) => spellsNumber(text));
  if (ordered && literals.some(({ text }) => spellsPercentage(text))) return 'number';
  const isText = ordered ? !mayBeDates && !mayBeNumbers : literals.length > 0 || isFixed('text');
  if (isText && computed.length === 0) return 'text';

  const types = await Promise.all(hints.flatMap((hint) => (hint.is === 'column' ? [hint.column.type()] : [])));
  const kinds = new Set(types.map((type) => type.kind));
  if (mayBeDates && (kinds.has('date') || (computed.length > 0 && literals.length > 0))) return 'date';
  return computed.length > 0 || (mayBeNumbers && kinds.has('number')) ? 'number' : 'text';
}

/** What a term is by itself. `text` means that nothing makes it a number or a date. */
export async function ownKind(term: Term): Promise<Kind> {
  const [hint] = term.hints;
  if (term.hints.length === 1 && hint?.is === 'computed') return hint.kind();
  if (term.hints.length === 1 && hint?.is === 'literal')
    return plainNumber(hint.text) === undefined && isoDate(hint.text) ? 'date' : 'number';
  return commonKind([term], true);
}
