import { type ComponentType, lazy } from 'react';
import type { Route } from '../state/route';
import { Welcome } from '../welcome/Welcome';
import { early } from './early';

interface PageEntry {
  /** Its part of the address. */
  page: string;
  label: string;
  Page: ComponentType;
  /** Shown in place of `Page` while a flow is open. */
  FlowPage?: ComponentType;
  /** The tab that it belongs to, where it has none of its own. */
  under?: string;
}

/** The top bar's tabs, in order. */
export const PAGES: [PageEntry, ...PageEntry[]] = [
  {
    page: 'flows',
    label: 'Flows',
    Page: Welcome,
    FlowPage: early(async () => (await import('../fixing/DesignOrFix')).DesignOrFix),
  },
  {
    page: 'services',
    label: 'Services',
    Page: lazy(async () => ({ default: (await import('../services/page/ServicesPage')).ServicesPage })),
  },
  {
    page: 'environment',
    label: 'Environment',
    Page: lazy(async () => ({ default: (await import('../environment/EnvironmentPage')).EnvironmentPage })),
  },
  { page: 'runs', label: 'Runs', Page: lazy(async () => ({ default: (await import('../runs/RunsPage')).RunsPage })) },
  {
    page: 'profile',
    label: 'Profile',
    under: 'flows',
    Page: Welcome,
    FlowPage: lazy(async () => ({ default: (await import('../profile/ProfilePage')).ProfilePage })),
  },
  {
    page: 'history',
    label: 'History',
    under: 'flows',
    Page: Welcome,
    FlowPage: lazy(async () => ({ default: (await import('../history/HistoryPage')).HistoryPage })),
  },
  {
    page: 'scorecard',
    label: 'Scorecard',
    under: 'flows',
    Page: Welcome,
    FlowPage: lazy(async () => ({ default: (await import('../scorecard/ScorecardPage')).ScorecardPage })),
  },
];

export const pageOf = (route: Route): PageEntry => PAGES.find(({ page }) => page === route.page) ?? PAGES[0];
