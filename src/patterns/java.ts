import { ESCAPE, escapedForPattern, flagsSetBy, isRepeat, piecesOf, POSIX_CLASS, withFlags } from './pieces';

const CLASS = String.raw`${POSIX_CLASS}|\\[dDsSwW]|\\[pP](?:\{[^}]*\}|\w)`;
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

/** The pieces, with what lies between \Q and \E escaped instead. */
const unquoted = (re2: string): string[] =>
  piecesOf(re2).flatMap((piece) =>
    piece.startsWith('\\Q') ? piecesOf(escapedForPattern(piece.slice(2).replace(/\\E$/, ''))) : piece,
  );

/** An RE2 pattern as one of Java's that matches the same text. `refusal` is told what Java has no equal for. */
export function inJava(re2: string, refusal: (what: string) => Error): string {
  const pieces = unquoted(re2);
  const spelled = withFlags(pieces).map(([piece, flags], i) => {
    if (isRepeat(piece) && flagsSetBy(pieces[i - 1] ?? '')?.end === ')')
      throw refusal('a repeat straight after flags, as in (?i)*');
    const { on = '', off = '', end } = flagsSetBy(piece) ?? {};
    if (end) {
      const [set, unset] = [on.includes('i') ? 'iu' : '', off.includes('i') ? '-i' : ''];
      return end === ')' && !set && !unset ? '' : `(?${set}${unset}${end}`;
    }
    if (piece.startsWith('(')) return '(';
    if (flags.includes('i') && /(?<!\\)\\[pP]\{\^?L[ult]/.test(piece))
      throw refusal('a class of capitals or small letters where case is ignored');
    if (piece.startsWith('[')) return bracket(piece, flags.includes('i'));
    if (piece.startsWith('\\')) return escaped(piece);
    if (piece === '.') return flags.includes('s') ? '(?s:.)' : String.raw`[^\n]`;
    if (piece === '^') return flags.includes('m') ? String.raw`(?<![^\n])` : '^';
    if (piece === '$') return flags.includes('m') ? String.raw`(?![^\n])` : String.raw`\z`;
    if (/^[{}\]]$/.test(piece)) return `\\${piece}`;
    if (flags.includes('U') && isRepeat(piece)) return /.\?$/.test(piece) ? piece.slice(0, -1) : `${piece}?`;
    return (flags.includes('i') && CASES[piece]) || piece;
  });
  return spelled.join('');
}

/** Whether a bracket that can match nothing is repeated, as in (a|)*. The engines then end a match at different places. */
export function repeatsNothing(re2: string): boolean {
  const pieces = unquoted(re2);
  const open = [{ earlierWay: false, thisWay: true }];
  return pieces.some((piece, i) => {
    if (isRepeat(piece) || flagsSetBy(piece)?.end === ')') return false;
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
