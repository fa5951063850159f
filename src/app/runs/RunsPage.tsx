import { type ReactElement, useState } from 'react';
import { hasLoaded, type RunRecord } from '../../run/workspace/runs';
import { store } from '../../workspace/active.browser';
import { ProfileRuns } from '../profile/ProfileRuns';
import { Placeholder } from '../results/Placeholder';
import { HOME, hrefOf, useRoute } from '../state/route';
import { useStored } from '../state/stored';
import { JobTable } from './JobTable';
import { totalOf } from './run-words';
import { RunDetail } from './RunDetail';
import styles from './RunsPage.module.css';
import { RunStatus } from './RunStatus';

const RUNS_AT_A_TIME = 100;

const keyOf = ({ flowId, session }: RunRecord): string => `${flowId} ${session}`;

/** Every run of every flow: what ODI calls the Operator. */
export function RunsPage(): ReactElement | null {
  const openId = useRoute((route) => route.flowId);
  const [only, setOnly] = useState('');
  const [limit, setLimit] = useState(RUNS_AT_A_TIME);
  const [chosenKey, setChosenKey] = useState<string>();
  const stored = useStored(async () => {
    const { runs, names } = await store.listRuns(only, limit + 1);
    return { runs, names: new Map(Object.entries(names)) };
  }, [only, limit]);
  if (!stored) return null;
  const { runs, names } = stored;
  const chosen =
    runs.find((run) => keyOf(run) === chosenKey) ?? runs.find(({ flowId }) => flowId === openId) ?? runs[0];
  return (
    <div className={styles.page}>
      <div className={styles.list}>
        <header>
          <h1>Runs</h1>
          <select aria-label="Flow" value={only} onChange={(event) => setOnly(event.target.value)}>
            <option value="">All flows</option>
            {[...names].map(([id, name]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </header>
        <JobTable
          label="Runs"
          headings={['Run', 'Loaded', 'Rejected']}
          limit={limit}
          onOlder={() => setLimit(limit + RUNS_AT_A_TIME)}
          lines={runs.map((run) => ({
            key: keyOf(run),
            title: `${names.get(run.flowId)}, run ${run.session}`,
            startedAt: run.startedAt,
            milliseconds: run.milliseconds,
            status: <RunStatus run={run} />,
            counts: [hasLoaded(run) && !run.undone ? totalOf(run, 'passed') : 0, totalOf(run, 'rejected')],
            isChosen: run === chosen,
            onChoose: () => setChosenKey(keyOf(run)),
          }))}
        />
        <ProfileRuns names={names} only={only} />
      </div>
      {chosen ? (
        <RunDetail key={chosen.flowId} run={chosen} flowName={names.get(chosen.flowId) ?? ''} />
      ) : (
        <Placeholder title="No runs yet">
          <a href={hrefOf({ ...HOME, flowId: only || openId })}>Open a flow</a> and press Run. Each run is listed here,
          with its counts, steps and SQL.
        </Placeholder>
      )}
    </div>
  );
}
