import { sameName } from '../../expression/column';
import { SYSTEM_PARAMETERS } from '../services/run/uses';
import { GOVERN_CREDENTIALS, type EnvironmentValue } from '../environment/values';
import { asOptions, matchingOptions, type Option } from '../ui/options';

/** What a `${name}` of one call can mean. */
export interface CompletionScope {
  fields: readonly string[];
  settings: readonly EnvironmentValue[];
}

const FIELD = 'Field of the row';
const SYSTEM = 'Execution parameter, set by Sluice';
const PROPERTIES = { environment: 'Environment property', secret: 'Secret property', server: 'Held by the server' };

/** Where a name's value comes from, by the engine's order. */
export function originOf(name: string, { fields, settings }: CompletionScope): string {
  const isField = (wanted: string): boolean => fields.some((field) => sameName(field, wanted));
  if (name.startsWith('field:')) return isField(name.slice('field:'.length)) ? FIELD : 'No such field';
  if (SYSTEM_PARAMETERS.includes(name)) return SYSTEM;
  const setting = settings.find((other) => other.name === name);
  if (setting) return PROPERTIES[setting.from];
  return isField(name) ? FIELD : 'Run asks for it';
}

/** The names that hold what was typed, each with where its value comes from. */
export function namesOnOffer(scope: CompletionScope, typed: string): Option[] {
  const reserved: readonly string[] = GOVERN_CREDENTIALS;
  const names = [
    ...scope.fields.map((field) => (originOf(field, scope) === FIELD ? field : `field:${field}`)),
    ...scope.settings.flatMap(({ name }) => (reserved.includes(name) ? [] : name)),
    ...SYSTEM_PARAMETERS,
  ];
  return matchingOptions(asOptions([...new Set(names)]), typed).map(({ value }) => ({
    value,
    help: originOf(value, scope),
  }));
}

/** What has been typed of a `${name}` that is still open at the caret. */
export const openName = (text: string, caret: number): string | undefined =>
  /\$\{([^{}\n]*)$/.exec(text.slice(0, caret))?.[1];

export function completed(text: string, caret: number, name: string): { text: string; caret: number } {
  const before = `${text.slice(0, caret - (openName(text, caret)?.length ?? 0))}${name}}`;
  return { text: before + text.slice(caret).replace(/^[\w:]*\}/, ''), caret: before.length };
}
