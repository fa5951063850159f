import { SluiceError } from '../../../errors/sluice-error';
import { isSystemParameter } from '../../../govern/system-parameters';
import { namesIn, templateParts } from '../../../http/values';
import { hostAndRest, type ServiceDefinition } from '../../../services/definition';
import { parametersFor, type ServiceUse } from '../../../services/settings';
import { type Placeholder, placeholdersOf } from '../../../services/templates';
import { settingNamed } from '../../environment/values';
import type { PropertyUse } from './properties';

/** What a typed secret is kept for. It has the environment's host in it, so that no secret follows a change of that. */
export function addressOf({ location }: ServiceDefinition): string {
  const [host, rest] = hostAndRest(location);
  const known = (name: string): string => {
    const setting = settingNamed(name);
    return (setting?.from === 'environment' && setting.value) || `\${${name}}`;
  };
  return (
    templateParts(host)
      .map((part, i) => (i % 2 === 0 ? part : known(part)))
      .join('') + rest
  );
}

export const placeholdersIn = (service: ServiceDefinition, use: ServiceUse): Placeholder[] =>
  placeholdersOf(service.location, parametersFor(service, use));

/** Every name whose value goes to the service. */
export const namesSent = (service: ServiceDefinition, use: ServiceUse): string[] => [
  ...new Set([
    ...namesIn(service.credentials?.user, service.credentials?.password),
    ...placeholdersIn(service, use).map(({ name }) => name),
  ]),
];

function assertUsable({ name, isSecret }: Placeholder, { location }: ServiceDefinition, node?: string): void {
  const from = settingNamed(name)?.from;
  if (from === 'server' && name !== 'governUrl')
    throw new SluiceError({
      node,
      cause: `The server holds ${name}, and gives it to a service only as a user or a password.`,
      remedy: "To use it in a location or a parameter, set it in the app's environment.",
    });
  if (from === 'secret' && !isSecret && !namesIn(hostAndRest(location)[0]).includes(name))
    throw new SluiceError({
      node,
      cause: `It sends the secret ${name}, which a reply could bring into the rows.`,
      remedy:
        'Make it a plain property, or give it a name with Key, Secret, Password or Token, which Sluice hides there.',
    });
}

/** Credentials, secrets and what the environment has are properties. Any other name is an execution parameter. */
export function valuesOfService(
  service: ServiceDefinition,
  use: ServiceUse,
): { uses: PropertyUse[]; parameters: string[] } {
  const parameters = placeholdersIn(service, use)
    .filter(({ name, isSecret }) => isSystemParameter(name) || (!isSecret && !settingNamed(name)))
    .map(({ name }) => name);
  const properties = namesSent(service, use).filter((name) => !parameters.includes(name));
  return { uses: properties.map((name) => ({ name, addresses: [addressOf(service)] })), parameters };
}

/** Refuses a property that cannot, or must not, stand in a location or a parameter. */
export function assertSendable(service: ServiceDefinition, use: ServiceUse & { name?: string }): void {
  for (const placeholder of placeholdersIn(service, use)) assertUsable(placeholder, service, use.name);
}
