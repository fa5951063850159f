import { oneRow } from '../../database/database';
import { sql, type Sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { escapedForPattern } from '../../patterns/pieces';
import { textOrNull, withoutMarkers } from '../cells';
import { findColumn, PLAIN_NUMBERS, sameName, type Column } from '../column';
import { otherMark } from '../formats/number-reader';
import { isoDate, percentage, plainNumber } from '../literals';
import { refusal, type Expr, type ExprOf } from '../tree';
import { numberLiteral } from './numbers';
import { convert, termOf } from './terms';
import { nullOf, type EmitContext, type Kind, type Term, type Value } from './value';

export function columnNamed(columns: readonly Column[], { name, table, span }: ExprOf<'column'>): Column {
  try {
    const dotted = columns.find((column) => table !== undefined && sameName(column.name, `${table}.${name}`));
    return dotted ?? findColumn(columns, name);
  } catch (error) {
    if (!(error instanceof SluiceError) || !span) throw error;
    const wasQuoted = table === undefined && span.end - span.start > name.length;
    const asText = `If you mean the text, put it in single quotes: '${name}'.`;
    const { remedy } = error.problem;
    throw new SluiceError({ ...error.problem, span, remedy: wasQuoted ? `${asText} ${remedy}` : remedy });
  }
}

export function columnTerm(context: EmitContext, expr: ExprOf<'column'>): Term {
  const column = columnNamed(context.scope.columns, expr);
  if (context.table) {
    const remedy = `Put it inside COUNT, SUM, AVG, MIN, MAX, MEDIAN or STDDEV, as in MAX(${expr.name}).`;
    throw refusal(expr, `A table check is about all rows together, but "${expr.name}" is one row's value.`, remedy);
  }
  return termOf(context, expr, [{ is: 'column', column }], (kind) => {
    const text = context.bindings.share(kind === 'text' ? textOrNull(column) : withoutMarkers(column));
    return convert(
      context,
      { ...expr, name: column.name },
      { kind: 'text', sql: text, faults: [], origin: column },
      kind,
    );
  });
}

export const dateLiteral = (iso: string): Value => ({ kind: 'date', sql: sql`TIMESTAMP ${iso}`, faults: [] });

/** A quoted number is read as the column beside it would read it, and may always be a percentage. */
export async function numberIn(text: string, beside: Column | undefined): Promise<string | undefined> {
  const plain = plainNumber(text) ?? percentage(text);
  if (plain !== undefined) return plain;
  const { mark, unit = '%' } = (await beside?.numberStyle()) ?? PLAIN_NUMBERS;
  const groups = new RegExp(String.raw`(?<=\d)[${otherMark(mark)} '’](?=\d{3}(?!\d))`, 'g');
  const bare = text.replaceAll(groups, '').replace(mark, '.');
  const currency = new RegExp(String.raw`\s*${escapedForPattern(unit)}\s*`);
  return percentage(bare) ?? plainNumber(unit === '%' ? bare : bare.replace(currency, ''));
}

async function constant(text: string, kind: Kind, beside: Column | undefined): Promise<Value | undefined> {
  if (text === '') return nullOf(kind);
  if (kind === 'text') return { kind, sql: sql`${text}`, faults: [] };
  if (kind === 'boolean') return undefined;
  const spelled = kind === 'date' ? isoDate(text) : await numberIn(text, beside);
  if (spelled === undefined) return undefined;
  return kind === 'date' ? dateLiteral(spelled) : numberLiteral(spelled);
}

export function textTerm(context: EmitContext, expr: ExprOf<'text'>): Term {
  const text = expr.value;
  return termOf(context, expr, text === '' ? [] : [{ is: 'literal', text, expr }], async (kind, beside) => {
    return (await constant(text, kind, beside)) ?? { kind: 'text', sql: sql`${text}`, faults: [] };
  });
}

/** Texts in another letter case, as the database spells it. JavaScript differs for a few letters, such as ß. */
export async function recased({ scope }: EmitContext, texts: string[], recase: (text: Sql) => Sql): Promise<string[]> {
  const { joined } = await oneRow<{ joined: string }>(
    scope.db,
    sql`SELECT ${recase(sql`${texts.join('')}`)} AS joined`,
  );
  const letters = Array.from(joined);
  let at = 0;
  return texts.map((text) => letters.slice(at, (at += Array.from(text).length)).join(''));
}

/** Refuses a quoted value that no row could be compared with. */
export async function checkLiteral(expr: Expr, kind: Kind, beside?: Column): Promise<void> {
  if (expr.kind !== 'text' || kind === 'boolean' || (await constant(expr.value, kind, beside))) return;
  const remedy =
    kind === 'date'
      ? `Write a day of the calendar as '2024-12-31', or give its format: TO_DATE('31/12/2024', 'DD/MM/YYYY').`
      : 'Write it like 1234.5, or compare text with text.';
  throw refusal(
    expr,
    `'${expr.value}' is used as a ${kind} here, but is not ${kind === 'date' ? 'an ISO date' : 'one'}.`,
    remedy,
  );
}
