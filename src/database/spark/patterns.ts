import { constant, quoted, type Term, unsupported } from './terms';

const ESCAPE = String.raw`\\[pPx]\{[^}]*\}|\\[pP]\w|\\x\w\w|\\[0-7]{1,3}|\\.`;
const POSIX = String.raw`\[:\^?\w+:\]`;
const PIECES = new RegExp(
  String.raw`${ESCAPE}|\[\^?\]?(?:${POSIX}|\\.|[^\]\\])*\]|\(\?(?:P?<\w+>|[\w-]*[:)])|(?:[*+?]|\{(?:0|[1-9]\d*)(?:,(?:0|[1-9]\d*)?)?\})\??|.`,
  'gsu',
);
const CLASS = String.raw`${POSIX}|\\[dDsSwW]|\\[pP](?:\{[^}]*\}|\w)`;
const MEMBERS = new RegExp(String.raw`(${CLASS})|(${ESCAPE}|.)(?:-(${ESCAPE}|.))?`, 'gsu');

const SPACES = String.raw`\t\n\f\r `;
const EDGE = String.raw`(?-i:(?<=\w)(?!\w)|(?<!\w)(?=\w))`;
const ESCAPES: Record<string, string> = {
  '\\s': `[${SPACES}]`,
  '\\S': `[^${SPACES}]`,
  '\\v': '\\x0B',
  '\\b': EDGE,
  '\\B': `(?!${EDGE})`,
};
const PROPERTIES: Record<string, string> = {
  Any: String.raw`\x00-\x{10FFFF}`,
  C: String.raw`\p{Cc}\p{Cf}\p{Co}\p{Cs}`,
};

