import type { ReactElement } from 'react';
import type { Problem } from '../../errors/sluice-error';
import { counted } from '../../errors/wording';
import { setReading } from '../state/node-actions';
import { Button } from '../ui/Button';
import styles from './Readings.module.css';

/** The ways in which a file can be read, side by side. */
export function Readings({ problem: { cause, node = '', readings = [] } }: { problem: Problem }): ReactElement {
  return (
    <div className={styles.readings}>
      <strong>{cause} Which is right?</strong>
      {readings.map(({ label, read, rows: [header = [], ...rows] }) => (
        <section key={label} aria-label={label}>
          <header>
            <strong>{label}</strong> {counted(header.length, 'column')}
            <Button onClick={() => setReading(node, read)}>Read it this way</Button>
          </header>
          <div tabIndex={0}>
            <table>
              <thead>
                <tr>
                  {header.map((name, column) => (
                    <th key={column}>{name}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map((cells, row) => (
                  <tr key={row}>
                    {cells.map((cell, column) => (
                      <td key={column}>{cell}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        </section>
      ))}
    </div>
  );
}
