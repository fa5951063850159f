import type { ReactElement, ReactNode } from 'react';
import { formatCount } from '../../errors/wording';
import { Button } from '../ui/Button';
import { formatDuration, formatMoment } from './run-words';
import styles from './RunsPage.module.css';

/** A run or a profiling job, as a line of its list. */
interface JobLine {
  key: string;
  title: string;
  startedAt: Parameters<typeof formatMoment>[0];
  milliseconds: number;
  status: ReactNode;
  counts: (number | undefined)[];
  isChosen?: boolean;
  onChoose: () => void;
}

interface JobTableProps {
  label: string;
  /** Of the title, and of each count. */
  headings: [string, ...string[]];
  lines: JobLine[];
  /** Lines past it are not shown; they only tell that there are older ones. */
  limit: number;
  onOlder: () => void;
}

export function JobTable({ label, headings: [first, ...counted], lines, limit, onOlder }: JobTableProps): ReactElement {
  return (
    <>
      <table aria-label={label}>
        <thead>
          <tr>
            {[first, 'Status', ...counted, 'Took'].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.slice(0, limit).map((line) => (
            <tr key={line.key} aria-current={line.isChosen} onClick={line.onChoose}>
              <th scope="row">
                <button type="button">{line.title}</button>
                <small>{formatMoment(line.startedAt)}</small>
              </th>
              <td>{line.status}</td>
              {line.counts.map((count, index) => (
                <td key={index}>{count === undefined ? '–' : formatCount(count)}</td>
              ))}
              <td>{formatDuration(line.milliseconds)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {lines.length > limit && (
        <Button className={styles.older} onClick={onOlder}>
          Show older {label.toLowerCase()}
        </Button>
      )}
    </>
  );
}