function escaped(piece: string): string {
  if (/^\\[0-7]/.test(piece)) return `\\x{${parseInt(piece.slice(1), 8).toString(16)}}`;
  const [, letter, negation, name = ''] = /^\\([pP])\{?(\^?)(\w+)/.exec(piece) ?? [];
  if (!letter) return ESCAPES[piece] ?? piece;
  const isNegated = (letter === 'P') !== (negation === '^');
  if (PROPERTIES[name]) return `[${isNegated ? '^' : ''}${PROPERTIES[name]}]`;
  return `\\${isNegated ? 'P' : 'p'}{${/^[CLMNPSZ][a-z]?$/.test(name) ? '' : 'Is'}${name}}`;
}

function member(piece: string): string {
  const [, negation, name = ''] = /^\[:(\^?)(\w+):\]$/.exec(piece) ?? [];
  const java = { xdigit: 'XDigit', ascii: 'ASCII' }[name] ?? name.charAt(0).toUpperCase() + name.slice(1);
  if (name) return `\\${negation ? 'P' : 'p'}{${java}}`;
  return /^[[\]&^-]$/.test(piece) ? `\\${piece}` : escaped(piece);
}

function bracket(piece: string, ignoresCase: boolean): string {
  const start = piece.startsWith('[^') ? '[^' : '[';
  const inside = piece.slice(start.length, -1);
  const members = inside.replaceAll(MEMBERS, (_, named?: string, from?: string, to?: string) =>
    [named, from, to].flatMap((part) => (part === undefined ? [] : member(part))).join('-'),
  );
  const java = `${start}${members}]`;
  const mayHoldI = /[iI]|[A-Za-z]-/.test(inside.replaceAll(new RegExp(CLASS, 'g'), ''));
  return ignoresCase && mayHoldI ? `(?:(?-i:(?![ıİ]))${java}|(?-i:(?=[ıİ])${java}))` : java;
}

/** Java takes the Turkish ı and İ for cases of i, and ß for a letter with no capital. */
const CASES: Record<string, string> = { i: '(?-u:i)', I: '(?-u:I)', ı: '(?-i:ı)', İ: '(?-i:İ)', ß: '[ßẞ]', ẞ: '[ßẞ]' };

const literally = (text: string): string => text.replaceAll(/[\\^$.*+?()[\]{}|]/g, String.raw`\$&`);

/** An RE2 pattern as one of Java's that matches the same text. */
function javaPattern(re2: string): string {
  const scopes = [new Set<string>()];
  const unquoted = re2.replaceAll(/\\Q(.*?)(?:\\E|$)|\\./gs, (all, text?: string) =>
    text === undefined ? all : literally(text),
  );
  let isAfterFlags = false;
  return unquoted.replaceAll(PIECES, (piece) => {
    const isRepeat = /^([*+?]|\{.)/.test(piece);
    if (isRepeat && isAfterFlags) throw unsupported('a repeat straight after flags, as in (?i)*');
    isAfterFlags = /^\(\?.*\)$/.test(piece);
    if (piece.startsWith('(') && !piece.endsWith(')')) scopes.push(new Set(scopes.at(-1)));
    if (piece === ')') scopes.pop();
    const flags = scopes.at(-1) ?? new Set();
    const [, on = '', off = '', end] = /^\(\?(\w*)-?(\w*)([:)])$/.exec(piece) ?? [];
    if (end) {
      for (const flag of on) flags.add(flag);
      for (const flag of off) flags.delete(flag);
      const [set, unset] = [on.includes('i') ? 'iu' : '', off.includes('i') ? '-i' : ''];
      return end === ')' && !set && !unset ? '' : `(?${set}${unset}${end}`;
    }
    if (piece.startsWith('(')) return '(';
    if (flags.has('i') && /(?<!\\)\\[pP]\{\^?L[ult]/.test(piece))
      throw unsupported('a class of capitals or small letters where case is ignored');
    if (piece.startsWith('[')) return bracket(piece, flags.has('i'));
    if (piece.startsWith('\\')) return escaped(piece);
    if (piece === '.') return flags.has('s') ? '(?s:.)' : String.raw`[^\n]`;
    if (piece === '^') return flags.has('m') ? String.raw`(?<![^\n])` : '^';
    if (piece === '$') return flags.has('m') ? String.raw`(?![^\n])` : String.raw`\z`;
    if (/^[{}\]]$/.test(piece)) return `\\${piece}`;
    if (flags.has('U') && isRepeat) return /.\?$/.test(piece) ? piece.slice(0, -1) : `${piece}?`;
    return (flags.has('i') && CASES[piece]) || piece;
  });
}

/** Whether a bracket that can match nothing is repeated, as in (a|)*. The engines then end a match at different places. */
function repeatsNothing(re2: string): boolean {
  const pieces = re2.match(PIECES) ?? [];
  const open = [{ earlierWay: false, thisWay: true }];
  return pieces.some((piece, i) => {
    if (/^([*+?]|\{.|\(\?.*\)$)/.test(piece)) return false;
    if (piece.startsWith('(')) {
      open.push({ earlierWay: false, thisWay: true });
      return false;
    }
    const closed = piece === ')' ? open.pop() : undefined;
    const mayBeEmpty = closed ? closed.earlierWay || closed.thisWay : /^([$^]|\\[bBAz])$/.test(piece);
    const [group, next = ''] = [open.at(-1), pieces[i + 1]];
    if (group && piece === '|') Object.assign(group, { earlierWay: group.earlierWay || group.thisWay, thisWay: true });
    else if (group) group.thisWay &&= mayBeEmpty || /^([*?]|\{0)/.test(next);
    return !!closed && mayBeEmpty && /^([*+]|\{.)/.test(next);
  });
}

/** For where it matters what is matched, and not only whether. */
function cuttingPattern(re2: string): string {
  if (repeatsNothing(re2)) throw unsupported('a repeated bracket that can match nothing, as in (a|)*');
  return javaPattern(re2);
}

/** After an empty match Java moves on by half a character, where the character takes two units. */
const AT_CHARACTER = String.raw`(?![\uDC00-\uDFFF])`;

const isOneCharacter = (re2: string): boolean => re2.match(PIECES)?.length === 1 && /^(\[|\\[dsw]|\w)/.test(re2);

export const matches = (text: string, pattern: Term | undefined, whole: boolean): string => {
  const java = javaPattern(constant(pattern));
  return `regexp_like(${text}, ${quoted(whole ? `^(?:${java})\\z` : java)})`;
};

export const allMatches = (text: string, pattern: Term | undefined, group = '0'): string =>
  `regexp_extract_all(${text}, ${quoted(`${AT_CHARACTER}(?:${cuttingPattern(constant(pattern))})`)}, ${group})`;

/** A map from each name to its group in the first match. */
export function namedGroups(text: string, pattern: Term | undefined, names: Term | undefined): string {
  if (!names?.items) throw unsupported('regexp_extract');
  const group = `regexp_extract(${text}, ${quoted(javaPattern(constant(pattern)))}, _n)`;
  return `map_from_arrays(${names.sql}, transform(sequence(1, ${names.items.length}), _n -> ${group}))`;
}

/** RE2 inserts a group with \1, and Java with $1, which would take in a digit that follows. */
function replacement({ sql, text }: Term, shift: number): string {
  const java = (found: string, group?: string): string =>
    group ? `$${Number(group) + shift}` : found.length === 1 ? `\\${found}` : found;
  if (text !== undefined) return quoted(text.replaceAll(/\\(\d)|\\.|[$\d]/gs, java));
  const piece = String.raw`CASE WHEN length(_r) = 1 THEN '\\' || _r WHEN _r = '\\\\' THEN _r ELSE '$' || (CAST(substr(_r, 2) AS INT) + ${shift}) END`;
  return String.raw`array_join(transform(regexp_extract_all(${sql}, r'(?s)\\.|.', 0), _r -> ${piece}), '')`;
}

export function replaced(text: string, pattern: Term | undefined, by: Term, everywhere: boolean): string {
  const re2 = constant(pattern);
  const java = cuttingPattern(re2);
  // Spark replaces every match, so the pattern takes in all that comes before the first.
  if (!everywhere)
    return `regexp_replace(${text}, ${quoted(`^((?s:.*?))(?:${java})`)}, ${replacement({ ...by, text: `\\0${constant(by)}` }, 1)})`;
  // RE2 passes over an empty match that touches the match before it.
  const each = isOneCharacter(re2) ? java : String.raw`${AT_CHARACTER}(?>${java})(?:^|(?!\G))`;
  return `regexp_replace(${text}, ${quoted(each)}, ${replacement(by, 0)})`;
}

export const splitBy = (text: string, separator: Term | undefined): string =>
  `split(${text}, ${quoted(literally(constant(separator)))})`;

/** Spark's LIKE always has an escape character, and allows it only before a wildcard or itself. */
export function likePattern(pattern: Term, escape?: Term): string {
  if (pattern.text === undefined && !escape) return String.raw`replace(${pattern.sql}, '\\', '\\\\')`;
  const pieces = new RegExp(`${escape ? `${literally(constant(escape))}(.)` : '(\\\\)'}|\\\\`, 'gsu');
  return quoted(
    constant(pattern).replaceAll(pieces, (all, sign: string = all) => (/[%_\\]/.test(sign) ? `\\${sign}` : sign)),
  );
}
