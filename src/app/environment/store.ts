import { create } from 'zustand';
import { persist } from 'zustand/middleware';

interface Property {
  name: string;
  /** A secret has none here: only its name lasts. */
  value?: string;
  /** Set for a secret that is a database's address: the same without its password. */
  database?: string;
}

export interface Environment {
  id: string;
  name: string;
  governUrl: string;
  properties: Property[];
}

interface Environments {
  environments: Environment[];
  activeId: string;
}

const FIRST: Environment = { id: 'default', name: 'Default', governUrl: '', properties: [] };

export const useEnvironments = create<Environments>()(
  persist((): Environments => ({ environments: [FIRST], activeId: FIRST.id }), {
    name: 'sluice-environments',
    version: 1,
  }),
);

/** Without this, an edit here would undo those of another tab. */
export const followEnvironments = (): void =>
  addEventListener('storage', () => void useEnvironments.persist.rehydrate());

/** The one that runs and trials use. */
export const activeEnvironment = ({ environments, activeId } = useEnvironments.getState()): Environment =>
  environments.find(({ id }) => id === activeId) ?? environments[0] ?? FIRST;

export function editEnvironment(changes: Partial<Environment>): void {
  const active = activeEnvironment();
  useEnvironments.setState(({ environments }) => ({
    environments: environments.map((other) => (other === active ? { ...active, ...changes } : other)),
  }));
}

export function addEnvironment(given: Partial<Environment>): void {
  const added = { ...FIRST, id: crypto.randomUUID(), ...given };
  useEnvironments.setState(({ environments }) => ({ environments: [...environments, added], activeId: added.id }));
}

export function removeEnvironment(id: string): void {
  useEnvironments.setState(({ environments }) => ({ environments: environments.filter((other) => other.id !== id) }));
}

export interface Secret {
  environment: string;
  name: string;
  value: string;
  /** Set where it was typed for one address. Another flow cannot have it sent elsewhere by naming it. */
  address?: string;
}

/** In memory only, so they end with the tab. */
export const useSecrets = create<{ secrets: Secret[] }>()(() => ({ secrets: [] }));

const isAt =
  (name: string, address?: string) =>
  (secret: Secret): boolean =>
    secret.environment === activeEnvironment().id && secret.name === name && secret.address === address;

export const secretAt = (name: string, address?: string): string | undefined =>
  useSecrets.getState().secrets.find(isAt(name, address))?.value;

/** Without a value, it is forgotten. */
export function keepSecret(name: string, value: string | undefined, address?: string): void {
  const kept = value === undefined ? [] : [{ environment: activeEnvironment().id, name, value, address }];
  useSecrets.setState(({ secrets }) => ({
    secrets: [...secrets.filter((secret) => !isAt(name, address)(secret)), ...kept],
  }));
}
