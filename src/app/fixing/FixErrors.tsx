import { ArrowLeft, Send } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { problemOf } from '../../errors/sluice-error';
import { counted, errorsAndWarnings, listed } from '../../errors/wording';
import { withoutCorrections } from '../../flow/corrections';
import { meaningOf } from '../../flow/flow';
import { errorTableName } from '../../nodes/target';
import { engine } from '../engine/client';
import { sendToOwners } from '../sharing/open';
import { DownloadButton } from '../results/DownloadButton';
import { usePanel } from '../results/panel';
import { Placeholder } from '../results/Placeholder';
import { RowAccount } from '../results/RowAccount';
import { Banner } from '../results/RunNotice';
import { useLoaded } from '../results/use-loaded';
import { Waiting } from '../results/Waiting';
import { useAnalysis } from '../state/analysis-store';
import { useIsSample } from '../state/copies';
import { useFlow } from '../state/flow-store';
import { useLastRun } from '../state/run-store';
import { useView } from '../state/view-store';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import { onScreen } from '../ui/on-screen';
import { Corrections } from './Corrections';
import { Errors } from './Errors';
import { afterSaving } from './fixing';
import styles from './FixErrors.module.css';
import { RuleList } from './RuleList';
import { SessionContext } from './session';

/** The last run's E$, for as long as it is what this view shows. */
function Download(): ReactElement | null {
  const panel = usePanel();
  return panel.table?.role === 'errors' && !panel.last.stale ? <DownloadButton panel={panel} /> : null;
}

function Workshop({ target, firstRule }: { target: string; firstRule?: string }): ReactElement {
  const { id, flow } = useFlow();
  const [checked, setChecked] = useState(flow);
  const [asked, setAsked] = useState(firstRule);
  const of = useMemo(() => ({ id, flow, checked, target }), [id, flow, checked, target]);
  const { value, error, isWaiting, retry } = useLoaded(
    useMemo(() => () => engine().errorOverview({ id, flow: checked, target }), [id, checked, target]),
  );
  const session = useMemo(() => value && { of, columns: value.columns }, [of, value]);
  const rule = value?.rules.find(({ name }) => name === asked);
  const errors = value?.rules.reduce((sum, found) => sum + found.errors, 0) ?? 0;
  const [isSample, tableRules] = [
    useIsSample(target),
    useAnalysis(({ analysis }) => analysis.counts[target]?.tableRules),
  ];
  const uncounted = tableRules?.flatMap(({ requirement, failed }) => (failed === undefined ? requirement : [])) ?? [];
  const problem = error ? problemOf(error) : undefined;
  return (
    <section className={styles.view} aria-label="Fix errors">
      <div className={styles.head}>
        <Button icon={ArrowLeft} autoFocus onClick={afterSaving(() => useView.setState({ fixing: undefined }))}>
          Back to flow
        </Button>
        <div className={styles.title}>
          <h1>{errorTableName(target)}</h1>
          <output>
            {value &&
              `${errorsAndWarnings(errors, value.warnings)}, ${counted(value.account.rejected, 'row')} rejected`}
          </output>
        </div>
        {value && value.waiting === undefined && (
          <RowAccount
            account={value.account}
            outcome={isSample ? 'sample' : uncounted.length > 0 ? 'doubtful' : 'forecast'}
          />
        )}
        {value?.waiting !== undefined && (
          <Status tone="unknown">Only a run makes the calls for {counted(value.waiting, 'row')}</Status>
        )}
        <Button icon={Send} disabled={errors === 0} onClick={afterSaving(sendToOwners)}>
          Send to owners
        </Button>
        <Download />
      </div>
      {uncounted.length > 0 && (
        <Banner tone="unknown" title="Some errors show only under Errors, after a run.">
          Only the database checks that {listed(uncounted, 'and', 2)}.
        </Banner>
      )}
      {problem && (
        <Placeholder title={problem.cause} action={<Button onClick={retry}>Try again</Button>}>
          {onScreen(problem.remedy)}
        </Placeholder>
      )}
      {session && value && (
        <SessionContext value={session}>
          <div className={styles.columns}>
            <RuleList rules={value.rules} chosen={rule?.name} onChoose={afterSaving(setAsked)} />
            <Errors key={rule?.name} rule={rule} hasAny={errors > 0} />
            <Corrections onCheck={afterSaving(() => setChecked(useFlow.getState().flow))} />
          </div>
        </SessionContext>
      )}
      {isWaiting && <Waiting label="Checking the rows" />}
    </section>
  );
}

/**
 * Lists a target's errors as of the last check, so that a value stays in its place while it is fixed. Anything else
 * that changes the errors starts the view afresh: another file, another rule, or a run.
 */
export function FixErrors({ target, rule }: { target: string; rule?: string }): ReactElement {
  const { flow, files } = useFlow();
  const meaning = useMemo(() => meaningOf(withoutCorrections(flow)), [flow]);
  const session = useLastRun().run?.session;
  return <Workshop key={JSON.stringify([target, meaning, files, session])} target={target} firstRule={rule} />;
}
