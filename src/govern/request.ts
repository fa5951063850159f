import { SluiceError } from '../errors/sluice-error';
import type { HttpRequest, Network } from '../http/network';
import { basicToken, excerpt } from '../http/secrets';
import { filled, type TemplatePart, piecesOf, type Row, textOf } from '../http/values';
import { type Call, endsInString, parametersIn, PATH_PARAMETER } from './call';
import { accessOf, instanceOf } from './instance';

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
/** Real keys are long. A shorter one is too like ordinary words to be hidden by itself. */
const SHORTEST_KEY = 12;

/** Narrower than `isSecretName`: the value of a `businessKey` is what a call looks up, and must stay in its reply. */
export const isHiddenName = (name: string): boolean => /(secret|password|token)$/i.test(name);

/** Why one row's values cannot be sent. */
export class Unsendable extends Error {}

export interface RowRequest {
  request: HttpRequest;
  /** What must not come back in any table or message. */
  secrets: string[];
}

export interface RequestMaker {
  /** The places of the fields that it reads. */
  fields: number[];
  /** Throws `Unsendable`. */
  make: (row: Row) => RowRequest;
}

const escaped = (pieces: readonly TemplatePart[], row: Row): string =>
  pieces.map((piece) => ('text' in piece ? piece.text : encodeURIComponent(textOf(piece, row)))).join('');

/** Pieces cut at each `sign` of the template's own text. */
function cutAt(sign: string | RegExp, pieces: readonly TemplatePart[]): TemplatePart[][] {
  const runs: TemplatePart[][] = [[]];
  for (const piece of pieces) {
    const [first = piece, ...more] = 'text' in piece ? piece.text.split(sign).map((text) => ({ text })) : [];
    runs.at(-1)?.push(first);
    runs.push(...more.map((next) => [next]));
  }
  return runs;
}

function segmentOf(pieces: readonly TemplatePart[], row: Row): string {
  const [segment, value] = [escaped(pieces, row), pieces.find((piece) => 'name' in piece)];
  if (!value || !/^(\.|%2e){0,2}$/i.test(segment)) return segment;
  throw new Unsendable(`${value.name} is ${segment ? `"${segment}"` : 'empty'}, which would call another endpoint`);
}

function bodyOf(pieces: readonly TemplatePart[], row: Row): string {
  let isInString = false;
  const parts = pieces.map((piece) => {
    const text = textOf(piece, row);
    if ('text' in piece) isInString = endsInString(text, isInString);
    else if (isInString) return JSON.stringify(text).slice(1, -1);
    else if (!JSON_NUMBER.test(text.trim())) {
      const found = 'field' in piece ? `is ${text ? `"${excerpt(text)}"` : 'empty'}` : 'is not one';
      throw new Unsendable(`${piece.name} stands outside quotes in the body, so it must be a number, but ${found}`);
    }
    return 'text' in piece ? text : text.trim();
  });
  return parts.join('');
}

function authorizationOf(key: string, secret: string): string {
  if (key && secret && /^[ -~]+$/.test(key + secret)) return `${key};${secret}`;
  throw new Unsendable('The API key or secret is empty, or holds a character that a header cannot');
}

/** Prepares a call for rows with these `fields`. Whatever would be wrong for every row is refused here. */
export function requestMaker(call: Call, fields: readonly string[], network: Network): RequestMaker {
  const all: TemplatePart[] = [];
  const pieces = (template: string): TemplatePart[] => {
    const found = piecesOf(template, network, fields);
    all.push(...found);
    return found;
  };
  /** A parameter's own text is a value too. */
  const valueOf = ({ name, value }: { name: string; value: string }): TemplatePart[] =>
    pieces(value).flatMap((piece) => (!('text' in piece) ? piece : piece.text ? { name, value: piece.text } : []));

  const { address, rest } = instanceOf(call, network, fields);
  const { key, secret, proxy } = accessOf(call, network, fields);
  for (const url of [address, ...(proxy ? [new URL(proxy.url)] : [])]) network.assertAllowed(url);
  all.push(...key, ...secret, ...(proxy?.user ?? []), ...(proxy?.password ?? []));

  const pathParameters = new Map(parametersIn(call, 'path').map((parameter) => [parameter.name, valueOf(parameter)]));
  const own = (call.path ?? '')
    .trim()
    .split(PATH_PARAMETER)
    .flatMap((part, i) => (i % 2 === 0 ? pieces(part) : (pathParameters.get(part) ?? [])));
  const base = { text: rest ? address.pathname : address.pathname.replace(/\/+$/, '') };
  const [route = [], ...ownQuery] = cutAt('?', [base, ...pieces(rest), ...own]);
  const segments = cutAt('/', route);
  const query = parametersIn(call, 'query').map((parameter) => [
    { text: `${encodeURIComponent(parameter.name)}=` },
    ...valueOf(parameter),
  ]);
  const [body] = parametersIn(call, 'body').map(({ value }) => pieces(value));
  const namedSecrets = all.flatMap((piece) => ('value' in piece && isHiddenName(piece.name) ? piece.value : []));

  function make(row: Row): RowRequest {
    const [rowKey, rowSecret] = [filled(key, row).trim(), filled(secret, row).trim()];
    const authorization = authorizationOf(rowKey, rowSecret);
    const search = [ownQuery.map((part) => escaped(part, row)).join('?'), ...query.map((pair) => escaped(pair, row))]
      .filter(Boolean)
      .join('&');
    const request: HttpRequest = {
      method: call.method ?? 'GET',
      url: `${address.origin}${segments.map((segment) => segmentOf(segment, row)).join('/')}${search && `?${search}`}`,
      headers: { authorization, accept: 'application/json', ...(body && { 'content-type': 'application/json' }) },
      body: body && bodyOf(body, row),
      proxy: proxy && { ...proxy, user: filled(proxy.user, row), password: filled(proxy.password, row) },
    };
    const ofProxy = request.proxy?.password
      ? [request.proxy.password, basicToken(request.proxy.user, request.proxy.password)]
      : [];
    return {
      request,
      secrets: [authorization, rowSecret, rowKey.length < SHORTEST_KEY ? '' : rowKey, ...ofProxy, ...namedSecrets],
    };
  }

  try {
    // A row of ones can be sent anywhere, so what fails here is the node's own.
    make(fields.map(() => '1'));
  } catch (error) {
    if (!(error instanceof Unsendable)) throw error;
    throw new SluiceError({ cause: `${error.message}.`, remedy: 'Give it another value.' });
  }
  return { fields: [...new Set(all.flatMap((piece) => ('field' in piece ? piece.field : [])))], make };
}
