import { type ReactElement, useMemo } from 'react';
import type { ReadRequest } from '../../connectors/link';
import { isCancellation, problemOf } from '../../errors/sluice-error';
import { engine } from '../engine/client';
import type { Supplied } from '../engine/requests';
import { Note } from '../inspector/fields/Frame';
import { useLoaded } from '../results/use-loaded';
import type { Task } from '../services/use-task';
import { Reaching } from './ConnectionTest';
import styles from './databases.module.css';

const MOST_ROWS = 30;

export const asTask = ({
  isWaiting,
  error,
}: {
  isWaiting: boolean;
  error?: unknown;
}): Omit<Task<unknown>, 'start'> => ({
  isBusy: isWaiting,
  problem: error && !isCancellation(error) ? problemOf(error) : undefined,
});

interface Props {
  connection: string;
  supplied: Supplied;
  /** It is read whenever it is another object. */
  request?: ReadRequest;
  /** For while there is none. */
  hint: string;
}

export function FirstRows({ connection, supplied, request, hint }: Props): ReactElement {
  const loaded = useLoaded(
    useMemo(
      () => request && (() => engine().firstRows(connection, request, supplied)),
      [connection, request, supplied],
    ),
  );
  const preview = request && !loaded.isWaiting ? loaded.value : undefined;
  if (loaded.isWaiting || loaded.error)
    return (
      <div>
        <Reaching task={asTask(loaded)} label="Fetching the first rows…" />
      </div>
    );
  return (
    <section aria-label="First rows" tabIndex={0} className={styles.rows}>
      {preview && (
        <table>
          <thead>
            <tr>
              {preview.headers.map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {preview.rows.slice(0, MOST_ROWS).map(({ rowNumber, cells }) => (
              <tr key={rowNumber}>
                {cells.map((cell, i) => (
                  <td key={i}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {!preview?.rows.length && <Note>{preview ? 'It has no rows.' : hint}</Note>}
    </section>
  );
}
