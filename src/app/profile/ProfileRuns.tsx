import { useLiveQuery } from 'dexie-react-hooks';
import { type ReactElement, useState } from 'react';
import { formatCount } from '../../errors/wording';
import { storage } from '../../workspace/storage.browser';
import { formatDuration, formatMoment } from '../runs/run-words';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import styles from './page.module.css';
import { openProfile } from './store';

const AT_A_TIME = 20;

/** The profiling jobs of the flows in `names`, or of `only` one. Each reopens its report. */
export function ProfileRuns({ names, only }: { names: Map<string, string>; only: string }): ReactElement | null {
  const [limit, setLimit] = useState(AT_A_TIME);
  const records = useLiveQuery(
    () =>
      storage.profiles
        .orderBy('startedAt')
        .reverse()
        .filter(({ flowId }) => names.has(flowId) && (!only || flowId === only))
        .limit(limit + 1)
        .toArray(),
    [names, only, limit],
  );
  if (!records?.length) return null;
  return (
    <>
      <table className={styles.runs}>
        <caption>Profiles</caption>
        <thead>
          <tr>
            {['Table', 'Status', 'Rows', 'Columns', 'Took'].map((label) => (
              <th key={label} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {records.slice(0, limit).map(({ id, flowId, title, startedAt, milliseconds, profile }) => (
            <tr key={id} onClick={() => openProfile({ record: id }, flowId)}>
              <th scope="row">
                <button type="button">
                  {names.get(flowId)}, profile of {title}
                </button>
                <small>{formatMoment(startedAt)}</small>
              </th>
              <td>{profile ? <Status tone="passed">Completed</Status> : <Status tone="rejected">Failed</Status>}</td>
              <td>{profile ? formatCount(profile.rows) : '–'}</td>
              <td>{profile ? formatCount(profile.columns.length) : '–'}</td>
              <td>{formatDuration(milliseconds)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {records.length > limit && (
        <Button variant="quiet" onClick={() => setLimit(limit + AT_A_TIME)}>
          Show older profiles
        </Button>
      )}
    </>
  );
}
