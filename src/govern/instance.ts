import { SluiceError } from '../errors/sluice-error';
import type { ProxySettings } from '../http/network';
import {
  filled,
  type TemplatePart,
  piecesOf,
  settingRemedy,
  templateParts,
  valueIn,
  type TemplateValues,
} from '../http/values';
import type { Call } from './call';

const WHOLE_ORIGIN = /^\w+:\/\/[^/]+\//;

function property(name: string, { properties }: TemplateValues): TemplatePart {
  const value = valueIn(properties, name)?.trim();
  if (value) return { name, value };
  throw new SluiceError({ cause: `The property ${name} is not set.`, remedy: settingRemedy(name) });
}

/** The address is not quoted back, since a mistaken one may hold a password. */
function addressIn(text: string, label: string, field?: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !(url.username || url.password || url.search || url.hash)) return url;
  const remedy = 'Write it as https://host, with no user, password or query.';
  throw new SluiceError({ field, cause: `${label} is not a plain http(s) address.`, remedy });
}

function hostPart(
  template: string,
  values: TemplateValues,
  fields: readonly string[] | undefined,
  field: string,
): string {
  const pieces = piecesOf(template, values, fields);
  const fromRow = pieces.find((piece) => 'field' in piece);
  if (!fromRow) return filled(pieces);
  const cause = `The field \${${fromRow.name}} would choose the host, which no row may do.`;
  throw new SluiceError({ field, cause, remedy: 'Use a property or an execution parameter there.' });
}

/** Where a call goes: a fixed address, and the template of what its `url` has after that. */
export function instanceOf(
  call: Call,
  values: TemplateValues,
  fields?: readonly string[],
): { address: URL; rest: string } {
  const template = call.url?.trim().replace(/\/+$/, '');
  if (template === undefined)
    return { address: addressIn(filled([property('governUrl', values)]), 'governUrl'), rest: '' };
  const parts = templateParts(template).map((part, i) => (i % 2 === 0 ? part : `\${${part}}`));
  let fixed = '';
  while (parts.length > 0 && !WHOLE_ORIGIN.test(fixed)) fixed += hostPart(parts.shift() ?? '', values, fields, 'url');
  return { address: addressIn(fixed, 'Its URL', 'url'), rest: parts.join('') };
}

export function proxyAddressOf({ proxy }: Call, values: TemplateValues, fields?: readonly string[]): URL | undefined {
  return proxy?.url
    ? addressIn(hostPart(proxy.url.trim(), values, fields, 'proxy'), "Its proxy's URL", 'proxy')
    : undefined;
}

export interface Access {
  key: TemplatePart[];
  secret: TemplatePart[];
  proxy?: Pick<ProxySettings, 'url' | 'authentication'> & { user: TemplatePart[]; password: TemplatePart[] };
}

export function accessOf(call: Call, values: TemplateValues, fields: readonly string[]): Access {
  const pieces = (template = ''): TemplatePart[] => piecesOf(template, values, fields);
  if (call.url === undefined && !call.apiKey)
    return { key: [property('governApiKey', values)], secret: [property('governApiSecret', values)] };
  const { authentication = 'none', user, password } = call.proxy ?? {};
  const url = proxyAddressOf(call, values, fields)?.origin;
  const isOpen = authentication === 'none';
  return {
    key: pieces(call.apiKey),
    secret: pieces(call.apiSecret),
    proxy: url
      ? { url, authentication, user: pieces(isOpen ? '' : user), password: pieces(isOpen ? '' : password) }
      : undefined,
  };
}
