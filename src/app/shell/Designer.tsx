import { type ReactElement, type ReactNode, useDeferredValue } from 'react';
import { Canvas } from '../canvas/Canvas';
import { Inspector } from '../inspector/Inspector';
import { Palette } from '../palette/Palette';
import { Results } from '../results/Results';
import { useFlow } from '../state/flow-store';
import { usePreferences } from '../state/preferences';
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
        <Panel>{below}</Panel>
      </div>
    </div>
  );
}

/** It follows the canvas in slices, so that opening a flow does not hold the page up. */
function Panel({ children }: { children: ReactNode }): ReactElement {
  return <ErrorBoundary>{useDeferredValue(true, false) && children}</ErrorBoundary>;
}

function Heading(): ReactElement {
  return <h1 className={styles.heading}>{useFlow(({ flow }) => flow.name)}</h1>;
}

export function Designer(): ReactElement {
  const canvas = (
    <>
      <MissingFiles />
      <div className={styles.canvas}>
        <ErrorBoundary>
          <Canvas />
        </ErrorBoundary>
      </div>
    </>
  );
  return (
    <div className={styles.designer}>
      <Heading />
      <div className={styles.palette}>
        <Panel>
          <Palette />
        </Panel>
      </div>
      <Split above={canvas} below={<Results />} />
      <div className={styles.inspector}>
        <Panel>
          <Inspector />
        </Panel>
      </div>
    </div>
  );
}
