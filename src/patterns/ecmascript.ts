import { type AST, RegExpParser, RegExpSyntaxError } from '@eslint-community/regexpp';
import { unfit } from '../errors/omission';
import { LONGEST_PATTERN } from './pieces';

type Range = [from: number, to: number];
const LAST = 0x10ffff;
/** RE2's limit, for repeats inside each other together. */
const MOST_REPEATS = 1000;
const MOST_BRACKETS = 500;
const ANYTHING = String.raw`[\s\S]`;
const CATEGORY = /^(L[ultmo]?|M[nce]?|N[dlo]?|P[cdseifo]?|S[mcko]?|Z[slp]?|C[cf])$/;

const each = (characters: string): Range[] => Array.from(characters, (one) => [one.charCodeAt(0), one.charCodeAt(0)]);

/** What the shorthands mean in the dialect that is read, and how the other one spells a character. */
interface Direction {
  space: Range[];
  lineEnds: Range[];
  word(): Range[];
  category(set: AST.UnicodePropertyCharacterSet): string;
  escape(hex: string): string;
}

const NOT_IN_CONTRACTS = "knows the letters of all languages, which a contract's patterns cannot say.";

const SPACES: Range[] = [...each('\t\n\v\f\r \u00A0\u1680\u2028\u2029\u202F\u205F\u3000\uFEFF'), [0x2000, 0x200a]];

const INTO_SLUICE: Direction = {
  space: SPACES,
  lineEnds: each('\n\r\u2028\u2029'),
  word: () => [
    [48, 57],
    [65, 90],
    [95, 95],
    [97, 122],
  ],
  category: ({ key, value, negate, raw }) =>
    /^(General_Category|gc)$/.test(key) && CATEGORY.test(value ?? '')
      ? `\\${negate ? 'P' : 'p'}{${value}}`
      : unfit(`Sluice's patterns have no ${raw}.`),
  escape: (hex) => `\\x{${hex}}`,
};

const INTO_CONTRACT: Direction = {
  space: [...SPACES, ...each('\x85')],
  lineEnds: each('\n'),
  word: () => unfit(`Its \\w ${NOT_IN_CONTRACTS}`),
  category: ({ raw }) => unfit(`Its ${raw} ${NOT_IN_CONTRACTS}`),
  escape: (hex) =>
    hex.length > 4 ? unfit("It has a character that a contract's patterns cannot name.") : `\\u${hex.padStart(4, '0')}`,
};

function complement(ranges: Range[]): Range[] {
  const gaps: Range[] = [];
  let next = 0;
  for (const [from, to] of ranges.toSorted(([a], [b]) => a - b)) {
    if (from > next) gaps.push([next, from - 1]);
    next = Math.max(next, to + 1);
  }
  return next > LAST ? gaps : [...gaps, [next, LAST]];
}

function character(code: number, special: RegExp, way: Direction): string {
  const text = String.fromCodePoint(code);
  if (/\p{Cs}/u.test(text)) unfit('Its pattern names half of a character.');
  if (special.test(text)) return `\\${text}`;
  const named = { '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r' }[text];
  return named ?? (code <= 0xffff && /[ \p{L}\p{N}\p{P}\p{S}]/u.test(text) ? text : way.escape(code.toString(16)));
}

function rangesOf(member: AST.Node, way: Direction): Range[] {
  if (member.type === 'Character') return [[member.value, member.value]];
  if (member.type === 'CharacterClassRange') return [[member.min.value, member.max.value]];
  if (member.type !== 'CharacterSet' || member.kind === 'property') return [];
  if (member.kind === 'any') return complement(way.lineEnds);
  const ranges: Range[] = member.kind === 'digit' ? [[48, 57]] : member.kind === 'space' ? way.space : way.word();
  return member.negate ? complement(ranges) : ranges;
}

/** Spells a set out, since the dialects disagree about most shorthands. */
function set(members: AST.Node[], isNegated: boolean, way: Direction): string {
  const categories = members.flatMap((one) =>
    one.type === 'CharacterSet' && one.kind === 'property' ? way.category(one) : [],
  );
  const outside = complement(members.flatMap((member) => rangesOf(member, way)));
  const flips = categories.length === 0 && outside.at(-1)?.[1] !== LAST;
  const spell = (code: number): string => character(code, /[\\[\]^-]/, way);
  const ranges = (flips ? outside : complement(outside)).map(([from, to]) =>
    from === to ? spell(from) : `${spell(from)}${to > from + 1 ? '-' : ''}${spell(to)}`,
  );
  const [inner, not] = [[...categories, ...ranges].join(''), isNegated !== flips];
  if (inner === '') return not ? ANYTHING : String.raw`[^\s\S]`;
  return inner === '0-9' && !not ? '\\d' : `[${not ? '^' : ''}${inner}]`;
}

