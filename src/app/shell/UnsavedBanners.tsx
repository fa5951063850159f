import type { ReactElement } from 'react';
import { describeProblem } from '../../errors/sluice-error';
import { useUnsaved } from '../state/draft';
import { saveAgain, saveAsFile } from '../state/flow-actions';
import { designerOf, navigate, useRoute } from '../state/route';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import styles from './Shell.module.css';

/** One for each flow that could not be stored. It shows on every page, since making room means leaving the flow. */
export function UnsavedBanners(): ReactElement[] {
  const { flowId } = useRoute();
  return Object.values(useUnsaved()).flatMap(({ draft, problem }) =>
    problem ? (
      <div key={draft.id} className={styles.banner} role="alert">
        <Status tone="rejected" />
        <p>
          <strong>{draft.flow.name} is not saved, so keep this tab open.</strong> {describeProblem(problem)}
        </p>
        {draft.id !== flowId && <Button onClick={() => navigate(designerOf(draft.id))}>Open it</Button>}
        <Button onClick={() => saveAsFile(draft.flow)}>Save as a file</Button>
        <Button onClick={saveAgain}>Try again</Button>
      </div>
    ) : (
      []
    ),
  );
}
