// The usual ways in which one cell goes wrong. Suggestions look for them, and Fix errors takes them back.
import { PLACEHOLDER } from '../../expression/placeholder';

const placeholder = new RegExp(PLACEHOLDER, 'i');

/** Whether a text stands for "no value". */
export const isPlaceholder = (text: string): boolean => placeholder.test(text.trim());

/** The characters of the bytes 0x80 to 0x9F in Windows-1252. */
const WINDOWS = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ';

/** Finds UTF-8 that was read as Windows-1252 or Latin-1, and the mark of a lost character. RE2 reads it too. */
export const GARBLED = String.raw`[ÂÃÄÅÎÐÑ][\x80-\xBF${WINDOWS.replaceAll(/\p{Cc}/gu, '')}]|â[€‚„\x80-\x84]|ï¿½|�`;
const garbled = new RegExp(GARBLED, 'u');

export const isGarbled = (text: string): boolean => garbled.test(text);

/** The text that was meant, unless some of it is lost. */
export function ungarbled(text: string): string | undefined {
  if (!isGarbled(text)) return undefined;
  const codes = Array.from(text, (letter) =>
    WINDOWS.includes(letter) ? 0x80 + WINDOWS.indexOf(letter) : letter.charCodeAt(0),
  );
  const decoded = new TextDecoder().decode(Uint8Array.from(codes));
  if (codes.some((code) => code > 0xff) || decoded.includes('�')) return undefined;
  return ungarbled(decoded) ?? decoded;
}

const WITH_UNIT =
  /^(?:(\p{Sc}|[A-Z]{3} ) ?)?([-+]?\d[\d.,]*)(?: ?([%°]\p{L}?|\p{Sc})| (\p{L}[\p{L}²³/. -]*)|(\p{L}+\.?))?$/u;

/** `12.5 kg` as its number and its unit, which is empty for a bare number. */
export function splitUnit(text: string): { number: string; unit: string } | undefined {
  const [, before, number, ...after] = WITH_UNIT.exec(text.trim()) ?? [];
  return number === undefined ? undefined : { number, unit: [before, ...after].join('').trim() };
}

/** The same for `oz`, `OZ` and `oz.`. */
export const unitKey = (unit: string): string => unit.toLowerCase().replaceAll(/[. ]/g, '');
