import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'system' | 'light' | 'dark';

interface Preferences {
  theme: Theme;
  /** The results panel's part of the designer's height, in percent. */
  resultsHeight: number;
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: 'system', resultsHeight: 42 }), { name: 'sluice-preferences', version: 1 }),
);
