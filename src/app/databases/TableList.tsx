import type { ReactElement } from 'react';
import { fullName, type TableName } from '../../connectors/link';
import { formatCount, isMatch } from '../../errors/wording';
import { Note } from '../inspector/fields/Frame';
import styles from './databases.module.css';

const MOST_SHOWN = 300;

interface Props {
  tables: readonly TableName[];
  search: string;
  picked?: string;
  onPick: (table: string) => void;
}

/** A database's tables, by schema. */
export function TableList({ tables, search, picked, onPick }: Props): ReactElement {
  const found = tables.filter((table) => isMatch(fullName(table), search));
  const namesakes = tables.filter(({ name }) => name === picked);
  const isPicked = (table: TableName): boolean =>
    fullName(table) === picked || (namesakes.length === 1 && namesakes[0] === table);
  const shown = found.slice(0, MOST_SHOWN);
  return (
    <div role="group" aria-label="Tables" className={styles.tables}>
      {[...new Set(shown.map(({ schema }) => schema))].map((schema) => (
        <div key={schema} role="group" aria-label={schema}>
          <h3>{schema}</h3>
          {shown
            .filter((table) => table.schema === schema)
            .map((table) => (
              <button
                key={table.name}
                type="button"
                aria-pressed={isPicked(table)}
                onClick={() => onPick(fullName(table))}
              >
                {table.name}
              </button>
            ))}
        </div>
      ))}
      {found.length === 0 && <Note>{tables.length > 0 ? 'No table has that name.' : 'This user sees no tables.'}</Note>}
      {found.length > MOST_SHOWN && <Note>Search to find the other {formatCount(found.length - MOST_SHOWN)}.</Note>}
    </div>
  );
}
