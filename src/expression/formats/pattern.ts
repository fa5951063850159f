import type { Database } from '../../database/database';
import { sql, type Sql } from '../../database/sql';
import { LONGEST_PATTERN, piecesOf } from '../../patterns/pieces';
import { narrowed, widened, withEveryI, withWordMarks, WORD } from '../../patterns/unicode';
import { refusal, type Span } from '../tree';

function checkPiece(piece: string, at: { span?: Span } | undefined): void {
  const refuse = (what: string, remedy: string): never => {
    throw refusal(at, `The pattern has ${what}, ${piece}, which patterns here cannot have.`, remedy);
  };
  if (/^(\\[1-9]\d?|\\[kg]|\(\?P=)$/.test(piece))
    refuse('a back-reference', 'Compare the parts in a condition instead.');
  if (/^\(\?<?[=!]$/.test(piece)) refuse('a look-around', 'Use two patterns, joined in a condition by AND or AND NOT.');
  if (piece === '\\C') refuse('a single byte', 'Use a dot for any character.');
  if (piece === '\0') refuse('a NUL character', String.raw`Write it as \x00.`);
}

export interface Pattern {
  groups: number;
  /** Calls `emit` with the RE2 pattern that suits each value of `subject`. */
  on(subject: Sql, emit: (pattern: string) => Sql): Sql;
  /** Whether the pattern is found in `subject`, or with `whole` is all of it. */
  test(subject: Sql, whole: boolean): Promise<Sql>;
}

/** Oracle's flags, as RE2 spells them. Of `i` and `c`, the last wins. */
function flagsOf(flags: string, at: { span?: Span } | undefined): string {
  if (!/^[icnmx]*$/.test(flags)) throw refusal(at, `"${flags}" are not a pattern's flags.`, 'Use i, c, n, m or x.');
  const set = [/i[^c]*$/.test(flags) && 'i', flags.includes('n') && 's', flags.includes('m') && 'm'].filter(Boolean);
  return set.length > 0 ? `(?${set.join('')})` : '';
}

async function validate(db: Database, pattern: string, typed: string, at: { span?: Span } | undefined): Promise<void> {
  try {
    await db.rows(sql`SELECT regexp_full_match('', ${pattern}) AS ok`);
  } catch (error) {
    const [, reason] = /Invalid Input Error: ([^:\n]*)/.exec(error instanceof Error ? error.message : '') ?? [];
    if (reason === undefined) throw error;
    const remedy = /too large|repetition size/.test(reason)
      ? 'Use smaller counts in { }, or check the length with LENGTH in a condition.'
      : String.raw`Correct it. A bracket or a sign that stands for itself needs a backslash, as in \( or \+.`;
    throw refusal(at, `The pattern "${typed.slice(0, 200)}" is not a valid regular expression: ${reason}.`, remedy);
  }
}

const marked = (subject: Sql): Sql =>
  sql`regexp_replace(regexp_replace(${subject}, '(?s).', ' \0 ', 'g'), ${` ([${WORD}]) `}, '_\1_', 'g')`;

/** Refuses a pattern that RE2 cannot run. */
export async function compilePattern(db: Database, typed: string, flags = '', at?: { span?: Span }): Promise<Pattern> {
  if (typed.length > LONGEST_PATTERN) {
    throw refusal(at, 'The pattern is longer than 10,000 characters.', 'Use a list of values instead.');
  }
  const written = piecesOf(typed).filter((piece) => !flags.includes('x') || piece.trim());
  const pieces = withEveryI(written, flagsOf(flags, at));
  for (const piece of pieces) checkPiece(piece, at);
  const spelled = (spell: (members: string) => string): string =>
    flagsOf(flags, at) + pieces.map((piece) => widened(piece, spell)).join('');
  const wide = spelled((members) => members);
  await validate(db, wide, typed, at);
  // Counted repeats of a class of all the world's letters are slow, so text without wide characters gets a small one.
  const narrow = pieces.some((piece) => /^\{./.test(piece)) ? spelled(narrowed) : wide;
  const on: Pattern['on'] = (subject, emit) => {
    // Without the marks, RE2 would find it between the bytes of one letter.
    if (pieces.includes('\\B'))
      throw refusal(at, String.raw`The pattern cannot have \B here.`, String.raw`Match the letter beside it with \w.`);
    return narrow === wide
      ? emit(wide)
      : sql`CASE WHEN regexp_matches(${subject}, '[^\x00-\x{7FF}]') THEN ${emit(wide)} ELSE ${emit(narrow)} END`;
  };
  return {
    groups: pieces.filter((piece) => /^\((\?P?<\w+>)?$/.test(piece)).length,
    on,
    async test(subject, whole) {
      const matches = whole ? sql`regexp_full_match` : sql`regexp_matches`;
      const matching = (pattern: string): Sql => sql`${matches}(${subject}, ${pattern})`;
      const stepping = withWordMarks(pieces, flagsOf(flags, at), whole);
      if (stepping === undefined) return on(subject, matching);
      await validate(db, stepping, typed, at);
      const isAscii = sql`strlen(${subject}) = length(${subject})`;
      return sql`CASE WHEN ${isAscii} THEN ${matching(narrow)} ELSE regexp_full_match(${marked(subject)}, ${stepping}) END`;
    },
  };
}
