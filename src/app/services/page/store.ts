import { create } from 'zustand';
import type { ServiceDefinition } from '../../../services/definition';

export type Opened =
  | { kind: 'service' | 'rule' | 'script' | 'server'; name: string }
  /** The form: for a new service, or for the one that it `replaces`. */
  | { kind: 'form'; start: ServiceDefinition; replaces?: string };

export const useOpened = create<{ opened?: Opened }>()(() => ({}));

export interface Unsaved {
  draft: ServiceDefinition;
  /** Set while the JSON is in view. */
  json?: string;
}

/** What was typed into each form, until it is saved or cancelled. It may hold a password, so it stays in memory. */
export const useTypedForms = create<Record<string, Unsaved | undefined>>()(() => ({}));

export const openEntry = (opened?: Opened): void => useOpened.setState({ opened });
