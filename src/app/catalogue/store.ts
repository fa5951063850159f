import { create } from 'zustand';

/** `request` is set while the catalogue is open. */
export const useCatalogue = create<{ request?: { column?: string } }>()(() => ({}));

/** Opens the catalogue. A rule's first column starts out as `column`. */
export const openCatalogue = (column?: string): void => useCatalogue.setState({ request: { column } });

export const closeCatalogue = (): void => useCatalogue.setState({ request: undefined });
