import { type ReactElement, useState } from 'react';
import { formatCount, isMatch } from '../../../errors/wording';
import { Button } from '../../ui/Button';
import styles from './controls.module.css';

const AT_A_TIME = 30;

interface LongListProps {
  label: string;
  /** What its items are. */
  noun?: string;
  /** What a search finds each item by. */
  names: readonly string[];
  /** Makes the `li` of an item. */
  children: (index: number) => ReactElement;
}

/** A list with a row of controls for each column. Once it is long, it gets a search and shows a part at a time. */
export function LongList({ label, noun = 'columns', names, children }: LongListProps): ReactElement {
  const [query, setQuery] = useState('');
  const [most, setMost] = useState(AT_A_TIME);
  const found = names.flatMap((name, index) => (isMatch(name, query) ? [index] : []));
  return (
    <>
      {(names.length > AT_A_TIME || query !== '') && (
        <input
          type="search"
          aria-label={`Search ${label.toLowerCase()}`}
          placeholder={`Search ${formatCount(names.length)} ${noun}`}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
      )}
      <ul aria-label={label} className={styles.list}>
        {found.slice(0, most).map((index) => children(index))}
      </ul>
      {found.length > most && (
        <Button variant="link" onClick={() => setMost(most * 3)}>
          Show more ({formatCount(found.length - most)} left)
        </Button>
      )}
    </>
  );
}
