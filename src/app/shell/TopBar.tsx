import { ChevronDown, Redo2, Undo2 } from 'lucide-react';
import { type ReactElement, Suspense } from 'react';
import { useStore } from 'zustand';
import { HelpButton } from '../canvas/ShortcutsSheet';
import { useFlow } from '../state/flow-store';
import { HOME, hrefOf, useRoute } from '../state/route';
import { Button, IconButton } from '../ui/Button';
import { early } from './early';
import { FlowMenu } from './FlowMenu';
import { MODIFIER } from './page-events';
import { pageOf, PAGES } from './pages';
import { SaveState } from './SaveState';
import { ThemeMenu } from './ThemeMenu';
import styles from './TopBar.module.css';

const RunStatusLine = early(async () => (await import('../runs/RunControls')).RunStatusLine);
const RunButton = early(async () => (await import('../runs/RunControls')).RunButton);

function OpenFlow(): ReactElement {
  const { id, flow } = useFlow();
  const { under, label } = pageOf(useRoute());
  const trigger = (
    <Button variant="quiet" className={styles.flowName} aria-label={`Flow menu: ${flow.name}`}>
      <span>{flow.name}</span>
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <>
      <span className={styles.slash} aria-hidden>
        /
      </span>
      <FlowMenu id={id} flow={flow} trigger={trigger} isOpen />
      {under && <strong className={styles.place}>{label}</strong>}
      <SaveState id={id} />
    </>
  );
}

function History(): ReactElement {
  const { undo, redo, pastStates, futureStates } = useStore(useFlow.temporal);
  return (
    <span className={styles.history} data-leaves-keys>
      <IconButton
        label="Undo"
        title={`Undo (${MODIFIER}Z)`}
        icon={Undo2}
        disabled={pastStates.length === 0}
        onClick={() => undo()}
      />
      <IconButton
        label="Redo"
        title={`Redo (${MODIFIER}Shift+Z)`}
        icon={Redo2}
        disabled={futureStates.length === 0}
        onClick={() => redo()}
      />
    </span>
  );
}

export function TopBar(): ReactElement {
  const route = useRoute();
  const isOpen = useFlow(({ id }) => id !== '');
  return (
    <header className={styles.bar}>
      <div className={styles.start}>
        <a className={styles.home} href={hrefOf(HOME)} title="All flows">
          <img src="./logo.svg" alt="" width={22} height={22} />
          Sluice
        </a>
        {isOpen && <OpenFlow />}
      </div>
      <nav className={styles.tabs} aria-label="Pages">
        {PAGES.filter(({ under }) => !under).map(({ page, label }) => (
          <a
            key={page}
            href={hrefOf({ ...route, page })}
            aria-current={page === (pageOf(route).under ?? pageOf(route).page) ? 'page' : undefined}
          >
            {label}
          </a>
        ))}
      </nav>
      <div className={styles.end}>
        {isOpen && (
          <Suspense>
            <RunStatusLine />
            <span className={styles.divider} />
            <History />
          </Suspense>
        )}
        <HelpButton />
        <ThemeMenu />
        {isOpen && (
          <Suspense>
            <span className={styles.run}>
              <RunButton />
            </span>
          </Suspense>
        )}
      </div>
    </header>
  );
}
