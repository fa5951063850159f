import { RefreshCw } from 'lucide-react';
import { type ReactElement, type KeyboardEvent, useRef, useState } from 'react';
import { counted } from '../../errors/wording';
import { ENDPOINTS } from '../../govern/catalogue';
import { type Endpoint, endpointsMatching } from '../../govern/endpoints';
import { OPEN_API_PATH } from '../../govern/open-api';
import type { CallNode } from '../../nodes/govern-call';
import form from '../environment/form.module.css';
import { setValues } from '../inspector/field-edits';
import { Note } from '../inspector/fields/Frame';
import { useTask } from '../services/use-task';
import { Button } from '../ui/Button';
import { Sheet } from '../ui/Sheet';
import { ButtonList, ListButton } from './ButtonList';
import styles from './dialog.module.css';
import { withEndpoint } from './edits';
import { refreshEndpoints, useEndpoints } from './lists';
import { Waiting } from './Waiting';

export function BuildCall({ node, onClose }: { node: CallNode; onClose: () => void }): ReactElement {
  const [[search, setSearch], [document, setDocument]] = [useState(''), useState(OPEN_API_PATH)];
  const [endpoints, task] = [useEndpoints(node), useTask()];
  const list = useRef<HTMLDivElement>(null);
  const matches = endpointsMatching(endpoints, search);
  function select(endpoint: Endpoint): void {
    setValues(node, withEndpoint(node, endpoint));
    onClose();
  }
  function onSearchKey(event: KeyboardEvent): void {
    const [first] = matches;
    if (!first || !(event.key === 'ArrowDown' || (event.key === 'Enter' && search.trim()))) return;
    event.preventDefault();
    if (event.key === 'Enter') select(first);
    else list.current?.focus();
  }
  const source = endpoints === ENDPOINTS ? 'that Sluice knows' : "from the instance's own document";
  return (
    <Sheet
      wide
      title="Build Call"
      description={`Select from the ${counted(endpoints.length, 'endpoint')} ${source}.`}
      onClose={onClose}
    >
      <input
        type="search"
        aria-label="Search endpoints"
        placeholder="Search, such as: assets of a type"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
        onKeyDown={onSearchKey}
      />
      <ButtonList ref={list} aria-label="Endpoints" className={styles.endpoints}>
        {matches.map((endpoint) => (
          <ListButton key={`${endpoint.method} ${endpoint.path}`} onClick={() => select(endpoint)}>
            <b>{endpoint.method}</b> <code>{endpoint.path}</code> <span>{endpoint.summary}</span>{' '}
            {endpoint.isUnconfirmed && (
              <small title="Govern's manual does not describe it, so your instance may differ.">Unconfirmed</small>
            )}
          </ListButton>
        ))}
        {matches.length === 0 && <Note>Nothing matches. Try fewer words, or refresh the list from your instance.</Note>}
      </ButtonList>
      <div className={form.spread}>
        <label className={styles.document}>
          OpenAPI document
          <input value={document} spellCheck={false} onChange={({ target }) => setDocument(target.value)} />
        </label>
        <Button
          icon={RefreshCw}
          aria-disabled={task.isBusy}
          onClick={() => task.start(() => refreshEndpoints(node, document))}
        >
          Refresh from the instance
        </Button>
      </div>
      <Waiting task={task} />
    </Sheet>
  );
}
