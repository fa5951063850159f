import type { KeyboardEvent, PointerEvent, ReactElement } from 'react';
import { usePreferences } from '../state/preferences';
import styles from './Designer.module.css';

const [LOWEST, HIGHEST, STEP] = [14, 85, 5];

function resize(percent: number): void {
  usePreferences.setState({ resultsHeight: Math.min(HIGHEST, Math.max(LOWEST, percent)) });
}

function drag({ currentTarget, pointerId, clientY }: PointerEvent<HTMLElement>): void {
  const box = currentTarget.parentElement?.getBoundingClientRect();
  if (box && currentTarget.hasPointerCapture(pointerId)) resize(((box.bottom - clientY) / box.height) * 100);
}

function press(event: KeyboardEvent): void {
  const now = usePreferences.getState().resultsHeight;
  const wanted = { ArrowUp: now + STEP, ArrowDown: now - STEP, Home: LOWEST, End: HIGHEST }[event.key];
  if (wanted === undefined) return;
  event.preventDefault();
  resize(wanted);
}

/** The edge between the canvas and the results. A double click puts it back. */
export function Splitter({ height }: { height: number }): ReactElement {
  return (
    <div
      className={styles.splitter}
      role="separator"
      tabIndex={0}
      aria-label="Height of the results"
      aria-valuemin={LOWEST}
      aria-valuemax={HIGHEST}
      aria-valuenow={Math.round(height)}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={drag}
      onKeyDown={press}
      onDoubleClick={() => resize(usePreferences.getInitialState().resultsHeight)}
    />
  );
}
