import { sameName } from '../../../expression/column';
import { setFields } from '../../../flow/edits';
import type { Flow } from '../../../flow/flow';
import type { ServiceNode } from '../../../nodes/dq-service';
import { verify } from '../../../nodes/verify';
import { wordsOf } from '../../../profile/names';
import { type Category, namesOf, type ServiceDefinition } from '../../../services/definition';
import { isBuiltIn, type Service } from '../../../services/lookup';
import { withEntry } from '../../inspector/with-entry';
import { rejectedBy } from '../categories';

type Settings = Pick<ServiceNode, 'inputs' | 'outputs' | 'parameters' | 'reject'>;

/** What else a column of each kind is often called. */
const OTHER_NAMES: Record<string, string[]> = {
  email: ['mail'],
  phone: ['telephone', 'tel', 'mobile'],
  postalcode: ['postcode', 'zip', 'zipcode'],
  url: ['website', 'homepage'],
  date: ['dob', 'born', 'birthday'],
  number: ['amount', 'price', 'quantity'],
};

/** Whole words only, so that `ip` is never taken for ZIP. */
export function likelyColumn(input: string, columns: readonly string[]): string | undefined {
  const stem = wordsOf(input.replace(/^in_/, '')).join('');
  for (const wanted of [stem, ...(OTHER_NAMES[stem] ?? [])]) {
    const found =
      columns.find((column) => wordsOf(column).join('') === wanted) ??
      columns.find((column) => wordsOf(column).includes(wanted));
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Maps an input. Its cleansed output overwrites that column too, unless the user has sent it elsewhere. */
export function withInput(settings: Settings, service: Service, input: string, column?: string): Settings {
  const output = input.replace(/^in_/, 'out_');
  const follows =
    namesOf(service.outputColumns).includes(output) &&
    sameName(settings.outputs?.[output] ?? '', settings.inputs?.[input] ?? '');
  return {
    inputs: withEntry(settings.inputs, input, column),
    outputs: follows ? withEntry(settings.outputs, output, column) : settings.outputs,
  };
}

export function withRejected(settings: Settings, category: Category, isRejected: boolean): Settings {
  const reject = [...rejectedBy(settings).filter((other) => other !== category), ...(isRejected ? [category] : [])];
  return { reject: reject.join() === 'INVALID' ? undefined : reject };
}

/** A custom service says so by name alone: `default_vin` stands in for `out_vin`. */
export function isDefaultValue(service: Service, parameter: string): boolean {
  if (isBuiltIn(service)) return service.parameters.some((own) => own.name === parameter && own.isDefaultValue);
  return namesOf(service.outputColumns).includes(parameter.replace(/^default_/, 'out_'));
}

/** A default value would never reach the target if INVALID rows were rejected. Without it, they are rejected again. */
export function withParameter(settings: Settings, service: Service, name: string, value: string): Settings {
  const [was, is] = [(settings.parameters?.[name] ?? '') !== '', value !== ''];
  return {
    parameters: withEntry(settings.parameters, name, value || undefined),
    ...(was !== is && isDefaultValue(service, name) && withRejected(settings, 'INVALID', !is)),
  };
}

/** A rule only checks, and so has no outputs and no choice of what it rejects. */
export const onlyChecks = (node: { name: string; kind?: unknown }): boolean => node.kind === verify.kind;

/** Those of the settings that the node has a place for. */
export const settingsFor = (node: ServiceNode, settings: Settings): Settings =>
  onlyChecks(node) ? { ...settings, outputs: undefined, reject: undefined } : settings;

/** Gives the flow its own copy of a custom service, and drops the copies that no node uses. */
export function withCopy(flow: Flow, service: Service): Flow {
  const { services = [], ...rest } = flow;
  const isUsed = ({ name }: ServiceDefinition): boolean => flow.nodes.some((node) => node.service === name);
  const others = services.filter((other) => other.name !== service.name && isUsed(other));
  const kept = isBuiltIn(service) ? others : [...others, service];
  return kept.length > 0 ? { ...rest, services: kept } : rest;
}

export interface ServiceChoice {
  service: Service;
  /** A rule's. */
  parameters?: Record<string, string>;
}

/** Sets a node up anew for a service or a rule, with the likely ones of `columns` mapped. */
export function withChoice(flow: Flow, node: ServiceNode, choice: ServiceChoice, columns: readonly string[]): Flow {
  const { service, parameters = {} } = choice;
  const isSame = node.service === service.name;
  const { inputs, outputs }: Settings = isSame ? node : {};
  let settings: Settings = { inputs, outputs, parameters: undefined, reject: undefined };
  for (const input of namesOf(service.inputColumns).filter((name) => !inputs?.[name])) {
    const free = columns.filter((column) => !Object.values(settings.inputs ?? {}).includes(column));
    settings = { ...settings, ...withInput(settings, service, input, likelyColumn(input, free)) };
  }
  for (const [name, value] of Object.entries(parameters))
    settings = { ...settings, ...withParameter(settings, service, name, value) };
  return withCopy(setFields(flow, node.name, { service: service.name, ...settingsFor(node, settings) }), service);
}
