import { type Problem, SluiceError } from '../errors/sluice-error';
import { likelyMeant } from '../errors/wording';
import { findColumn, sameName } from '../expression/column';
import type { Network } from './network';

export type TemplateValues = Pick<Network, 'parameters' | 'properties'>;

/** A part of a template: its own text, a value that is the same for every row, or the place of one of the row's fields. */
export type TemplatePart = { text: string } | { name: string; value: string } | { name: string; field: number };

const PLACEHOLDER = /\$\{([^}]*)\}/;
const FIELD = /^field:/;

/** A template in turns: its own text at the even places, names at the odd ones. */
export const templateParts = (template: string): string[] =>
  template.split(PLACEHOLDER).map((part, i) => (i % 2 === 0 ? part : part.trim()));

export const namesIn = (...templates: (string | null | undefined)[]): string[] => [
  ...new Set(templates.flatMap((template) => templateParts(template ?? '').filter((_, i) => i % 2 === 1))),
];

export const isOneName = (template: string): boolean => /^\$\{[^}]+\}$/.test(template);

export const valueIn = (values: Readonly<Record<string, string>>, name: string): string | undefined =>
  Object.hasOwn(values, name) ? values[name] : undefined;

export const settingRemedy = (name: string): string =>
  `Set it in the environment, or on the command line with --property ${name}=VALUE.`;

/** Why these templates cannot be used, if one asks for the environment's Govern credentials. */
export function reservedNameProblem(templates: readonly (string | null | undefined)[]): Problem | undefined {
  const reserved = namesIn(...templates).find((name) => /^governApi(Key|Secret)$/i.test(name));
  if (!reserved) return undefined;
  return {
    cause: `It asks for \${${reserved}}, which goes only into the Authorization header of calls to governUrl.`,
    remedy: 'Remove it, or use a property of its own.',
  };
}

function pieceNamed(
  name: string,
  { parameters, properties }: TemplateValues,
  fields?: readonly string[],
): TemplatePart {
  if (fields && FIELD.test(name)) {
    const columns = fields.map((field) => ({ name: field }));
    return { name, field: columns.indexOf(findColumn(columns, name.replace(FIELD, ''))) };
  }
  const value = valueIn(parameters, name) ?? valueIn(properties, name);
  if (value !== undefined) return { name, value };
  const field = fields?.findIndex((other) => sameName(other, name)) ?? -1;
  if (field >= 0) return { name, field };
  const meant = likelyMeant(name, [...(fields ?? []), ...Object.keys(parameters), ...Object.keys(properties)]);
  throw new SluiceError({
    cause: `\${${name}} is no execution parameter${fields ? ', property or field' : ' and no property'}.`,
    remedy: `${meant ? `Did you mean "${meant}"? If not: ` : ''}${settingRemedy(name)}`,
  });
}

/** Finds each `${name}`: an execution parameter, else a property, else one of `fields`. An unknown name is refused. */
export function piecesOf(template: string, values: TemplateValues, fields?: readonly string[]): TemplatePart[] {
  const reserved = reservedNameProblem([template]);
  if (reserved) throw new SluiceError(reserved);
  return templateParts(template).map((part, i) => (i % 2 === 0 ? { text: part } : pieceNamed(part, values, fields)));
}

/** A row's values, by the places of its fields. */
export type Row = readonly (string | undefined)[];

export const textOf = (piece: TemplatePart, row: Row = []): string =>
  'text' in piece ? piece.text : 'value' in piece ? piece.value : (row[piece.field] ?? '');

export const filled = (pieces: readonly TemplatePart[], row?: Row): string =>
  pieces.map((piece) => textOf(piece, row)).join('');
