import type { Problem } from '../errors/sluice-error';
import { likelyMeant, listed } from '../errors/wording';
import { sameName } from '../expression/column';
import { isOneName, namesIn, reservedNameProblem } from '../http/values';
import { BUILT_INS } from './built-in';
import { namesOf, outputsOf, type ServiceDefinition } from './definition';
import { builtInNamed, isBuiltIn, type Service, serviceNamed } from './lookup';

/** How a node uses a service. */
export interface ServiceUse {
  service?: string;
  inputs?: Record<string, string>;
  parameters?: Record<string, string | number | boolean>;
  outputs?: Record<string, string>;
}

/** The outputs that go to a column, each with that column. */
export const mappedOutputs = ({ outputs = {} }: ServiceUse): [output: string, column: string][] =>
  Object.entries(outputs).flatMap(([output, column]) => (column.trim() ? [[output, column.trim()]] : []));

/** A built-in gets every parameter, with its default where it is unset. A custom service gets those that are set. */
export function parametersFor(service: Service, { parameters = {} }: ServiceUse): Record<string, string> {
  const given = Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, String(value)]));
  if (!isBuiltIn(service)) return given;
  return Object.fromEntries(service.parameters.map(({ name, default: unset = '' }) => [name, given[name] || unset]));
}

function choiceAmong(name: string, known: readonly string[]): string {
  const meant = likelyMeant(name, known);
  if (meant) return `Did you mean "${meant}"?`;
  return known.length > 0 ? `Use ${listed(known, 'or', 20)}.` : 'Remove it.';
}

function* unknownNames(use: ServiceUse, service: Service): Generator<Problem> {
  const known = {
    inputs: namesOf(service.inputColumns),
    parameters: namesOf(service.parameters),
    outputs: outputsOf(service),
  };
  for (const field of ['inputs', 'parameters', 'outputs'] as const) {
    for (const name of Object.keys(use[field] ?? {}).filter((key) => !known[field].includes(key))) {
      const cause = `${service.name} has no ${field.slice(0, -1)} "${name}".`;
      yield { field, cause, remedy: choiceAmong(name, known[field]) };
    }
  }
}

/** What keeps a node from using its service, as far as that shows without data. */
export function* problemsOfUse(use: ServiceUse, custom: readonly ServiceDefinition[]): Generator<Problem> {
  const service = serviceNamed(use.service, custom);
  if (!service) {
    const remedy = choiceAmong(use.service ?? '', namesOf([...custom, ...BUILT_INS]));
    yield { field: 'service', cause: `There is no service "${use.service}".`, remedy };
    return;
  }
  yield* unknownNames(use, service);
  for (const input of service.inputColumns) {
    if (use.inputs?.[input.name]?.trim() || ('isOptional' in input && input.isOptional)) continue;
    yield {
      field: 'inputs',
      cause: `The input ${input.name} of ${service.name} has no column.`,
      remedy: 'Choose one.',
    };
  }
  const columns = mappedOutputs(use).map(([, column]) => column);
  const twice = columns.find((column, i) => columns.findIndex((other) => sameName(other, column)) < i);
  if (twice)
    yield { field: 'outputs', cause: `Two outputs go to the column "${twice}".`, remedy: 'Give each its own.' };

  const values = parametersFor(service, use);
  const reserved = reservedNameProblem(Object.values(values));
  if (reserved) yield { field: 'parameters', ...reserved };
  if (!isBuiltIn(service)) return;
  const [property] = namesIn(...Object.values(values));
  if (property !== undefined)
    yield {
      field: 'parameters',
      cause: `${service.name} is built in and counts as you edit, so it cannot wait for \${${property}}.`,
      remedy: 'Write the value itself.',
    };
  for (const parameter of service.parameters) {
    const cause = values[parameter.name] && parameter.problem?.(values[parameter.name] ?? '');
    if (cause) yield { field: 'parameters', cause, remedy: `Change the parameter ${parameter.name}.` };
  }
}

/** Why a flow cannot hold this definition among `all`, if it cannot. */
export function definitionProblem(service: ServiceDefinition, all: readonly ServiceDefinition[]): Problem | undefined {
  const { name, credentials, location } = service;
  if (builtInNamed(name))
    return { cause: `The flow's service ${name} has the name of a built-in one.`, remedy: 'Give it another name.' };
  if (all.some((other) => other !== service && other.name === name))
    return { cause: `The flow has two services called ${name}.`, remedy: 'Rename or remove one.' };
  const texts = [credentials?.user, credentials?.password];
  if (texts.every((text) => !text || isOneName(text))) return reservedNameProblem([...texts, location]);
  return {
    cause: `The credentials of the service ${name} are written in the flow, which must hold no secret.`,
    remedy: 'Write the user and the password each as ${property}, and set those properties in the environment.',
  };
}
