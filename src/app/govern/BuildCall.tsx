import { RefreshCw } from 'lucide-react';
import { type ReactElement, useState } from 'react';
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
import styles from './dialog.module.css';
import { withEndpoint } from './edits';
import { refreshEndpoints, useEndpoints } from './lists';
import { Waiting } from './Waiting';

export function BuildCall({ node, onClose }: { node: CallNode; onClose: () => void }): ReactElement {
  const [[search, setSearch], [document, setDocument]] = [useState(''), useState(OPEN_API_PATH)];
  const [endpoints, task] = [useEndpoints(node), useTask()];
  const matches = endpointsMatching(endpoints, search);
  function select(endpoint: Endpoint): void {
    setValues(node, withEndpoint(node, endpoint));
    onClose();
  }
  const source = endpoints === ENDPOINTS ? 'that Sluice knows' : "from the instance's own document";
  return (
    <Sheet
      wide
      title="Build Call"
      description={`Select one of the ${counted(endpoints.length, 'endpoint')} ${source}.`}
      onClose={onClose}
    >
      <input
        type="search"
        aria-label="Search endpoints"
        placeholder="Search, such as: assets of a type"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <div role="group" aria-label="Endpoints" className={styles.endpoints}>
        {matches.map((endpoint) => (
          <button key={`${endpoint.method} ${endpoint.path}`} type="button" onClick={() => select(endpoint)}>
            <b>{endpoint.method}</b> <code>{endpoint.path}</code> <span>{endpoint.summary}</span>{' '}
            {endpoint.isUnconfirmed && (
              <small title="Govern's manual does not describe it, so your instance may differ.">Unconfirmed</small>
            )}
          </button>
        ))}
        {matches.length === 0 && <Note>Nothing matches. Try fewer words, or refresh the list from your instance.</Note>}
      </div>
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
