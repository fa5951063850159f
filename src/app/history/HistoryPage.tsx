import { ArrowLeft, Download, Printer, RotateCcw } from 'lucide-react';
import { VisuallyHidden } from 'radix-ui';
import { type ReactElement, useMemo, useRef, useState } from 'react';
import { changesBetween, restored } from '../../flow/changes';
import { rulesReport } from '../../report/rules-report';
import { loadAsOf, periodsOf } from '../../run/workspace/versions';
import { allRuns } from '../../workspace/runs.browser';
import { Placeholder } from '../results/Placeholder';
import { dayOf } from '../runs/run-words';
import frame from '../scorecard/ScorecardPage.module.css';
import { saveAsFile } from '../state/flow-actions';
import { editFlow, useFlow } from '../state/flow-store';
import { designerOf, navigate } from '../state/route';
import { useStored } from '../state/stored';
import { offerUndo } from '../state/undo-offer';
import { today } from '../state/user-name';
import { Button } from '../ui/Button';
import { saveFile } from '../ui/save-file';
import styles from './History.module.css';
import { VersionList } from './VersionList';

/** A period by its first run, or a day as "2027-03-31". */
type Chosen = { session?: number; day?: string };

const endOf = (day: string): number => new Date(`${day}T23:59:59.999`).getTime();

export function HistoryPage(): ReactElement | null {
  const { id, flow } = useFlow();
  const [{ session, day }, choose] = useState<Chosen>({});
  const printed = useRef<HTMLIFrameElement>(null);
  const runs = useStored(() => allRuns(id), [id]);
  const periods = useMemo(() => periodsOf(runs ?? []), [runs]);
  const run = day
    ? loadAsOf(runs ?? [], endOf(day))
    : (periods.find(({ first }) => first.session === session) ?? periods.at(-1))?.last;
  const report = useMemo(() => run && rulesReport(run, periods, day && dayOf(endOf(day))), [run, periods, day]);
  if (!runs) return null;
  const period = periods.find((one) => run && one.runs.includes(run));
  const title = `${flow.name} ${day ? `rules as of ${day}` : `version ${period?.version}`}`;
  function restore(): void {
    if (!run) return;
    editFlow((current) => restored(run.flow, current));
    navigate(designerOf(id));
    offerUndo(`The flow has the rules of version ${period?.version} again. Its tables change with the next run.`);
  }
  return (
    <div className={frame.page}>
      <VisuallyHidden.Root asChild>
        <h1>History of {flow.name}</h1>
      </VisuallyHidden.Root>
      <div className={frame.tools}>
        <Button variant="quiet" icon={ArrowLeft} onClick={() => navigate(designerOf(id))}>
          Open the flow
        </Button>
        <label>
          Rules as of
          <input type="date" max={today()} value={day ?? ''} onChange={({ target }) => choose({ day: target.value })} />
        </label>
        <span className={frame.note} />
        <Button icon={RotateCcw} disabled={!run || changesBetween(run.flow, flow).length === 0} onClick={restore}>
          Restore this version
        </Button>
        <Button icon={Download} disabled={!run} onClick={() => run && saveAsFile(run.flow)}>
          Flow file
        </Button>
        <Button
          icon={Download}
          disabled={!report}
          onClick={() => saveFile(new Blob([report ?? ''], { type: 'text/html' }), `${title}.html`)}
        >
          Report
        </Button>
        <Button icon={Printer} disabled={!report} onClick={() => printed.current?.contentWindow?.print()}>
          Print
        </Button>
      </div>
      <div className={styles.body}>
        {periods.length > 0 && (
          <VersionList periods={periods} chosen={period} onChoose={({ first }) => choose({ session: first.session })} />
        )}
        {report ? (
          <iframe ref={printed} title="Rules" sandbox="allow-same-origin allow-modals" srcDoc={report} />
        ) : periods.length > 0 ? (
          <Placeholder title="Nothing had been loaded by then">
            Choose a later day, or a version in the list.
          </Placeholder>
        ) : (
          <Placeholder title="No versions yet">Press Run. Each run keeps the flow as it ran.</Placeholder>
        )}
      </div>
    </div>
  );
}
