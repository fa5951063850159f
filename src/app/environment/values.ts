import { STAND_IN_PROPERTIES, STAND_IN_SECRET } from '../govern/stand-in';
import { standIn } from '../../server/api';
import { useServer } from './server';
import {
  activeEnvironment,
  editEnvironment,
  keepSecret,
  type Secret,
  secretAt,
  useEnvironments,
  useSecrets,
} from './store';

export const GOVERN_CREDENTIALS = ['governApiKey', 'governApiSecret'] as const;
export const CONNECTION: readonly string[] = ['governUrl', ...GOVERN_CREDENTIALS];

export interface EnvironmentValue {
  name: string;
  from: 'environment' | 'secret' | 'server';
  /** A secret has none until it is typed in this tab. */
  value?: string;
}

/** A user and a password in an address would be stored with it. */
export const withoutSignIn = (address: string): string => address.replace(/^(\s*(?:\w+:\/\/)?)[^/]*@/, '$1');

const bare = (address: string): string => address.trim().replace(/\/+$/, '');

// A key and a secret are for one instance, whichever tab changes its address.
useEnvironments.subscribe((now, before) => {
  const urlIn = ({ environments }: typeof now, id: string): string =>
    bare(environments.find((one) => one.id === id)?.governUrl ?? '') || (useServer.getState().offer?.governUrl ?? '');
  const isMoved = ({ environment, name }: Secret): boolean =>
    CONNECTION.includes(name) && ![urlIn(now, environment), ''].includes(urlIn(before, environment));
  if (useSecrets.getState().secrets.some(isMoved))
    useSecrets.setState(({ secrets }) => ({ secrets: secrets.filter((secret) => !isMoved(secret)) }));
});

function connection(): EnvironmentValue[] {
  const [own, offer] = [bare(activeEnvironment().governUrl), useServer.getState().offer];
  const url = own || (offer?.governUrl ?? undefined);
  const credentials = GOVERN_CREDENTIALS.map((name): EnvironmentValue => {
    if (url === STAND_IN_PROPERTIES.governUrl) return { name, from: 'environment', value: STAND_IN_PROPERTIES[name] };
    const value = secretAt(name);
    const isHeld = !value && url === offer?.governUrl && offer?.properties.includes(name);
    return isHeld ? { name, from: 'server', value: standIn(name) } : { name, from: 'secret', value };
  });
  return [{ name: 'governUrl', from: own || !url ? 'environment' : 'server', value: url }, ...credentials];
}

/** Every property of the environment in use. Its own come before those that the server holds. */
export function settings(): EnvironmentValue[] {
  const own = activeEnvironment().properties.map(({ name, value }): EnvironmentValue =>
    value === undefined ? { name, from: 'secret', value: secretAt(name) } : { name, from: 'environment', value },
  );
  const held = (useServer.getState().offer?.properties ?? [])
    .filter((name) => !CONNECTION.includes(name) && !own.some((other) => other.name === name))
    .map((name): EnvironmentValue => ({ name, from: 'server', value: standIn(name) }));
  return [...connection(), ...own, ...held];
}

export const settingNamed = (name: string): EnvironmentValue | undefined =>
  name === STAND_IN_SECRET
    ? { name, from: 'environment', value: STAND_IN_PROPERTIES.governApiSecret }
    : settings().find((setting) => setting.name === name);

/** Changes a property that the environment has. A secret's value stays in memory. */
export function setProperty(name: string, value: string): void {
  if (name === 'governUrl') return editEnvironment({ governUrl: withoutSignIn(value) });
  const { properties } = activeEnvironment();
  const at = properties.findIndex((property) => property.name === name && property.value !== undefined);
  if (at < 0) keepSecret(name, value || undefined);
  else editEnvironment({ properties: properties.with(at, { name, value }) });
}

export function useSettings(): EnvironmentValue[] {
  useEnvironments();
  useSecrets();
  useServer();
  return settings();
}
