import { type ReactElement, useMemo, useState } from 'react';
import type { ReadRequest } from '../../connectors/link';
import { engine } from '../engine/client';
import type { Supplied } from '../engine/requests';
import { Note } from '../inspector/fields/Frame';
import { useLoaded } from '../results/use-loaded';
import shared from '../services/services.module.css';
import { Button } from '../ui/Button';
import { Reaching } from './ConnectionTest';
import styles from './databases.module.css';
import { asTask, FirstRows } from './FirstRows';
import { TableList } from './TableList';

/** One of the tables that are there, a query, or a table that a run will make. */
export type Way = 'table' | 'query' | 'new';

interface Props {
  connection: string;
  supplied: Supplied;
  way: Way;
  /** The table's name, or the query. */
  text: string;
  onChange: (text: string) => void;
}

/** It reads rows only on a click, since the table or the query that it opens with may be someone else's. */
export function TableBrowser({ connection, supplied, way, text, onChange }: Props): ReactElement {
  const listing = useLoaded(
    useMemo(
      () => (way === 'table' ? () => engine().tablesIn(connection, supplied) : undefined),
      [connection, supplied, way],
    ),
  );
  const [search, setSearch] = useState('');
  const [request, setRequest] = useState<ReadRequest>();
  if (way === 'new') {
    return (
      <>
        <label className={shared.labelled}>
          Name of the new table
          <input
            value={text}
            spellCheck={false}
            placeholder="people, or sales.people"
            onChange={({ target }) => onChange(target.value)}
          />
        </label>
        <Note>
          The first run makes it, with text columns. A table of that name that is there already is loaded as it is.
        </Note>
      </>
    );
  }
  if (way === 'query') {
    return (
      <div className={styles.browser} data-query>
        <div className={styles.side}>
          <textarea
            aria-label="Query"
            rows={4}
            spellCheck={false}
            placeholder="SELECT * FROM customers"
            value={text}
            onChange={({ target }) => onChange(target.value)}
          />
          <div className={shared.row}>
            <Button disabled={!text.trim()} onClick={() => setRequest({ query: text })}>
              Show rows
            </Button>
            <Note>One SELECT, in the database's own SQL. It can only read.</Note>
          </div>
        </div>
        <FirstRows {...{ connection, supplied, request }} hint="Its first rows show here." />
      </div>
    );
  }
  if (!listing.value) return <Reaching task={asTask(listing)} label="Connecting…" />;
  const pick = (table: string): void => {
    onChange(table);
    setRequest({ table });
  };
  return (
    <div className={styles.browser}>
      <div className={styles.side}>
        <input
          type="search"
          aria-label="Search tables"
          placeholder="Search tables"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <TableList tables={listing.value.tables} search={search} picked={text} onPick={pick} />
      </div>
      <FirstRows {...{ connection, supplied, request }} hint="Pick a table to see its first rows." />
    </div>
  );
}