function spelled(node: AST.Node, way: Direction, repeats = 1): string {
  const all = (nodes: AST.Node[], glue: string): string => nodes.map((one) => spelled(one, way, repeats)).join(glue);
  if (node.type === 'Character') return character(node.value, /[\\^$.*+?()[\]{}|]/, way);
  if (node.type === 'CharacterSet') return set([node], false, way);
  if (node.type === 'CharacterClass') return set(node.elements, node.negate, way);
  if (node.type === 'Alternative') return all(node.elements, '');
  if (node.type === 'CapturingGroup' || (node.type === 'Group' && !node.modifiers))
    return `(${all(node.alternatives, '|')})`;
  if (node.type === 'Assertion' && (node.kind === 'start' || node.kind === 'end')) return node.raw;
  if (node.type !== 'Quantifier') return unfit(`Its pattern has ${node.raw}, which has no equal on the other side.`);
  const times = repeats * Math.max(Number.isFinite(node.max) ? node.max : node.min, 1);
  if (times > MOST_REPEATS) unfit('Its pattern repeats something more than 1,000 times.');
  const count = node.raw.slice(node.element.raw.length).replaceAll(/\d+/g, (digits) => String(Number(digits)));
  return spelled(node.element, way, times) + count;
}

function parsed(pattern: string, unicode: boolean): AST.Pattern | undefined {
  if (pattern.length > LONGEST_PATTERN || pattern.split('(').length > MOST_BRACKETS) unfit('Its pattern is too long.');
  try {
    return new RegExpParser().parsePattern(pattern, 0, pattern.length, { unicode });
  } catch (error) {
    if (error instanceof RegExpSyntaxError) return undefined;
    throw error;
  }
}

/** An alternative without its outer anchors, and with `open` at each end that had none. */
function unanchored({ elements }: AST.Alternative, way: Direction, open: string): string {
  const [starts, ends] = [elements[0]?.raw === '^', elements.at(-1)?.raw === '$'];
  const inner = elements.slice(starts ? 1 : 0, ends ? -1 : undefined).map((element) => spelled(element, way));
  return `${starts ? '' : open}${inner.join('')}${ends ? '' : open}`;
}

/** A contract's pattern is ECMA-262's, and may match anywhere. Sluice's is RE2's, and must match the whole value. */
export function sluicePattern(pattern: string): string {
  // Without the flag u, these would silently stand for the letters p and u.
  const tree =
    parsed(pattern, true) ?? (/\\[pPu]\{|[\u{10000}-\u{10FFFF}]/u.test(pattern) ? undefined : parsed(pattern, false));
  if (!tree) return unfit('Its pattern is no valid ECMA-262 regular expression.');
  const whole = tree.alternatives.map((one) => unanchored(one, INTO_SLUICE, `${ANYTHING}*`)).join('|');
  return whole.length > LONGEST_PATTERN ? unfit('Its pattern is too long.') : whole || '^$';
}

export function contractPattern(pattern: string): string {
  const respelled = pattern.replaceAll(/\\x\{(\w+)\}|\\(.)|\[:|\[\^?\]/gsu, (piece, hex?: string, escaped?: string) => {
    if (hex) return `\\u{${hex}}`;
    if (escaped === undefined || /[uc\d]/.test(escaped)) return unfit(`A contract's patterns cannot say its ${piece}.`);
    return /[a-z]/i.test(escaped) ? piece : `\\u{${escaped.codePointAt(0)?.toString(16)}}`;
  });
  const tree = parsed(respelled, true) ?? unfit("Its pattern uses signs that a contract's patterns do not have.");
  const alternatives = tree.alternatives.map((one) => unanchored(one, INTO_CONTRACT, ''));
  return alternatives.length > 1 ? `^(${alternatives.join('|')})$` : `^${alternatives.join('')}$`;
}
