import { type ReactElement, type ReactNode, startTransition, useEffect, useState } from 'react';
import { Canvas } from '../canvas/Canvas';
import { MissingCopies, SampleBanner } from '../databases/CopyBanners';
import { Inspector } from '../inspector/Inspector';
import { Palette } from '../palette/Palette';
import { Results } from '../results/Results';
import { OldCopies } from '../services/OldCopies';
import { useFlow } from '../state/flow-store';
import { usePreferences } from '../state/preferences';
import { useView } from '../state/view-store';
import styles from './Designer.module.css';
import { ErrorBoundary } from './ErrorBoundary';
import { MissingFiles } from './MissingFiles';
import { Splitter } from './Splitter';

/** The panels come as children, so that a drag of the edge does not render them again. */
function Split({ above, below }: { above: ReactNode; below: ReactNode }): ReactElement {
  const height = usePreferences(({ resultsHeight }) => resultsHeight);
  return (
    <div className={styles.middle}>
      {above}
      <Splitter height={height} />
      <div className={styles.results} style={{ height: `calc(${height}% + var(--banner-room, 0px))` }}>
        {below}
      </div>
    </div>
  );
}

/** In the order in which they come. The rows are first, so that they are asked for before the engine gets busy. */
const PANELS = [Results, Canvas, Inspector, Palette].map((Panel, turn) => (
  <ErrorBoundary key={turn}>
    <Panel />
  </ErrorBoundary>
));

/** The panels that have come. Each does so in a task of its own, so that opening a flow never holds the page up. */
function usePanels(): ReactNode[] {
  const [count, setCount] = useState(1);
  useEffect(() => {
    if (count < PANELS.length) startTransition(() => setCount(count + 1));
  }, [count]);
  return PANELS.slice(0, count);
}

function Heading(): ReactElement {
  return <h1 className={styles.heading}>{useFlow(({ flow }) => flow.name)}</h1>;
}

/** It stays on the page while it is folded, since it also holds the catalogue and the key for the search. */
function PalettePanel({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className={styles.palette} hidden={usePreferences((state) => state.isPaletteFolded)}>
      {children}
    </div>
  );
}

function InspectorPanel({ children }: { children: ReactNode }): ReactNode {
  const isOpen = useView(({ selected, isInspectorFolded }) => selected.length > 0 && !isInspectorFolded);
  return isOpen && <div className={styles.inspector}>{children}</div>;
}

export function Designer(): ReactElement {
  const [results, canvas, inspector, palette] = usePanels();
  const above = (
    <>
      <MissingFiles />
      <MissingCopies />
      <SampleBanner />
      <OldCopies />
      <div className={styles.canvas}>{canvas}</div>
    </>
  );
  return (
    <div className={styles.designer}>
      <Heading />
      <PalettePanel>{palette}</PalettePanel>
      <Split above={above} below={results} />
      <InspectorPanel>{inspector}</InspectorPanel>
    </div>
  );
}
