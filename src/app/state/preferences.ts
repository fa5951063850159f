import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'system' | 'light' | 'dark';

interface Preferences {
  theme: Theme;
  /** The results panel's part of the designer's height, in percent. */
  resultsHeight: number;
  isPaletteFolded: boolean;
  /** Whether the welcome screen last had flows to list. It is known before the storage answers, so the screen does not jump. */
  hasFlows: boolean;
  userName: string;
}

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({ theme: 'system', resultsHeight: 42, isPaletteFolded: false, hasFlows: false, userName: '' }),
    {
      name: 'sluice-preferences',
      version: 1,
    },
  ),
);
