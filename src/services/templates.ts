import { SluiceError } from '../errors/sluice-error';
import { isSecretName } from '../http/secrets';
import { filled, namesIn, piecesOf, templateParts, textOf, type TemplateValues } from '../http/values';
import { hostAndRest, hostedAt, isWebAddress } from './definition';

type Texts = Record<string, string>;

/** The query's pairs and the parameters. */
const pairsOf = (location: string, parameters: Texts): [string, string][] => [
  ...new URLSearchParams(/\?([^#]*)/.exec(location)?.[1]),
  ...Object.entries(parameters),
];

export interface Placeholder {
  name: string;
  isSecret: boolean;
}

/** Each `${name}` of a service's location and parameters. It is a secret by its own name, or by its parameter's. */
export function placeholdersOf(location: string, parameters: Texts): Placeholder[] {
  const inSecrets = namesIn(...pairsOf(location, parameters).flatMap(([key, text]) => (isSecretName(key) ? text : [])));
  return namesIn(location, ...Object.values(parameters)).map((name) => ({
    name,
    isSecret: isSecretName(name) || inSecrets.includes(name),
  }));
}

/** Only the values in the host are needed. One of them may be a whole address, with a path and a query. */
function startOf(location: string, values: TemplateValues): string {
  const [host] = hostAndRest(location);
  const start = filled(piecesOf(host, values)).trim();
  if (isWebAddress(start)) return start;
  throw new SluiceError({
    cause: `With its values put in, ${host} is no http(s) address, or has a password in it.`,
    remedy: 'Check those values.',
  });
}

export const hostOf = (location: string, values: TemplateValues): string => new URL(startOf(location, values)).host;

function addressOf(location: string, values: TemplateValues): URL {
  const rest = piecesOf(hostAndRest(location)[1], values)
    .map((piece) => ('text' in piece ? piece.text : encodeURIComponent(textOf(piece))))
    .join('');
  const start = startOf(location, values);
  return new URL((rest.startsWith('/') ? start.replace(/\/+$/, '') : start) + rest);
}

/** A request as its templates spell it, which holds no value. */
export function shownAddress(location: string, parameters: Texts): string {
  const spelled = (text: string): string =>
    templateParts(text)
      .map((part, i) => (i % 2 === 0 ? encodeURIComponent(part) : `\${${part}}`))
      .join('');
  const query = Object.entries(parameters).map((pair) => pair.map(spelled).join('='));
  return query.length > 0 ? `${location}${location.includes('?') ? '&' : '?'}${query.join('&')}` : location;
}

export interface FilledCall {
  /** With the parameters in its query. A hosted function has none. */
  address?: URL;
  parameters: Texts;
  /** All that was put in. No message shows any of it. */
  values: string[];
  /** Those that are hidden in rows too. Hiding any other there would change a row that is right. */
  secrets: string[];
}

/** Puts in the value of each `${name}`, and refuses a name that has none. */
export function filledCall(location: string, templates: Texts, given: TemplateValues): FilledCall {
  const fill = (template: string): string => filled(piecesOf(template, given));
  const parameters = Object.fromEntries(Object.entries(templates).map(([name, text]) => [name, fill(text)]));
  const address = hostedAt(location) ? undefined : addressOf(location, given);
  // A property that is a whole address may bring a path and a query of its own.
  const start = address && new URL(startOf(location, given));
  const brought: [string, string][] = start ? [['', start.pathname], ...start.searchParams] : [];
  const put = [
    ...placeholdersOf(location, templates).map(({ name, isSecret }) => ({ value: fill(`\${${name}}`), isSecret })),
    ...brought.map(([name, value]) => ({ value, isSecret: isSecretName(name) })),
  ];
  // URLSearchParams writes a space as a plus, which not every server reads back.
  const query = Object.entries(parameters).map((pair) => pair.map(encodeURIComponent).join('='));
  if (address) address.search = [address.search.slice(1), ...query].filter(Boolean).join('&');
  return {
    address,
    parameters,
    values: put.map(({ value }) => value),
    secrets: put.flatMap(({ value, isSecret }) => (isSecret ? value : [])),
  };
}
