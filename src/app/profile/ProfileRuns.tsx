import { type ReactElement, useState } from 'react';
import { listProfiles } from '../../workspace/profiles.browser';
import { JobTable } from '../runs/JobTable';
import { Status } from '../ui/Status';
import { useStored } from '../state/stored';
import styles from './page.module.css';
import { openProfile } from './store';

const AT_A_TIME = 20;

/** The profiling jobs of the flows in `names`, or of `only` one. Each reopens its report. */
export function ProfileRuns({ names, only }: { names: Map<string, string>; only: string }): ReactElement | null {
  const [limit, setLimit] = useState(AT_A_TIME);
  const records = useStored(
    () => listProfiles((flowId) => names.has(flowId) && (!only || flowId === only), limit + 1),
    [names, only, limit],
  );
  if (!records?.length) return null;
  return (
    <>
      <h2 className={styles.runs}>Profiles</h2>
      <JobTable
        label="Profiles"
        headings={['Table', 'Rows', 'Columns']}
        limit={limit}
        onOlder={() => setLimit(limit + AT_A_TIME)}
        lines={records.map(({ id, flowId, title, startedAt, milliseconds, profile }) => ({
          key: id,
          title: `${names.get(flowId)}, profile of ${title}`,
          startedAt,
          milliseconds,
          status: profile ? <Status tone="passed">Completed</Status> : <Status tone="rejected">Failed</Status>,
          counts: [profile?.rows, profile?.columns.length],
          onChoose: () => openProfile({ record: id }, flowId),
        }))}
      />
    </>
  );
}
