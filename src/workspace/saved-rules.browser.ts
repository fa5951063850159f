import type { SavedRule } from '../catalogue/saved';
import { store } from './active.browser';

export const listSavedRules = async (): Promise<SavedRule[]> =>
  (await store.readLibrary()).rules.toSorted((a, b) => (a.title < b.title ? -1 : 1));

export const saveToCatalogue = (rule: SavedRule): Promise<void> =>
  store.editLibrary((library) => void (library.rules = [...library.rules.filter(({ id }) => id !== rule.id), rule]));

export const deleteSavedRule = (id: string): Promise<void> =>
  store.editLibrary((library) => void (library.rules = library.rules.filter((rule) => rule.id !== id)));
