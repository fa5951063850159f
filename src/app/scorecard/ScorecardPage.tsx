import { ArrowLeft, Download, Printer } from 'lucide-react';
import { type ReactElement, useMemo, useRef, useState } from 'react';
import { scorecard } from '../../report/scorecard/scorecard';
import { historyOf } from '../../workspace/runs.browser';
import { Placeholder } from '../results/Placeholder';
import { useFlow } from '../state/flow-store';
import { designerOf, navigate } from '../state/route';
import { useLastRun } from '../state/run-store';
import { useStored } from '../state/stored';
import { Button } from '../ui/Button';
import { saveFile } from '../ui/save-file';
import { Status } from '../ui/Status';
import { GoalField } from './GoalField';
import styles from './ScorecardPage.module.css';

/** It shows the very file that is downloaded, and that the command line writes. */
export function ScorecardPage(): ReactElement | null {
  const { id, flow } = useFlow();
  const { stale } = useLastRun();
  const [withExamples, setWithExamples] = useState(true);
  const frame = useRef<HTMLIFrameElement>(null);
  const history = useStored(() => historyOf(id), [id]);
  const page = useMemo(() => history && scorecard(history, { flow, withExamples }), [history, flow, withExamples]);
  if (!page) return null;
  const last = history?.loads.at(-1);
  const save = (): void =>
    saveFile(new Blob([page], { type: 'text/html' }), `${flow.name} scorecard ${last?.deliveredAt.slice(0, 10)}.html`);
  return (
    <div className={styles.page}>
      <div className={styles.tools}>
        <Button variant="quiet" icon={ArrowLeft} onClick={() => navigate(designerOf(id))}>
          Open the flow
        </Button>
        <GoalField />
        <label>
          <input type="checkbox" checked={withExamples} onChange={({ target }) => setWithExamples(target.checked)} />
          Example values
        </label>
        <span role="status" className={styles.note}>
          {stale && <Status tone="warned">The flow or its files have changed since the last run.</Status>}
        </span>
        <Button icon={Printer} disabled={!last?.quality} onClick={() => frame.current?.contentWindow?.print()}>
          Print
        </Button>
        <Button icon={Download} disabled={!last?.quality} onClick={save}>
          Download
        </Button>
      </div>
      {last?.quality ? (
        <iframe ref={frame} title="Scorecard" sandbox="allow-same-origin allow-modals" srcDoc={page} />
      ) : (
        <Placeholder title="No figures yet">
          Press Run. The scorecard counts the runs that load their targets.
        </Placeholder>
      )}
    </div>
  );
}
