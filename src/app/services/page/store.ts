import { create } from 'zustand';
import type { ServiceDefinition } from '../../../services/definition';

export type Opened =
  | { kind: 'service' | 'rule' | 'script' | 'server'; name: string }
  /** The form: for a new service, or for the one that it `replaces`. */
  | { kind: 'form'; start: ServiceDefinition; replaces?: string };

export const useOpened = create<{ opened?: Opened }>()(() => ({}));

export const openEntry = (opened?: Opened): void => useOpened.setState({ opened });
