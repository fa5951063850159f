import type { SavedRule } from '../catalogue/saved';
import { storage } from './storage.browser';

export const listSavedRules = (): Promise<SavedRule[]> => storage.rules.toCollection().sortBy('title');

export const saveToCatalogue = (rule: SavedRule): Promise<string> => storage.rules.put(rule);

export const deleteSavedRule = (id: string): Promise<void> => storage.rules.delete(id);
