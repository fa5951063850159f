import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { DEFAULT_MAX_CELLS, type Picked } from '../../profile/types';
import { useFlow } from '../state/flow-store';
import { navigate } from '../state/route';

/** A source as it stands, a table of the last run by its name, or a report that was stored earlier. */
export type ProfileRequest = { source: string; sheet?: string } | { table: string } | { record: string };

/** What the profile page shows for each flow. It outlasts a reload of the tab. */
export const useAsked = create<Record<string, ProfileRequest>>()(
  persist(() => ({}), { name: 'sluice-profile', storage: createJSONStorage(() => sessionStorage) }),
);

export const useCellLimit = create<{ maxCells: number }>()(
  persist(() => ({ maxCells: DEFAULT_MAX_CELLS }), { name: 'sluice-cell-limit' }),
);

export function openProfile(asked: ProfileRequest, flowId = useFlow.getState().id): void {
  useAsked.setState({ [flowId]: asked });
  navigate({ page: 'profile', flowId });
}

export type Sought = Picked | { what: 'all' };

/** The figure whose rows are on show. */
export const usePicked = create<{ picked?: Sought }>()(() => ({}));

export const pick = (picked: Sought | undefined): void => usePicked.setState({ picked });
