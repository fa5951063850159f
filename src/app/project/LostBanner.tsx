import { type ReactElement, useEffect } from 'react';
import { describeProblem } from '../../errors/sluice-error';
import { project } from '../../workspace/active.browser';
import styles from '../shell/Shell.module.css';
import { analyse } from '../state/analysis-store';
import { useUnsaved } from '../state/draft';
import { saveAgain } from '../state/flow-actions';
import { useFlow } from '../state/flow-store';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import { rememberProject, useConnection } from './connection';

function leaveProject(): void {
  rememberProject(null);
  location.replace(location.pathname);
}

function catchUp(): void {
  saveAgain();
  if (useFlow.getState().id) void analyse();
}

/** While the project cannot be reached. Once it can, what waited is saved. */
export function LostBanner(): ReactElement | null {
  const lost = useConnection((state) => state.lost);
  const isTold = useUnsaved((unsaved) => Object.values(unsaved).some(({ problem }) => problem));
  useEffect(() => useConnection.subscribe((now, before) => before.lost && !now.lost && catchUp()), []);
  if (!lost || isTold) return null;
  return (
    <div className={styles.banner} role="alert">
      <Status tone="rejected" />
      <p>
        <strong>{project?.path} cannot be reached.</strong> {describeProblem(lost)}
      </p>
      <Button onClick={leaveProject}>Work in this browser instead</Button>
    </div>
  );
}
