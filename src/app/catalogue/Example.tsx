import type { ReactElement, ReactNode } from 'react';
import { type Entry, exampleColumns, isColumnBlank } from '../../catalogue/entry';
import { counted } from '../../errors/wording';
import { hasRole } from '../../nodes/registry';
import { Note } from '../inspector/fields/Frame';
import { Status } from '../ui/Status';
import styles from './Catalogue.module.css';

function Line({ passes, cells }: { passes: boolean; cells: string[] }): ReactElement {
  return (
    <tr>
      <th scope="row">
        <Status tone={passes ? 'passed' : 'rejected'}>{passes ? 'Passes' : 'Fails'}</Status>
      </th>
      {cells.map((cell, place) => (
        <td key={place}>{cell === '' ? <em>empty</em> : <code>{cell}</code>}</td>
      ))}
    </tr>
  );
}

export function Example({ entry }: { entry: Entry }): ReactNode {
  const { example, blanks, kind, title } = entry;
  if (!example) return null;
  const columns = exampleColumns(entry);
  const settings = blanks
    .filter((blank) => !isColumnBlank(blank))
    .map(({ key, label }) => `${label}: ${[example.answers[key]].flat().join(', ')}`);
  // A check of the table judges all the rows at once, so they share a line.
  const linesOf = (rows: string[][]): string[][] => {
    if (hasRole({ kind, name: title }, 'constraint')) return rows;
    return [[columns.length > 0 ? rows.map(([cell]) => cell || 'empty').join(', ') : counted(rows.length, 'row')]];
  };
  return (
    <div className={styles.example}>
      <h4>Example</h4>
      {settings.length > 0 && <Note>{settings.join(' · ')}</Note>}
      <table aria-label="Example">
        <thead>
          <tr>
            {['Result', ...(columns.length > 0 ? columns : ['Table'])].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[true, false].flatMap((passes) =>
            linesOf(passes ? example.passing : example.failing).map((cells, place) => (
              <Line key={`${passes} ${place}`} passes={passes} cells={cells} />
            )),
          )}
        </tbody>
      </table>
    </div>
  );
}
