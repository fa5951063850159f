import { Plus } from 'lucide-react';
import { type ReactElement, useId, useMemo, useState } from 'react';
import type { InDatabase } from '../../nodes/in-database';
import type { TargetNode } from '../../nodes/target';
import { engine } from '../engine/client';
import { useServer } from '../environment/server';
import { Segmented } from '../inspector/controls/Segmented';
import fields from '../inspector/fields/fields.module.css';
import { Note } from '../inspector/fields/Frame';
import { ProblemText } from '../inspector/ProblemNote';
import { useLoaded } from '../results/use-loaded';
import { useTask } from '../services/use-task';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { addressesFor } from './addresses';
import { ConnectionDialog } from './ConnectionDialog';
import { useConnections } from './connections';
import { cancelDatabase, Reaching } from './ConnectionTest';
import styles from './databases.module.css';
import { asTask } from './FirstRows';
import { TableMode } from './LoadMode';
import { NO_SERVER } from './refusals';
import { TableBrowser, type Way } from './TableBrowser';

export type Chosen = InDatabase & Pick<TargetNode, 'mode'>;

const WORDS = {
  source: {
    title: 'Read from a database',
    description: 'You design on a copy in this browser, and each run reads afresh.',
    other: { value: 'query', label: 'Query' },
  },
  target: {
    title: 'Load a table in a database',
    description: "The table's own constraints become rules. Nothing is written until you run the flow.",
    other: { value: 'new', label: 'New table' },
  },
} as const;

const useAccess = (connection?: string) =>
  useLoaded(useMemo(() => (connection ? () => addressesFor([{ connection }]) : undefined), [connection]));

interface Props {
  role: keyof typeof WORDS;
  now: Partial<Chosen>;
  /** The dialog closes once this is done, and shows its refusal otherwise. */
  onChoose: (chosen: Chosen) => Promise<void>;
  onClose: () => void;
}

export function TableDialog({ role, now, onChoose, onClose }: Props): ReactElement {
  const [id, task, all, { offer }] = [useId(), useTask(), useConnections(), useServer()];
  const [wanted, setWanted] = useState(now.connection);
  const [signingIn, setSigningIn] = useState<{ name?: string }>();
  const [way, setWay] = useState<Way>(now.query ? 'query' : 'table');
  const [texts, setTexts] = useState({ table: now.table, query: now.query, new: '' });
  const [mode, setMode] = useState(now.mode);
  const { name: connection = '', isReady } = all.find(({ name }) => name === wanted) ?? all[0] ?? {};
  const access = useAccess(isReady ? connection : undefined);
  const supplied = isReady && !access.isWaiting ? access.value : undefined;
  const { other, ...words } = WORDS[role];
  const text = texts[way] ?? '';
  const isWhole = supplied && text.trim() && (role === 'source' || mode);
  async function choose(): Promise<void> {
    const isPicked = way === 'table' && supplied && text !== now.table;
    const name = isPicked ? await engine().shortestName(connection, text, supplied) : text.trim();
    await onChoose({ connection, mode, [way === 'query' ? 'query' : 'table']: name });
    onClose();
  }
  function switchTo(name: string): void {
    setWanted(name);
    if (name !== connection) setTexts({ ...texts, table: undefined });
  }
  function leave(): void {
    cancelDatabase();
    onClose();
  }
  const actions = (
    <>
      <Button onClick={leave}>Cancel</Button>
      <Button variant="primary" disabled={!isWhole} aria-disabled={task.isBusy} onClick={() => task.start(choose)}>
        {way === 'query' ? 'Use this query' : 'Use this table'}
      </Button>
    </>
  );
  if (!offer) {
    return (
      <Dialog {...words} onClose={onClose} actions={<Button onClick={onClose}>Close</Button>}>
        <ProblemText {...NO_SERVER} isCalm />
      </Dialog>
    );
  }
  // With no connection yet, that is all there is to do.
  if (signingIn || all.length === 0) {
    const done = (saved?: string): void => {
      setSigningIn(undefined);
      if (saved !== undefined) switchTo(saved);
      else if (all.length === 0) onClose();
    };
    return <ConnectionDialog name={signingIn?.name} isNeeded onClose={done} />;
  }
  return (
    <Dialog wide {...words} onClose={leave} actions={actions}>
      <div className={styles.bar}>
        <label htmlFor={id}>Connection</label>
        <select id={id} className={fields.select} value={connection} onChange={({ target }) => switchTo(target.value)}>
          {all.map(({ name, place }) => (
            <option key={name} value={name}>
              {name} ({place})
            </option>
          ))}
        </select>
        <Button variant="quiet" icon={Plus} onClick={() => setSigningIn({})}>
          New connection
        </Button>
        <Segmented<Way>
          label="What to use"
          choices={[{ value: 'table', label: 'Table' }, other]}
          value={way}
          onChange={setWay}
        />
      </div>
      {!isReady && (
        <div className={styles.bar}>
          <Button onClick={() => setSigningIn({ name: connection })}>Sign in</Button>
          <Note>This page does not have the password of {connection} yet.</Note>
        </div>
      )}
      {supplied ? (
        <TableBrowser
          key={`${connection} ${way}`}
          {...{ connection, supplied, way, text }}
          onChange={(typed) => setTexts({ ...texts, [way]: typed })}
        />
      ) : (
        <Reaching task={asTask(access)} label="Connecting…" />
      )}
      {role === 'target' && (
        <div className={fields.field}>
          <TableMode table={text.trim() || undefined} mode={mode} onChange={setMode} />
        </div>
      )}
      <Reaching task={task} label="Fetching a copy…" />
    </Dialog>
  );
}
