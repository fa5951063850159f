import { withinSentence } from '../errors/wording';
import { BUILT_INS } from './built-in';
import type { BuiltIn } from './built-in/service';
import type { ServiceDefinition } from './definition';

export type Service = BuiltIn | ServiceDefinition;

export const isBuiltIn = (service: Service): service is BuiltIn => 'load' in service;

export const builtInNamed = (name: string | undefined): BuiltIn | undefined =>
  BUILT_INS.find((service) => service.name === name);

/** `custom` are a flow's own services. None of them can stand in for a built-in. */
export const serviceNamed = (
  name: string | undefined,
  custom: readonly ServiceDefinition[] = [],
): Service | undefined => builtInNamed(name) ?? custom.find((service) => service.name === name);

/** What a service judges, as it stands within a sentence: "IBAN", "email address". */
export const subjectOf = ({ label }: BuiltIn): string => withinSentence(label);
