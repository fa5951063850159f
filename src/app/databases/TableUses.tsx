import type { ReactNode } from 'react';
import type { TableUse } from '../../workspace/table-uses';
import shared from '../services/services.module.css';
import { Status } from '../ui/Status';
import { actionOf, errorTablesOf } from './words';

/** What a run does to each table, or with `isCopy` what a copy reads of it. */
export function TableUses({ uses, isCopy }: { uses: readonly TableUse[]; isCopy?: boolean }): ReactNode {
  return uses.map((use) => {
    const { node, connection, place, table, query, load } = use;
    return (
      <p key={node} className={shared.asked}>
        <span>
          <strong>{node}</strong>{' '}
          {isCopy && load ? `reads ${table}, and the keys of the tables that it refers to` : actionOf(use)}.
        </span>{' '}
        {query && <code className={shared.code}>{query}</code>}{' '}
        <span>
          In <strong>{connection}</strong>, at {place}.{' '}
          {!isCopy && load?.hasErrorTables && `Its errors go to ${errorTablesOf(use)}, beside the table.`}
        </span>{' '}
        {!isCopy && load && <Status tone="warned">This writes to the database, and Sluice cannot undo it.</Status>}
      </p>
    );
  });
}
