import type { Problem } from '../errors/sluice-error';
import { sameName } from '../expression/column';
import { isOneName, reservedNameProblem, templateParts } from '../http/values';
import { addedColumns, type Call, isPagingParameter, isWrite, parametersIn, pathParametersOf } from './call';

function* pathProblems(call: Call): Generator<Problem> {
  const path = call.path?.trim() ?? '';
  const [route = '', query] = path.split('?');
  if (!/^\/(?!\/)/.test(path)) {
    const remedy = "Write it as /api/v2/..., since the host is the instance's.";
    yield { field: 'path', cause: 'Its path does not start with a single slash.', remedy };
  } else if (/[\\#\p{Cc}]/u.test(path) || /\/(\.|%2e){1,2}(\/|$)/i.test(route)) {
    const cause = 'Its path holds a backslash, a #, a line break or a segment of dots.';
    yield { field: 'path', cause, remedy: "Write the endpoint's own path." };
  }
  const field = 'parameters';
  const [wanted, given] = [pathParametersOf(path), parametersIn(call, 'path')];
  for (const name of wanted) {
    const [first, second] = given.filter((parameter) => parameter.name === name);
    if (!first?.value.trim())
      yield { field, cause: `The path parameter {${name}} has no value.`, remedy: 'Give it one.' };
    if (second) yield { field, cause: `The path parameter {${name}} is set twice.`, remedy: 'Remove one.' };
  }
  for (const { name } of given.filter((parameter) => !wanted.includes(parameter.name)))
    yield {
      field,
      cause: `The path has no {${name}} for that path parameter.`,
      remedy: 'Check its name, or remove it.',
    };
  for (const name of [...new URLSearchParams(query).keys(), ...parametersIn(call, 'query').map((one) => one.name)]) {
    if (!name) yield { field, cause: 'A query parameter has no name.', remedy: 'Name it, or remove it.' };
    if (isPagingParameter(name))
      yield { field, cause: `It sets ${name}, but the node follows every page by itself.`, remedy: 'Remove it.' };
  }
}

function* bodyProblems(call: Call): Generator<Problem> {
  const field = 'parameters';
  const [body, second] = parametersIn(call, 'body');
  if (!body) return;
  if (second) yield { field, cause: 'It has two bodies.', remedy: 'Keep one, with the whole of the JSON.' };
  if (!isWrite(call)) yield { field, cause: 'A GET has no body.', remedy: 'Remove the body, or change the method.' };
  try {
    // A 1 is JSON both inside a string and outside.
    JSON.parse(
      templateParts(body.value)
        .map((part, i) => (i % 2 === 0 ? part : '1'))
        .join(''),
    );
  } catch (error) {
    const cause = `Its body is not valid JSON: ${(error as Error).message}.`;
    yield { field, cause, remedy: 'Mend it. A ${name} that stands for text goes between quotes.' };
  }
}

function* accessProblems({ url, apiKey, apiSecret, proxy }: Call): Generator<Problem> {
  const hasUrl = url !== undefined;
  if (url?.trim() === '') {
    yield { field: 'url', cause: 'It overrides the URL, but gives none.', remedy: 'Type one, or remove the override.' };
    return;
  }
  if ((hasUrl || apiKey || apiSecret) && !(apiKey && apiSecret)) {
    const cause = hasUrl
      ? "It overrides the URL, and the environment's key and secret go only to governUrl."
      : 'It has only one of an API key and a secret.';
    yield {
      field: apiKey ? 'apiSecret' : 'apiKey',
      cause,
      remedy: 'Give it its own apiKey and apiSecret, under Govern Authorization Values.',
    };
  }
  const secrets = [
    ['apiSecret', 'API secret', apiSecret],
    ['proxy', 'proxy password', proxy?.password],
  ] as const;
  for (const [field, label, text] of secrets) {
    if (!text || isOneName(text)) continue;
    const remedy = `Write it as \${property}, and set that property in the environment.`;
    yield { field, cause: `Its ${label} is written in the flow, which must hold no secret.`, remedy };
  }
  if (!proxy) return;
  const field = 'proxy';
  if (!hasUrl)
    yield {
      field,
      cause: 'It has a proxy, but does not override the URL.',
      remedy: 'Set its url, or remove the proxy.',
    };
  if (!proxy.url?.trim()) yield { field, cause: 'Its proxy has no URL.', remedy: 'Give one, or remove the proxy.' };
  const authenticates = (proxy.authentication ?? 'none') !== 'none';
  if (authenticates && !(proxy.user && proxy.password))
    yield { field, cause: "Its proxy's authentication needs a user and a password.", remedy: 'Give both.' };
}

/** Why these cannot be the names of a call's output columns, if they cannot. */
export function clashProblem(names: readonly string[]): Problem | undefined {
  if (names.includes('')) return { field: 'transform', cause: 'One of its fields has no name.', remedy: 'Name it.' };
  const twice = names.find((name, i) => names.findIndex((other) => sameName(other, name)) < i);
  if (twice === undefined) return undefined;
  return {
    cause: `Two of its output columns are named "${twice}".`,
    remedy: 'Rename the new one, or pass fewer fields through.',
  };
}

/** What keeps a call from being made, as far as that shows without data or an environment. */
export function callProblems(call: Call): Problem[] {
  const { path, url, apiKey, apiSecret, proxy, parameters = [] } = call;
  const templates = [
    path,
    url,
    apiKey,
    apiSecret,
    ...Object.values(proxy ?? {}),
    ...parameters.flatMap(({ name, value }) => [name, String(value)]),
  ];
  return [
    reservedNameProblem(templates),
    ...accessProblems(call),
    ...pathProblems(call),
    ...bodyProblems(call),
    clashProblem(addedColumns(call)),
  ].filter((problem) => problem !== undefined);
}
