import { counted } from '../errors/wording';

/** The patterns that Sluice itself offers, and that are too involved to be read out part by part. */
export const KNOWN_PATTERNS = {
  email: String.raw`[^@\s]+@[^@\s.]+(\.[^@\s.]+)+`,
  phone: String.raw`\+?[ (]*(\d[ ()./-]*){6,15}`,
  web: String.raw`(?i)https?://[^\s/.]+(\.[^\s/.]+)+(/\S*)?`,
  uuid: String.raw`[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`,
  trimmed: String.raw`(?s)[^\s\pZ](.*[^\s\pZ])?`,
  name: "[[:alpha:] .'-]+",
};

/** What a value does to match: "have" and "5 digits". */
type PatternWords = [verb: 'have' | 'look like', object: string];

const NAMED = new Map<string, PatternWords>([
  [KNOWN_PATTERNS.email, ['look like', 'an email address']],
  [KNOWN_PATTERNS.phone, ['look like', 'a phone number']],
  [KNOWN_PATTERNS.web, ['look like', 'a web address']],
  [KNOWN_PATTERNS.uuid, ['look like', 'a UUID']],
  [KNOWN_PATTERNS.trimmed, ['have', 'no spaces at either end']],
  [KNOWN_PATTERNS.name, ['look like', 'a name']],
  ['[[:alnum:]]+', ['have', 'letters and digits only']],
]);

const CLASSES: Record<string, string> = {
  '\\d': 'digit',
  '[0-9]': 'digit',
  '[A-Z]': 'capital letter',
  '[a-z]': 'small letter',
};
const PART = /(\\d|\[0-9\]|\[A-Z\]|\[a-z\])(?:(\+)|\{([1-9]\d?)\})?|((?:\\[^\w\s]|[^\\[\](){}.*+?|^$])+)/gy;
const MOST_PARTS = 5;

interface Part {
  words: string;
  /** As the profile writes it, where that says exactly the same. */
  shape?: string;
}

function partOf([, characters = '', many, count = '1', escaped]: RegExpExecArray): Part {
  const text = escaped?.replaceAll(/\\(.)/g, '$1');
  if (text !== undefined) return { words: `"${text}"`, shape: /[\p{L}\d]/u.test(text) ? undefined : text };
  const noun = CLASSES[characters] ?? '';
  if (many) return { words: `${noun}s` };
  return { words: counted(Number(count), noun), shape: noun === 'digit' ? '9'.repeat(Number(count)) : undefined };
}

/** Plain words for a pattern that a whole value must match, where it is well known or a simple row of parts. */
export function patternInWords(pattern: string): PatternWords | undefined {
  if (NAMED.has(pattern)) return NAMED.get(pattern);
  const found = [...pattern.matchAll(PART)];
  if (found.map(([text]) => text).join('') !== pattern || !found.some(([, characters]) => characters)) return undefined;
  const parts = found.map(partOf);
  const words = parts.map((part) => part.words);
  if (parts.length === 1) return ['have', `${words.join('')}${pattern.endsWith('+') ? ' only' : ''}`];
  if (parts.every(({ shape }) => shape)) return ['have', `the shape ${parts.map(({ shape }) => shape).join('')}`];
  return parts.length > MOST_PARTS ? undefined : ['have', `${words.slice(0, -1).join(', ')}, then ${words.at(-1)}`];
}
