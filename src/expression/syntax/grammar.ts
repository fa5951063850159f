import type { PgParser } from '@supabase/pg-parser';
import { refusal, type Expr } from '../tree';
import { Converter } from './convert';
import type { Fragment } from './pieces';

let loaded: Promise<PgParser<17>> | undefined;

export function loadGrammar(): Promise<PgParser<17>> {
  loaded ??= import('@supabase/pg-parser')
    .then(async ({ PgParser: Parser }) => {
      const parser = new Parser({ version: 17 });
      await parser.ready;
      return parser;
    })
    .catch((error: unknown) => {
      loaded = undefined;
      throw error;
    });
  return loaded;
}

/** SQL takes the sign in 50% for a remainder, and then misses the divisor. */
function barePercentage(source: string, pieces: readonly Fragment[]): Error | undefined {
  for (const [at, sign] of pieces.entries()) {
    const number = sign.sql === '%' ? pieces[at - 1]?.expr : undefined;
    if (number?.kind === 'number' && /^\s*($|[),;]|(AND|OR|THEN|ELSE|END)\b)/i.test(source.slice(sign.span.end)))
      return refusal(sign, 'A percentage goes in single quotes.', `Write it as '${number.value}%'.`);
  }
  return undefined;
}

function syntaxError(source: string, pieces: readonly Fragment[], piece: Fragment | undefined): Error {
  const share = barePercentage(source, pieces);
  if (share) return share;
  if (!piece) return refusal(pieces.at(-1), 'The condition ends too early.', 'Complete it, as in height <= 200.');
  const { start, end } = piece.span;
  const isStray = piece.sql === 'x' && pieces[pieces.indexOf(piece) - 1]?.expr?.kind === 'column';
  const remedy = isStray
    ? 'Put an operator before it. A column\'s name with spaces goes in "double quotes".'
    : 'Look for a missing or surplus operator, comma or bracket there.';
  return refusal(
    piece,
    `The condition cannot be read at ${source.slice(start, end).slice(0, 40)} (character ${start + 1}).`,
    remedy,
  );
}

export const tooDeep = (at: Pick<Expr, 'span'> | undefined): Error =>
  refusal(
    at,
    'The condition is nested more than 30 levels deep.',
    'Split it into several rules, or work a part out in a derived column.',
  );

/** Has PostgreSQL's grammar read one expression, whose brackets are balanced. */
export async function parsePieces(source: string, pieces: readonly Fragment[]): Promise<Expr> {
  let statement = 'SELECT (';
  const places = new Map<number | undefined, Fragment>();
  for (const piece of pieces) {
    places.set(statement.length, piece);
    statement += `${piece.sql} `;
  }
  const whole = { start: pieces[0]?.span.start ?? 0, end: pieces.at(-1)?.span.end ?? 0 };
  const parser = await loadGrammar();
  const { tree, error } = await parser.parse(`${statement})`).catch(() => {
    // Its stack has overflowed, and it cannot be used again.
    loaded = undefined;
    throw tooDeep({ span: whole });
  });
  if (error) throw syntaxError(source, pieces, places.get(error.position));
  const select = tree.stmts?.[0]?.stmt;
  const target = select && 'SelectStmt' in select ? select.SelectStmt.targetList?.[0] : undefined;
  const converter = new Converter((location) => places.get(location), whole);
  return converter.convert(target && 'ResTarget' in target ? target.ResTarget.val : undefined);
}
