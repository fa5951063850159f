import type { Database } from '../../database/database';
import { sql, type Sql } from '../../database/sql';
import { refusal, type Span } from '../tree';
import { SPACE } from './number-reader';

const LONGEST_PATTERN = 10_000;

const WORD = String.raw`\p{L}\p{M}\p{N}\p{Pc}`;
// RE2 cannot negate a part of a bracket, so this lists what is left.
const NOT_WORD = String.raw`\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}\p{S}\p{Z}\p{Cc}\p{Cf}\p{Co}`;
const CLASSES: Record<string, string> = {
  '\\w': WORD,
  '\\W': NOT_WORD,
  '[:word:]': WORD,
  '[:^word:]': NOT_WORD,
  '[:alpha:]': String.raw`\p{L}\p{M}`,
  '[:^alpha:]': String.raw`${NOT_WORD}\p{N}\p{Pc}`,
  '[:alnum:]': String.raw`\p{L}\p{M}\p{Nd}`,
  '[:^alnum:]': String.raw`${NOT_WORD}\p{Nl}\p{No}\p{Pc}`,
  '[:upper:]': String.raw`\p{Lu}`,
  '[:^upper:]': String.raw`\P{Lu}`,
  '[:lower:]': String.raw`\p{Ll}`,
  '[:^lower:]': String.raw`\P{Ll}`,
  '[:punct:]': String.raw`\p{P}\p{S}`,
  '[:blank:]': String.raw`\p{Zs}\t`,
  '[:graph:]': String.raw`\p{L}\p{M}\p{N}\p{P}\p{S}`,
  '[:print:]': String.raw`\p{L}\p{M}\p{N}\p{P}\p{S}\p{Zs}`,
  '[:^print:]': String.raw`\p{Cc}\p{Cf}\p{Co}\p{Zl}\p{Zp}`,
  '[:cntrl:]': String.raw`\p{Cc}`,
};

const WHITE = SPACE.slice(1, -1);
const NOT_WHITE = String.raw`\x00-\x08\x0E-\x1F!-\x84\x86-\x9F\xA1-\x{167F}\x{1681}-\x{1FFF}\x{200B}-\x{2027}\x{202A}-\x{202E}\x{2030}-\x{205E}\x{2060}-\x{2FFF}\x{3001}-\x{FEFE}\x{FF00}-\x{10FFFF}`;
/** RE2's own know ASCII only. These are short enough for any text. */
const SPACES: Record<string, string> = { '\\s': WHITE, '[:space:]': WHITE, '\\S': NOT_WHITE, '[:^space:]': NOT_WHITE };

/** Below this, a character takes at most two bytes: Latin, Greek, Cyrillic, Hebrew and Arabic. */
const NARROW_END = 0x800;

/** The part of a class that narrow text can meet. */
function narrowed(members: string): string {
  const narrowText = String.fromCodePoint(...Array(NARROW_END).keys());
  const hex = (code: number): string => `\\x{${code.toString(16)}}`;
  const runs = [...narrowText.matchAll(new RegExp(`[${members}]+`, 'gu'))];
  return runs.map((run) => `${hex(run.index)}-${hex(run.index + run[0].length - 1)}`).join('');
}

const PIECES =
  /\\Q.*?(?:\\E|$)|\\[pPx]\{[^}]*\}|\\[pP]\w|\\x\w\w|\\[0-7]{3}|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\(\?(?:P?<?[=!]|P?<\w+>|[\w-]*[:)])|[*+?]\??|\{\d+,?\d*\}\??|./gsu;

function widened(piece: string, spell: (members: string) => string): string {
  const member = (name: string): string =>
    CLASSES[name] === undefined ? (SPACES[name] ?? name) : spell(CLASSES[name]);
  if (/^\\[ws]$/.test(piece)) return `[${member(piece)}]`;
  if (/^\\[WS]$/.test(piece)) return `[^${member(piece.toLowerCase())}]`;
  // A hyphen after a class is itself, and must not come to make a range.
  const replace = (_: string, name: string, hyphen: string): string =>
    member(name) + (hyphen && member(name) !== name ? '\\-' : hyphen);
  return piece.startsWith('[') ? piece.replaceAll(/(\[:\^?\w+:\]|\\.)(-?)/gsu, replace) : piece;
}

/** Where case is ignored, RE2 alone keeps the Turkish ı and İ apart from i. Keys and lists do not. */
function withEveryI(pieces: readonly string[], flags: string): string[] {
  const ignoresCase = [flags.includes('i')];
  return pieces.map((piece) => {
    if (piece === ')') ignoresCase.pop();
    else if (piece.startsWith('(') && !piece.endsWith(')')) ignoresCase.push(ignoresCase.at(-1) ?? false);
    const [, on = '', off = ''] = /^\(\?(\w*)-?(\w*)[:)]$/.exec(piece) ?? [];
    if ((on + off).includes('i')) ignoresCase.splice(-1, 1, !off.includes('i'));
    if (!ignoresCase.at(-1)) return piece;
    if (piece.startsWith('[')) return piece.replace(/(?<!-)[ıİ](?!-)/, 'iıİ');
    return /^[iIıİ]$/.test(piece) ? '[iıİ]' : piece;
  });
}

function checkPiece(piece: string, at: { span?: Span } | undefined): void {
  const refuse = (what: string, remedy: string): never => {
    throw refusal(at, `The pattern has ${what}, ${piece}, which patterns here cannot have.`, remedy);
  };
  if (/^(\\[1-9kg]|\(\?P=)$/.test(piece)) refuse('a back-reference', 'Compare the parts in a condition instead.');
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

const NO_CHARACTER = /^([()|^$*+?]|\{\d.*\}|\\[bBAz]$)/;

/**
 * RE2's \b knows ASCII only. So each character is put between two marks, "_" for a word's and a space for any other,
 * and the pattern steps over the marks. Undefined where marks would hide the ends of lines, or are not needed.
 */
function withWordMarks(pieces: string[], flags: string, whole: boolean): string | undefined {
  const isUnfit = pieces.some((piece) => /^(\\Q|\(\?\w*m)/.test(piece)) || flags.includes('m');
  if (isUnfit || !pieces.some((piece) => /^\\[bB]$/.test(piece))) return undefined;
  const stepped = pieces.map((piece) => (NO_CHARACTER.test(piece) ? piece : `(?:[_ ]${widened(piece, String)}[_ ])`));
  const anything = whole ? '' : '(?s:...)*';
  return `${flags}${anything}(?:${stepped.join('')})${anything}`;
}

const marked = (subject: Sql): Sql =>
  sql`regexp_replace(regexp_replace(${subject}, '(?s).', ' \0 ', 'g'), ${` ([${WORD}]) `}, '_\1_', 'g')`;

/** Refuses a pattern that RE2 cannot run. */
export async function compilePattern(db: Database, typed: string, flags = '', at?: { span?: Span }): Promise<Pattern> {
  if (typed.length > LONGEST_PATTERN) {
    throw refusal(at, 'The pattern is longer than 10,000 characters.', 'Use a list of values instead.');
  }
  const written = [...typed.matchAll(PIECES)].map(([piece]) => piece).filter((p) => !flags.includes('x') || p.trim());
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
