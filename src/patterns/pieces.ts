// Sluice's patterns are RE2's. This file is the one reader of that syntax.

export const LONGEST_PATTERN = 10_000;

/** One character of white space, no-break spaces included. */
export const SPACE = String.raw`[\s\v\x{85}\pZ\x{FEFF}]`;

export const ESCAPE = String.raw`\\[pPx]\{[^}]*\}|\\[pP]\w|\\x\w\w|\\[0-7]{1,3}|\\.`;
export const POSIX_CLASS = String.raw`\[:\^?\w+:\]`;
const QUOTED = String.raw`\\Q.*?(?:\\E|$)`;
const BRACKET = String.raw`\[\^?\]?(?:${POSIX_CLASS}|\\.|[^\]\\])*\]`;
const OPENING = String.raw`\(\?(?:P?<?[=!]|P?<\w+>|[\w-]*[:)])`;
/** With a leading zero, as in {01}, the braces stand for themselves. */
const REPEAT = String.raw`(?:[*+?]|\{(?:0|[1-9]\d*)(?:,(?:0|[1-9]\d*)?)?\})\??`;
const PIECE = new RegExp([QUOTED, ESCAPE, BRACKET, OPENING, REPEAT, '.'].join('|'), 'gsu');

/** Each character, escape, bracket, repeat, and start or end of a group. */
export const piecesOf = (pattern: string): string[] => pattern.match(PIECE) ?? [];

export const isRepeat = (piece: string): boolean => /^([*+?]|\{.)/.test(piece);

export const escapedForPattern = (text: string): string => text.replaceAll(/[\\^$.*+?()[\]{}|]/g, String.raw`\$&`);

/** The flags that a piece such as (?i-s) or (?i: turns on and off, and its last character. */
export function flagsSetBy(piece: string): { on: string; off: string; end: string } | undefined {
  const [, on = '', off = '', end] = /^\(\?(\w*)-?(\w*)([:)])$/.exec(piece) ?? [];
  return end === undefined ? undefined : { on, off, end };
}

/** Each piece with the flags that hold for it. A flag lasts until its group ends. */
export function withFlags(pieces: readonly string[], first = ''): [piece: string, flags: string][] {
  const groups = [first];
  return pieces.map((piece) => {
    if (piece === ')') groups.pop();
    else if (piece.startsWith('(') && !piece.endsWith(')')) groups.push(groups.at(-1) ?? '');
    const { on = '', off = '' } = flagsSetBy(piece) ?? {};
    const flags = [...new Set((groups.pop() ?? '') + on)].filter((flag) => !off.includes(flag)).join('');
    groups.push(flags);
    return [piece, flags];
  });
}
