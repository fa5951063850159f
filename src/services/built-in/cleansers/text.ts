import type { Mend } from '../define';
import type { Values } from '../service';

/** A letter such as ß has no capital of its own. */
function capital(letter: string): string {
  const upper = letter.toUpperCase();
  return upper.length === letter.length ? upper : letter;
}

const CASES: Record<string, (text: string) => string> = {
  upper: (text) => text.toUpperCase(),
  lower: (text) => text.toLowerCase(),
  // An apostrophe starts a word in O'Brien, and not in "it's" or "we'll".
  title: (text) =>
    text.toLowerCase().replace(/(?<![\p{L}\p{M}\p{N}])(?<!\p{L}['’](?=\p{L}\p{L}?(?!\p{L})))\p{L}/gu, capital),
};

export function textMender({ case: wanted = '' }: Values): Mend {
  const cased = CASES[wanted];
  return (text) => {
    const spaced = text.replace(/[^\S\r\n]+/g, ' ').replace(/ ?([\r\n]) ?/g, '$1');
    return cased ? cased(spaced) : spaced;
  };
}
