import { Copy, Download } from 'lucide-react';
import { type ReactElement, useCallback, useState } from 'react';
import type { SqlDialect } from '../../database/pieces';
import { problemOf } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { quotingNodes } from '../../flow/quoted-data';
import { engine } from '../engine/client';
import type { FlowRef } from '../engine/requests';
import { copyText } from '../grid/CellDialog';
import { Segmented } from '../inspector/controls/Segmented';
import { ProblemText } from '../inspector/ProblemNote';
import { useLoaded } from '../results/use-loaded';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { ProgressBar } from '../ui/ProgressBar';
import { saveFile } from '../ui/save-file';
import styles from './SqlDialog.module.css';

const DIALECTS = [
  { value: 'duckdb', label: 'DuckDB' },
  { value: 'spark', label: 'Spark' },
] as const;
const NEEDS = 'Before it runs, it needs';

export function SqlDialog({ id, flow, close }: FlowRef & { close: () => void }): ReactElement {
  const [dialect, setDialect] = useState<SqlDialect>('duckdb');
  const { value, error, isWaiting } = useLoaded(
    useCallback(() => engine().script({ id, flow }, dialect), [id, flow, dialect]),
  );
  const { text: script, needs = [] } = (isWaiting ? undefined : value) ?? {};
  const problem = error === undefined ? undefined : problemOf(error);
  const quoting = quotingNodes(flow);
  const save = (): void =>
    saveFile(new Blob([script ?? ''], { type: 'application/sql' }), `${flow.name}.${dialect}.sql`);
  return (
    <Dialog
      wide
      title="The flow as SQL"
      description={`A script that creates the targets and their error tables in your own database.${
        quoting.length > 0 ? ` It holds the values from your data that ${listed(quoting)} corrects.` : ''
      }`}
      onClose={close}
      actions={
        <>
          <Button variant="primary" icon={Download} disabled={!script} onClick={save}>
            Download
          </Button>
          <Button icon={Copy} disabled={!script} onClick={() => void copyText(script ?? '')}>
            Copy
          </Button>
          <Button variant="quiet" onClick={close}>
            Close
          </Button>
        </>
      }
    >
      <div className={styles.dialects}>
        <Segmented label="Database" choices={DIALECTS} value={dialect} onChange={setDialect} />
      </div>
      {problem ? (
        <ProblemText cause={[problem.node, problem.cause].filter(Boolean).join(': ')} remedy={problem.remedy} />
      ) : (
        <div className={styles.export}>
          {needs.length > 0 && (
            <section className={styles.needs}>
              <h3>{NEEDS}</h3>
              <ul aria-label={NEEDS} tabIndex={0}>
                {needs.map((need) => (
                  <li key={need}>{need}</li>
                ))}
              </ul>
            </section>
          )}
          <div className={styles.script} role="region" aria-label="Script" tabIndex={0}>
            {script === undefined ? <ProgressBar label="Writing the script" /> : <pre>{script}</pre>}
          </div>
        </div>
      )}
    </Dialog>
  );
}
