import { create } from 'zustand';

/** `#/PAGE` or `#/PAGE/FLOW`. It lives in the hash, so that any static host can serve the app from any folder. */
export interface Route {
  page: string;
  flowId?: string;
}

export const HOME: Route = { page: 'flows' };

function currentRoute(): Route {
  const [, page, flowId] = location.hash.split('/');
  return { page: page || HOME.page, flowId: flowId || undefined };
}

export const useRoute = create<Route>()(currentRoute);

addEventListener('hashchange', () => useRoute.setState(currentRoute()));

export const hrefOf = ({ page, flowId }: Route): string => `#/${page}${flowId ? `/${flowId}` : ''}`;

export const designerOf = (flowId: string): Route => ({ ...HOME, flowId });

export const scorecardOf = (flowId: string): Route => ({ page: 'scorecard', flowId });

export const versionsOf = (flowId: string): Route => ({ page: 'history', flowId });

/** `replace` leaves no step for the browser's Back button. */
export function navigate(route: Route, how: 'assign' | 'replace' = 'assign'): void {
  location[how](hrefOf(route));
  useRoute.setState(currentRoute());
}
