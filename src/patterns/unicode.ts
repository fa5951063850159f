// Gives RE2's classes the letters and spaces of all languages, as Oracle has them.

import { SPACE, withFlags } from './pieces';

export const WORD = String.raw`\p{L}\p{M}\p{N}\p{Pc}`;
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
export function narrowed(members: string): string {
  const narrowText = String.fromCodePoint(...Array(NARROW_END).keys());
  const hex = (code: number): string => `\\x{${code.toString(16)}}`;
  const runs = [...narrowText.matchAll(new RegExp(`[${members}]+`, 'gu'))];
  return runs.map((run) => `${hex(run.index)}-${hex(run.index + run[0].length - 1)}`).join('');
}

export function widened(piece: string, spell: (members: string) => string): string {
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
export const withEveryI = (pieces: readonly string[], first: string): string[] =>
  withFlags(pieces, first).map(([piece, flags]) => {
    if (!flags.includes('i')) return piece;
    if (piece.startsWith('[')) return piece.replace(/(?<!-)[ıİ](?!-)/, 'iıİ');
    return /^[iIıİ]$/.test(piece) ? '[iıİ]' : piece;
  });

const NO_CHARACTER = /^([()|^$*+?]|\{\d.*\}|\\[bBAz]$)/;

/**
 * RE2's \b knows ASCII only. So each character is put between two marks, "_" for a word's and a space for any other,
 * and the pattern steps over the marks. Undefined where marks would hide the ends of lines, or are not needed.
 */
export function withWordMarks(pieces: string[], flags: string, whole: boolean): string | undefined {
  const isUnfit = pieces.some((piece) => /^(\\Q|\(\?\w*m)/.test(piece)) || flags.includes('m');
  if (isUnfit || !pieces.some((piece) => /^\\[bB]$/.test(piece))) return undefined;
  const stepped = pieces.map((piece) => (NO_CHARACTER.test(piece) ? piece : `(?:[_ ]${widened(piece, String)}[_ ])`));
  const anything = whole ? '' : '(?s:...)*';
  return `${flags}${anything}(?:${stepped.join('')})${anything}`;
}
