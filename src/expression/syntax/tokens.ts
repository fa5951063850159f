import { refusal, type Span } from '../tree';

export interface Token {
  /** A `word` is unquoted, and a `name` is in quotes. */
  type: 'word' | 'name' | 'text' | 'number' | 'symbol';
  /** Without its quotes. */
  value: string;
  span: Span;
}

const LETTER = String.raw`[\p{L}\p{M}\p{N}_$#]`;
const RULES: [Token['type'] | 'gap', RegExp][] = [
  ['gap', /[\s\u200B]+|--[^\n\r]*|\/\*[^]*?\*\//y],
  ['text', /'(?:[^']|'')*'|[‘’‚][^‘’']*[‘’']/y],
  ['name', /"(?:[^"]|"")*"|[“”„][^“”"]*[“”"]|`[^`]*`|\[[^\]]*\]/y],
  ['number', new RegExp(String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?(?!${LETTER})`, 'uy')],
  ['word', new RegExp(`${LETTER}+`, 'uy')],
  ['symbol', /<>|<=|>=|[!^=]=|\|\||::|\/(?!\*)|[-+*%=<>(),.;≤≥≠−]/y],
];
const SAME: Record<string, string> = { '≤': '<=', '≥': '>=', '≠': '<>', '!=': '<>', '^=': '<>', '==': '=', '−': '-' };

function valueOf(type: Token['type'], typed: string): string {
  if (type === 'symbol') return SAME[typed] ?? typed;
  if (type !== 'text' && type !== 'name') return typed;
  const [quote = '', inner] = [typed[0], typed.slice(1, -1)];
  return `'"`.includes(quote) ? inner.replaceAll(quote + quote, quote) : inner;
}

function unreadable(source: string, start: number): Error {
  const found = String.fromCodePoint(source.codePointAt(start) ?? 0);
  const toEnd = { span: { start, end: source.length } };
  // The builder writes one where it has no value yet.
  if (found === '?')
    return refusal({ span: { start, end: start + 1 } }, 'A value is missing, where the ? stands.', 'Fill it in.');
  if (found === '/') return refusal(toEnd, 'A comment is never closed.', 'End it with */.');
  if (/['"‘’“”„`[]/.test(found))
    return refusal(
      toEnd,
      `The quote ${found} is never closed.`,
      "Close it. A quote inside text is written twice, as in 'O''Brien'.",
    );
  const remedy = {
    '&': 'Write AND.',
    '|': 'Write OR, or || to join text.',
    '!': 'Write NOT.',
    '~': 'Use REGEXP_LIKE.',
    '^': 'Use POWER.',
  }[found];
  const span = { start, end: start + found.length };
  return refusal(
    { span },
    `A condition cannot have "${found}" at character ${start + 1}.`,
    remedy ?? "Put text in 'single quotes', and a column's name in \"double quotes\".",
  );
}

/** Without comments, and with the signs and quotes of a word processor read as the plain ones. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < source.length;) {
    const [type, rule] = RULES.find(([, pattern]) => ((pattern.lastIndex = start), pattern.test(source))) ?? [];
    if (!type || !rule) throw unreadable(source, start);
    const span = { start, end: rule.lastIndex };
    if (type !== 'gap') tokens.push({ type, value: valueOf(type, source.slice(start, span.end)), span });
    start = span.end;
  }
  return tokens;
}

/** A word in capitals or a symbol, to compare with; empty for any other token. */
export const spelling = (token: Token | undefined): string =>
  token?.type === 'word' || token?.type === 'symbol' ? token.value.toUpperCase() : '';

export const isName = (token: Token | undefined): token is Token => token?.type === 'word' || token?.type === 'name';
