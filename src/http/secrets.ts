import { shortened } from '../errors/wording';

export const HIDDEN = '[hidden]';

/** Shorter texts than this turn up in data by chance, and hiding them there would change it. */
export const SHORTEST_IN_DATA = 6;
const SHORTEST_IN_MESSAGES = 3;

/** `apiKey` and `KEY_2` are such names, and `keyword` is none. */
export const isSecretName = (name: string): boolean =>
  /secret|password|token/i.test(name) || /(key|Key|KEY)(?![a-z])/.test(name);

/** Takes secrets out of what a server sent, since servers quote requests back, in any of these spellings. */
export function hider(secrets: readonly string[], shortest = SHORTEST_IN_MESSAGES): (text: string) => string {
  const spellings = secrets
    .filter(({ length }) => length >= shortest)
    .flatMap((secret) => {
      const inJson = JSON.stringify(secret).slice(1, -1);
      const inUrl = encodeURIComponent(secret);
      const inQuery = [inUrl.replaceAll("'", '%27'), new URLSearchParams({ '': secret }).toString().slice(1)];
      const inPage = secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
      return [secret, inJson, inJson.replaceAll('/', '\\/'), secret.replaceAll('"', '""'), inUrl, ...inQuery, inPage];
    });
  const longestFirst = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
}

/** What follows "Basic" in an Authorization header. */
export const basicToken = (user: string, password: string): string =>
  btoa(String.fromCodePoint(...new TextEncoder().encode(`${user}:${password}`)));

/** The start of a server's words, on one line. Hide secrets first, or the cut may leave half of one. */
export function excerpt(text: string): string {
  return shortened(text.slice(0, 2000).replaceAll(/\s+/g, ' ').trim(), 300);
}
