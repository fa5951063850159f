import { type ReactElement, useMemo } from 'react';
import { engine } from '../engine/client';
import type { ErrorLine } from '../results/error-table';
import type { ErrorSheet } from '../results/errors/sheet';
import type { Panel } from '../results/panel';
import { useLoaded } from '../results/use-loaded';
import { AcceptButton } from './AcceptButton';
import { dayInWords } from './days';
import { Remarks } from './Remarks';
import { type StatusLine, statusLine } from './statuses';
import styles from './stewardship.module.css';

async function lineOf(error: string, stored: string): Promise<StatusLine | undefined> {
  const { columns } = await engine().shape({ stored }, {});
  const filters = [{ column: columns.indexOf('ODI_PK'), test: 'equals' as const, value: error }];
  const [row] = await engine().page({ stored }, { filters }, 0, 1);
  return row && statusLine(row, columns);
}

/** Under an error of the last run: since when it is open, what was said of it, and the way to accept it. */
export function ErrorPast({ line, sheet, panel }: { line: ErrorLine; sheet: ErrorSheet; panel: Panel }): ReactElement {
  const { target = '', records, ruleNow } = panel;
  const [error, stored] = [line.cells[sheet.names.lastIndexOf('ODI_PK')] ?? '', records.status?.id];
  const { value, isWaiting } = useLoaded(
    useMemo(() => (stored ? () => lineOf(error, stored) : undefined), [error, stored]),
  );
  const cells = sheet.places.data.map((place) => ({
    name: sheet.names[place] ?? '',
    text: line.cells[place] ?? '',
    isBlamed: line.marks.includes(place),
  }));
  return (
    <div className={styles.past}>
      {line.row && !line.hasNoData && <AcceptButton variant="link" rule={ruleNow(line.rule)} {...{ target, cells }} />}{' '}
      {!isWaiting && value?.status === 'open' && <span>Open since {dayInWords(value.firstSeen)}</span>}
      <Remarks {...{ target, error }} />
    </div>
  );
}
