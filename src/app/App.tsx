import { type ReactElement, Suspense, useEffect } from 'react';
import { LostBanner } from './project/LostBanner';
import { DropOverlay } from './shell/DropOverlay';
import { ErrorBoundary } from './shell/ErrorBoundary';
import { Notices } from './shell/Notices';
import { pageOf } from './shell/pages';
import styles from './shell/Shell.module.css';
import { TopBar } from './shell/TopBar';
import { UnsavedBanners } from './shell/UnsavedBanners';
import { followFlow } from './state/analysis-store';
import { useFlow } from './state/flow-store';
import { hrefOf, useRoute } from './state/route';
import { Dialogs } from './ui/dialogs';

export function App(): ReactElement {
  const route = useRoute();
  const openId = useFlow(({ id }) => id);
  const name = useFlow(({ flow }) => flow.name);
  useEffect(() => (openId ? followFlow() : undefined), [openId]);
  useEffect(() => void (document.title = openId ? `${name} · Sluice` : 'Sluice'), [openId, name]);

  const { Page, FlowPage = Page } = pageOf(route);
  const loading = <output className={styles.loading}>Opening…</output>;
  return (
    <div className={styles.app}>
      <ErrorBoundary>
        <TopBar />
        <main className={styles.main}>
          <LostBanner />
          <UnsavedBanners />
          <div className={styles.page}>
            <ErrorBoundary key={hrefOf(route)}>
              <Suspense fallback={loading}>
                {route.flowId === undefined ? <Page /> : route.flowId === openId ? <FlowPage /> : loading}
              </Suspense>
            </ErrorBoundary>
          </div>
          <DropOverlay />
        </main>
      </ErrorBoundary>
      <Dialogs />
      <Notices />
    </div>
  );
}
